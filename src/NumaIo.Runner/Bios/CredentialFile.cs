using System.Security.Cryptography;
using System.Text.Json;
using NumaIo.Model;
using NumaIo.Platform;
using NumaIo.Platform.Redfish;
using NumaIo.Platform.Startup;
using NumaIo.Store;

namespace NumaIo.Runner.Bios;

/// <summary>Keeps a campaign's BMC login across restarts, outside its results folder and closed to other users.</summary>
public sealed class CredentialFile(ResultsFolder results, string? stateFolder = null)
{
    public string FullPath { get; } =
        Path.GetFullPath(
            Path.Combine(stateFolder ?? StateFolders.Lasting, Restarter.NameFor(results.Root) + ".credential")
        );

    private string Unfinished => FullPath + ".tmp";

    public void ThrowIfInResults()
    {
        if (FullPath.StartsWith(results.Root + Path.DirectorySeparatorChar, OsConventions.PathComparison))
        {
            throw new NumaIoException(
                "bmc-credential",
                $"The BMC password would be kept in {FullPath}, inside the results that you may pass on. Set NUMAIO_STATE_DIR to another folder."
            );
        }
    }

    public void Save(BmcAccess bmc)
    {
        ThrowIfInResults();
        var bytes = JsonSerializer.SerializeToUtf8Bytes(
            new Stored(bmc.ToString(), bmc.User, bmc.Password, bmc.Thumbprint)
        );
        Directory.CreateDirectory(Path.GetDirectoryName(FullPath)!);
        SecretFile.Create(Unfinished, bytes);
        File.Move(Unfinished, FullPath, overwrite: true);
    }

    /// <summary>Null when there is none that this user can read.</summary>
    public BmcAccess? Load()
    {
        try
        {
            return
                JsonSerializer.Deserialize<Stored>(SecretFile.Read(FullPath))
                    is { Address: not null, User: not null, Password.Length: > 0 } stored
                ? new(BmcAccess.ParseAddress(stored.Address), stored.User, stored.Password, stored.Thumbprint)
                : null;
        }
        catch (Exception failure)
            when (failure is IOException or UnauthorizedAccessException or JsonException or CryptographicException)
        {
            return null;
        }
    }

    public void Delete()
    {
        foreach (var path in new[] { Unfinished, FullPath }.Where(File.Exists))
        {
            File.Delete(path);
        }
    }

    private sealed record Stored(string Address, string User, string Password, string? Thumbprint);
}
