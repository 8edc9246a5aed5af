using NumaIo.Model.Results;

namespace NumaIo.Store;

/// <summary>The names in a results folder. docs/results.md describes each.</summary>
internal static class Layout
{
    public const string Manifest = "numaio.json";
    public const string Status = "status.json";
    public const string Progress = "progress.json";
    public const string Scratch = "scratch.json";
    public const string Log = "log.txt";
    public const string Report = "report.html";
    public const string Lock = "numaio.lock";
    public const string StopRequest = "numaio.stop";
    public const string Boots = "boots";
    public const string Steps = "steps";
    public const string Traces = "traces";
    public const string StepRecord = "step.json";

    /// <summary>Marks what is not yet committed.</summary>
    public const string Unfinished = ".tmp";

    /// <summary>What a new campaign would overwrite.</summary>
    public static IReadOnlyList<string> Claimed { get; } = [Status, Progress, Scratch, Log, Report, Boots, Steps];

    public static IReadOnlyDictionary<string, Type> StepKinds { get; } =
        new Dictionary<string, Type>
        {
            ["run"] = typeof(RunStep),
            ["fill"] = typeof(FillStep),
            ["purge"] = typeof(PurgeStep),
            ["random-fill"] = typeof(RandomFillStep),
            ["round"] = typeof(RoundStep),
            ["memory"] = typeof(MemoryStep),
            ["application"] = typeof(ApplicationStep),
            ["search"] = typeof(SearchStep),
            ["bios"] = typeof(BiosStep),
            ["experiment"] = typeof(ExperimentStep),
            ["conclusion"] = typeof(ConclusionStep),
        };

    public static string BootFile(int number) => $"{number:000}.json";

    public static string StepFolder(Step step) =>
        $"{step.Number:000000}-{StepKinds.Single(kind => kind.Value.IsInstanceOfType(step)).Key}";

    /// <summary>The number that starts a boot's file name or a step's folder name.</summary>
    public static int? NumberOf(string path) =>
        int.TryParse(string.Concat(Path.GetFileName(path).TakeWhile(char.IsAsciiDigit)), out var number)
            ? number
            : null;

    /// <summary>The committed boots or steps, in order.</summary>
    public static IReadOnlyList<string> Numbered(string folder) =>
        Directory.Exists(folder)
            ?
            [
                .. Directory
                    .EnumerateFileSystemEntries(folder)
                    .Where(path => NumberOf(path) is not null && !path.EndsWith(Unfinished, StringComparison.Ordinal))
                    .OrderBy(NumberOf),
            ]
            : [];
}
