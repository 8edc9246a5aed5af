using System.ComponentModel;
using System.Text.Json;
using NumaIo.Model;
using NumaIo.Platform.Redfish;
using NumaIo.Store;

namespace NumaIo.Runner.Bios;

/// <summary>Keeps a campaign's BMC login across restarts, outside its results folder and closed to other users.</summary>
public sealed class CredentialFile(ResultsFolder results, string? stateFolder = null)
{
    private const UnixFileMode OwnerOnly = UnixFileMode.UserRead | UnixFileMode.UserWrite;

    public string FullPath { get; } = Path.GetFullPath(Path.Combine(stateFolder ?? DefaultFolder, Restarter.NameFor(results) + ".credential"));

    private static string DefaultFolder => Environment.GetEnvironmentVariable("NUMAIO_STATE_DIR") is { Length: > 0 } chosen ? chosen
        : OperatingSystem.IsWindows() ? Path.Combine(Environment.GetFolderPath(Environment.SpecialFolder.CommonApplicationData), "NumaIo")
        : Environment.IsPrivilegedProcess ? "/var/lib/numaio"
        : Path.Combine(Environment.GetFolderPath(Environment.SpecialFolder.LocalApplicationData, Environment.SpecialFolderOption.DoNotVerify), "numaio");

    private string Unfinished => FullPath + ".tmp";

    public void ThrowIfInResults()
    {
        if (FullPath.StartsWith(results.Root + Path.DirectorySeparatorChar, OperatingSystem.IsWindows() ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal))
        {
            throw new NumaIoException("bmc-credential", $"The BMC password would be kept in {FullPath}, inside the results that you may pass on. Set NUMAIO_STATE_DIR to another folder.");
        }
    }

    public void Save(BmcAccess bmc)
    {
        ThrowIfInResults();
        var bytes = JsonSerializer.SerializeToUtf8Bytes(new Stored(bmc.ToString(), bmc.User, bmc.Password, bmc.Thumbprint));
        Directory.CreateDirectory(Path.GetDirectoryName(FullPath)!);

        // Always a new file: one that is already there may be open to others.
        File.Delete(Unfinished);
        using (var file = OperatingSystem.IsWindows()
            ? WindowsSecrets.CreateClosedFile(Unfinished)
            : new FileStream(Unfinished, new FileStreamOptions { Mode = FileMode.CreateNew, Access = FileAccess.Write, UnixCreateMode = OwnerOnly }))
        {
            file.Write(OperatingSystem.IsWindows() ? WindowsSecrets.Protect(bytes) : bytes);
            file.Flush(flushToDisk: true);
        }

        File.Move(Unfinished, FullPath, overwrite: true);
    }

    /// <summary>Null when there is none that this user can read.</summary>
    public BmcAccess? Load()
    {
        try
        {
            var bytes = File.ReadAllBytes(FullPath);
            return JsonSerializer.Deserialize<Stored>(OperatingSystem.IsWindows() ? WindowsSecrets.Unprotect(bytes) : bytes) is { Address: not null, User: not null, Password.Length: > 0 } stored
                ? new(BmcAccess.ParseAddress(stored.Address), stored.User, stored.Password, stored.Thumbprint)
                : null;
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException or JsonException or Win32Exception)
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
