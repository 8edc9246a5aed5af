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

    /// <param name="warnings">Takes one for each file of a named folder that holds no report, and is skipped.</param>
    public static IReadOnlyList<ImportedFile> Read(IEnumerable<string> names, List<string>? warnings = null)
    {
        var problems = new List<string>();
        var paths = names
            .SelectMany(name => Expand(name, problems).Select(path => (Path: path, MaySkip: Directory.Exists(name))))
            .GroupBy(found => Path.GetFullPath(found.Path))
            .Select(mentions => (mentions.First().Path, MaySkip: mentions.All(found => found.MaySkip)))
            .ToList();
        var readings = new Reading[paths.Count];
        var options = new ParallelOptions { MaxDegreeOfParallelism = Environment.ProcessorCount };
        Parallel.For(0, paths.Count, options, position =>
            readings[position] = ReadFile(paths[position].Path, paths[position].MaySkip)
        );

        List<ImportedFile> files =
        [
            .. readings
                .Where(reading => reading.Runs is not null)
                .Select(reading => new ImportedFile(reading.Path, reading.Runs!)),
        ];
        var unread = readings
            .Where(reading => reading.Runs is null)
            .ToLookup(reading => reading.Skipped && files.Count > 0);
        problems.AddRange(unread[false].Select(reading => $"{reading.Path}: {reading.Problem}"));
        if (problems.Count > 0)
        {
            throw new NumaIoException(
                "import-unreadable",
                "Nothing was imported:" + string.Concat(problems.Select(problem => "\n  - " + problem))
            );
        }

        warnings?.AddRange(unread[true].Select(reading => $"{reading.Path} was skipped. {reading.Problem}"));
        return files;
    }

    private static Reading ReadFile(string path, bool maySkip)
    {
        try
        {
            using var file = Open(path);
            var runs = ReportFile.TryRead(Path.GetFileName(path), file, out var whyNone);
            return new(path, runs, whyNone, Skipped: runs is null && maySkip);
        }
        catch (Exception failure)
            when (failure is FormatException or OverflowException or IOException or UnauthorizedAccessException)
        {
            return new(path, null, failure.Message);
        }
        catch (OutOfMemoryException)
        {
            return new(
                path,
                null,
                "There is not enough memory to read it. Import fewer files at a time, split the file between its reports, or use a machine with more memory."
            );
        }
    }

    private static FileStream Open(string path)
    {
        // A report may still be open in the shell that is saving it.
        var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite);
        if (file.CanSeek && file.Length <= LargestFile)
        {
            return file;
        }

        using (file)
        {
            throw new FormatException(
                file.CanSeek
                    ? "It is far too large to be a report. Name the engine's output, not its test file."
                    : "It is not a file. Save the report first."
            );
        }
    }

    private static byte[] Bytes(string path)
    {
        using var file = Open(path);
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
            ? Entries(name, "*")
                .Where(path =>
                    File.Exists(path)
                    && ReportEndings.Contains(Path.GetExtension(path), StringComparer.OrdinalIgnoreCase)
                )
                .ToList()
            : [.. Matches(name).Where(File.Exists)];
        if (found.Count == 0)
        {
            problems.Add(
                (isFolder, IsPattern(name)) switch
                {
                    (true, _) =>
                        $"{name}: The folder has no file that ends in {string.Join(", ", ReportEndings)}. Name the files, or use a wildcard.",
                    (_, true) => $"{name}: No file matches.",
                    _ => $"{name}: There is no such file.",
                }
            );
        }

        return found;
    }

    private static IEnumerable<string> Matches(string pattern) =>
        IsPattern(pattern)
            ? Matches(Path.GetDirectoryName(pattern) ?? "")
                .SelectMany(folder => Entries(folder, Path.GetFileName(pattern)))
            : [pattern];

    private static bool IsPattern(string name) =>
        name.AsSpan(Path.GetPathRoot(name.AsSpan()).Length).ContainsAny('*', '?');

    // Shorter names first, so that run2 comes before run10.
    private static IEnumerable<string> Entries(string folder, string pattern) =>
        !Directory.Exists(folder.Length == 0 ? "." : folder)
            ? []
            : Directory
                .EnumerateFileSystemEntries(folder.Length == 0 ? "." : folder)
                .Select(path => Path.GetFileName(path))
                .Where(name => FileSystemName.MatchesSimpleExpression(pattern, name))
                .OrderBy(
                    name => string.Concat(name.Where(letter => !char.IsAsciiDigit(letter))),
                    StringComparer.OrdinalIgnoreCase
                )
                .ThenBy(name => name.Length)
                .ThenBy(name => name, StringComparer.Ordinal)
                .Select(name => Path.Combine(folder, name));

    /// <summary>What is kept with a step: the file as it is, or the run's own part of a file with several.</summary>
    internal static byte[] Original(ImportedFile file, ImportedRun run) =>
        file.Runs.Count == 1 ? Bytes(file.Path) : run.Packed?.Bytes() ?? Encoding.UTF8.GetBytes(run.Text.ToString());

    private sealed record Reading(string Path, IReadOnlyList<ImportedRun>? Runs, string? Problem, bool Skipped = false);
}
