using System.CommandLine;
using System.Text;
using NumaIo.Model;
using NumaIo.Platform;
using NumaIo.Store;

namespace NumaIo.Cli.Inputs;

/// <summary>Folders to read and files to write, as users name them.</summary>
internal static class PathOptions
{
    public static Argument<string> ResultsFolder(string name = "DIR", string description = "A results folder") =>
        new(name) { Description = description };

    public static ResultsFolder Folder(string path) => new(Checked(path));

    /// <summary>Writes a file that the user asked for, creating its folder.</summary>
    public static string Save(string path, byte[] bytes) => Save(path, file => file.Write(bytes));

    public static string SaveCsv(string path, Action<TextWriter> write)
    {
        using var text = new StringWriter();
        write(text);
        var table = text.ToString();
        return StreamCsv(path, Ascii.IsValid(table), file => file.Write(table));
    }

    /// <param name="isAscii">Excel takes CSV without a byte order mark for the ANSI code page, which matters only beyond ASCII.</param>
    public static string StreamCsv(string path, bool isAscii, Action<TextWriter> write) => Save(path, file =>
        {
            using var text = new StreamWriter(file, new UTF8Encoding(!isAscii), bufferSize: 1 << 15);
            write(text);
        });

    private static string Save(string path, Action<FileStream> write)
    {
        var full = Path.GetFullPath(Checked(path));
        try
        {
            // Written in place, never renamed over: the path may be a link or a pipe.
            ThrowIfDevice(path, full);
            Directory.CreateDirectory(Path.GetDirectoryName(full) ?? full);
            using var file = new FileStream(full, FileMode.Create, FileAccess.Write, FileShare.Read, bufferSize: 0);
            FileSizeLimit.Guard(() => write(file));
            return full;
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            throw new NumaIoException(
                "file-unwritable",
                $"Cannot write {full}: {(Directory.Exists(full) ? "it is a folder. Name a file." : failure.Message + " Close it if it is open, or choose another path.")}",
                cause: failure
            );
        }
    }

    private static void ThrowIfDevice(string path, string full)
    {
        var target =
            File.Exists(full) && new FileInfo(full).LinkTarget is not null
                ? File.ResolveLinkTarget(full, returnFinalTarget: true)!.FullName
                : full;
        if (
            target.StartsWith(@"\\.\", StringComparison.Ordinal)
            || File.Exists($"/sys/class/block/{Path.GetFileName(target)}/dev")
                && target.StartsWith("/dev/", StringComparison.Ordinal)
        )
        {
            throw new NumaIoException(
                "file-unwritable",
                $"{path} is a device, and writing there would destroy data. Name a file."
            );
        }
    }

    private static string Checked(string path) =>
        string.IsNullOrWhiteSpace(path) || path.Any(OsConventions.IsForbiddenInPath)
            ? throw new NumaIoException(
                "bad-arguments",
                $"'{path}' is not a path. Check that the variable is set, and that no backslash stands before a closing quote."
            )
            : path;
}
