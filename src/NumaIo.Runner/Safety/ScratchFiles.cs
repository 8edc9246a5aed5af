using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Platform;
using NumaIo.Store;

namespace NumaIo.Runner.Safety;

/// <summary>
/// The only code that creates or deletes a target file. Each is entered in the ledger first, and ends in its entry's token.
/// The token is shorter than a sector, so no engine reaches it, and a file that the user has since put in its place is never taken for ours.
/// </summary>
internal sealed class ScratchFiles(ResultsWriter results) : IDisposable
{
    private const int TokenBytes = 16;
    private const int ChunkBytes = 1 << 20;

    private ScratchLedger _ledger = results.Folder.ReadScratch();

    public static bool IsOurs(ScratchLedger ledger, string path) =>
        ledger.Files.Any(entry => entry.Path == path && HasToken(entry));

    /// <summary>The space that a killed fill of this file still takes, and that the next one frees.</summary>
    public static long LeftoverBytes(ScratchLedger ledger, string path) =>
        Leftovers(ledger, path).Sum(part => part.Length);

    public bool IsOurs(string path) => IsOurs(_ledger, path);

    public bool IsMissing(Target target) => target.Kind == TargetKind.Scratch && !IsOurs(target.Path);

    public void Create(Target target, CancellationToken cancel)
    {
        var entry = new ScratchEntry(target.Path, Guid.NewGuid());
        Record([.. _ledger.Files, entry]);
        try
        {
            Leftovers(_ledger, target.Path).ForEach(part => part.Delete());
            Fill(entry, target.SizeBytes!.Value, cancel);
            File.Move(entry.PartPath(), entry.Path, overwrite: false);
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            throw new NumaIoException(
                "scratch-failed",
                $"Cannot fill the scratch file {target.Path}: {failure.Message.TrimEnd('.')}. Free some space or choose another folder, then run the same command again.",
                ExitCode.Failed,
                failure
            );
        }
    }

    /// <summary>Removes them all, those of a campaign that was killed too. One that will not go stays in the ledger for next time.</summary>
    public void Dispose()
    {
        var left = _ledger.Files.Where(entry => !TryRemove(entry)).ToList();
        if (left.Count < _ledger.Files.Count)
        {
            Record(left);
        }
    }

    // Random data, which no drive can compress or answer without reading its flash.
    private static void Fill(ScratchEntry entry, long size, CancellationToken cancel)
    {
        using var file = new FileStream(
            entry.PartPath(),
            FileMode.CreateNew,
            FileAccess.Write,
            FileShare.None,
            bufferSize: 0
        );
        var chunk = new byte[ChunkBytes];
        for (var left = size - (size % 512); left > 0; left -= ChunkBytes)
        {
            cancel.ThrowIfCancellationRequested();
            Random.Shared.NextBytes(chunk);
            FileSizeLimit.Write(file, chunk.AsSpan(0, (int)Math.Min(left, ChunkBytes)));
        }

        FileSizeLimit.Write(file, entry.Token.ToByteArray());
        file.Flush(flushToDisk: true);
    }

    private static List<FileInfo> Leftovers(ScratchLedger ledger, string path) =>
        [
            .. ledger
                .Files.Where(entry => entry.Path == path)
                .Select(entry => new FileInfo(entry.PartPath()))
                .Where(part => part.Exists),
        ];

    private static bool HasToken(ScratchEntry entry)
    {
        try
        {
            if (new FileInfo(entry.Path) is not { Exists: true, LinkTarget: null, Length: >= TokenBytes })
            {
                return false;
            }

            using var file = File.OpenHandle(
                entry.Path,
                FileMode.Open,
                FileAccess.Read,
                FileShare.ReadWrite | FileShare.Delete
            );
            Span<byte> token = stackalloc byte[TokenBytes];
            return RandomAccess.Read(file, token, RandomAccess.GetLength(file) - TokenBytes) == TokenBytes
                && new Guid(token) == entry.Token;
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return false;
        }
    }

    private bool TryRemove(ScratchEntry entry)
    {
        try
        {
            foreach (var path in new[] { entry.PartPath(), HasToken(entry) ? entry.Path : null }.Where(File.Exists))
            {
                File.Delete(path!);
            }

            return true;
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            results.Log($"Could not remove the scratch file {entry.Path}: {failure.Message}");
            return false;
        }
    }

    private void Record(IReadOnlyList<ScratchEntry> files)
    {
        results.WriteScratch(new(files));
        _ledger = new(files);
    }
}
