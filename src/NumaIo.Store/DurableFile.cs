using NumaIo.Platform;

namespace NumaIo.Store;

/// <summary>Writes that are there whole or not at all, even after a power cut.</summary>
public static class DurableFile
{
    public static void Replace(string path, ReadOnlySpan<byte> bytes, bool flush = true)
    {
        var unfinished = $"{path}.{Environment.ProcessId}{Layout.Unfinished}";
        try
        {
            Write(unfinished, bytes, flush);
            Renaming.Patiently(() => File.Move(unfinished, path, overwrite: true));
        }
        catch (Exception failure)
            when (failure is IOException or UnauthorizedAccessException && File.Exists(unfinished))
        {
            File.Delete(unfinished);
            throw;
        }

        if (flush)
        {
            Renaming.FlushFolder(Path.GetDirectoryName(Path.GetFullPath(path))!);
        }
    }

    internal static void Write(string path, ReadOnlySpan<byte> bytes, bool flush = true)
    {
        using var file = new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.None, bufferSize: 0);
        FileSizeLimit.Write(file, bytes);
        file.Flush(flushToDisk: flush);
    }

    internal static void CommitFolder(string unfinished, string path)
    {
        Renaming.FlushFolder(unfinished);
        Renaming.Patiently(() => Directory.Move(unfinished, path));
        Renaming.FlushFolder(Path.GetDirectoryName(path)!);
    }

    /// <summary>Lets the writer replace the file meanwhile, which Windows otherwise forbids.</summary>
    internal static byte[] Read(string path)
    {
        using var file = new FileStream(
            path,
            FileMode.Open,
            FileAccess.Read,
            FileShare.ReadWrite | FileShare.Delete,
            bufferSize: 0
        );
        var bytes = new byte[
            file.Length <= SealedJson.MaxBytes
                ? file.Length
                : throw new InvalidDataException("it is far larger than any file that NumaIo writes")
        ];
        file.ReadExactly(bytes);
        return bytes;
    }
}
