using System.IO.Enumeration;
using System.Text;
using NumaIo.Import.Readers;
using NumaIo.Model;

namespace NumaIo.Import;

public sealed record ImportedFile(string Path, IReadOnlyList<ImportedRun> Runs);

/// <summary>Finds the files that the user named, and reads all of them or none.</summary>
public static class ImportFiles
{
    private const long LargestFile = 256 << 20;

    private static readonly string[] ReportEndings = [".xml", ".txt", ".json", ".log", ".out", ".stdout"];

    public static IReadOnlyList<ImportedFile> Read(IEnumerable<string> names)
    {
        var problems = new List<string>();
        var paths = names.SelectMany(name => Expand(name, problems)).DistinctBy(Path.GetFullPath).ToList();
        var files = new ImportedFile[paths.Count];
        var failures = new string?[paths.Count];
        Parallel.For(0, paths.Count, new ParallelOptions { MaxDegreeOfParallelism = Environment.ProcessorCount }, position =>
        {
            var path = paths[position];
            try
            {
                files[position] = new(path, ReportFile.Read(Path.GetFileName(path), Bytes(path)));
            }
            catch (Exception failure) when (failure is FormatException or OverflowException or IOException or UnauthorizedAccessException)
            {
                failures[position] = $"{path}: {failure.Message}";
            }
        });
        problems.AddRange(failures.OfType<string>());
        return problems.Count == 0 ? files : throw new NumaIoException("import-unreadable", "Nothing was imported:" + string.Concat(problems.Select(problem => "\n  - " + problem)));
    }

    private static byte[] Bytes(string path)
    {
        // A report may still be open in the shell that is saving it.
        using var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite, bufferSize: 0);
        if (!file.CanSeek || file.Length > LargestFile)
        {
            throw new FormatException(file.CanSeek ? "It is far too large to be a report. Name the engine's output, not its test file." : "It is not a file. Save the report first.");
        }

        var bytes = GC.AllocateUninitializedArray<byte>((int)file.Length);
        file.ReadExactly(bytes);
        return bytes;
    }

    // Windows shells leave wildcards to the program.
    private static List<string> Expand(string name, List<string> problems)
    {
        if (File.Exists(name))
        {
            return [name];
        }

        var isFolder = Directory.Exists(name);
        var found = isFolder
            ? Entries(name, "*").Where(path => File.Exists(path) && ReportEndings.Contains(Path.GetExtension(path), StringComparer.OrdinalIgnoreCase)).ToList()
            : [.. Matches(name).Where(File.Exists)];
        if (found.Count == 0)
        {
            problems.Add(isFolder ? $"{name}: The folder has no file that ends in {string.Join(", ", ReportEndings)}. Name the files, or use a wildcard."
                : IsPattern(name) ? $"{name}: No file matches." : $"{name}: There is no such file.");
        }

        return found;
    }

    private static IEnumerable<string> Matches(string pattern) => IsPattern(pattern)
        ? Matches(Path.GetDirectoryName(pattern) ?? "").SelectMany(folder => Entries(folder, Path.GetFileName(pattern)))
        : [pattern];

    private static bool IsPattern(string name) => name.AsSpan(Path.GetPathRoot(name.AsSpan()).Length).ContainsAny('*', '?');

    // Shorter names first, so that run2 comes before run10.
    private static IEnumerable<string> Entries(string folder, string pattern) => !Directory.Exists(folder.Length == 0 ? "." : folder) ? [] : Directory
        .EnumerateFileSystemEntries(folder.Length == 0 ? "." : folder)
        .Select(path => Path.GetFileName(path))
        .Where(name => FileSystemName.MatchesSimpleExpression(pattern, name))
        .OrderBy(name => string.Concat(name.Where(letter => !char.IsAsciiDigit(letter))), StringComparer.OrdinalIgnoreCase)
        .ThenBy(name => name.Length)
        .ThenBy(name => name, StringComparer.Ordinal)
        .Select(name => Path.Combine(folder, name));

    /// <summary>What is kept with a step: the file as it is, or the run's own part of a file with several.</summary>
    internal static byte[] Original(ImportedFile file, ImportedRun run) => file.Runs.Count == 1 ? Bytes(file.Path) : Encoding.UTF8.GetBytes(run.Text.ToString());
}
