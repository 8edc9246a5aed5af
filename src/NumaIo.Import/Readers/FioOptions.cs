using System.Text.RegularExpressions;
using NumaIo.Engines.Fio;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Import.Readers;

/// <summary>What a job's options tell. An option that is absent has fio's default, unless the report does not list them all.</summary>
internal static partial class FioOptions
{
    public const string UnnamedFiles = "(fio's own files)";

    // A mix that only the counts tell is rounded, so that repeats agree.
    private const int MixStep = 5;

    public static string? Mode(FioJob job) =>
        Option(job, "rw", "read")?.Split(':')[0] is var mode and not FioJobs.Unknown ? mode : null;

    public static bool Verifies(FioJob job) => job.Options.GetValueOrDefault("verify") is not (null or "0");

    public static double? Seconds(FioJob job, string name) => Seconds(job.Options.GetValueOrDefault(name));

    public static double? Seconds(string? text) => Units.TrySeconds(text ?? "", out var seconds) ? seconds : null;

    public static int? Whole(FioJob job, string name, string byDefault) =>
        ushort.TryParse(Option(job, name, byDefault), out var number) ? number : null;

    public static List<string> List(FioJob job, string name) =>
        [
            .. Separator()
                .Split(job.Options.GetValueOrDefault(name, ""))
                .Where(item => item.Length > 0)
                .Select(item => item.Replace(@"\:", ":")),
        ];

    /// <summary>A job without a file name makes its own files, named after it.</summary>
    public static List<string> Targets(FioJob job)
    {
        var (folders, files) = (List(job, "directory"), List(job, "filename"));
        var paths =
            folders.Count == 0
                ? files
                : folders.SelectMany(folder => files.DefaultIfEmpty("*").Select(file => Join(folder, file)));
        return [.. paths.DefaultIfEmpty(UnnamedFiles).Distinct()];
    }

    public static bool IsUnpinned(FioJob job) =>
        job.ListsOptions && !job.Options.Keys.Any(name => name is "cpus_allowed" or "cpumask" or "numa_cpu_nodes");

    /// <summary>Without <c>time_based</c> a job may finish its file early, and the JSON does not always show that option.</summary>
    public static bool EndedEarly(FioJob job) =>
        job.Options.GetValueOrDefault("time_based") is not (null or "0")
        && !job.Options.Keys.Any(name => name is "steadystate" or "number_ios" or "io_size")
        && FioFigures.Seconds(job) < (0.95 * Seconds(job, "runtime")) - 0.1;

    /// <summary>Group reporting has folded in other jobs: more threads ran than the job has, or more I/Os were in flight than they can queue.</summary>
    public static bool HidesOtherJobs(FioJob job) =>
        job.Threads > Whole(job, "numjobs", "1")
        || (job.ListsOptions && FioFigures.InFlight(job) > 1.3 * job.Threads * Whole(job, "iodepth", "1"));

    public static bool HasLostIos(FioJob job)
    {
        // Group reporting may hide jobs of a smaller block.
        var isOneJob = job.Options.GetValueOrDefault("group_reporting") is null or "0" && !HidesOtherJobs(job);
        return FioFigures
            .Directions(job)
            .Exists(direction =>
                direction.HasLostIos(isOneJob ? StatedBlockSize(job) : null, job.Threads * Load(job).QueueDepth)
            );
    }

    public static bool FitsFigures(FioJob job) =>
        !(StatedBlockSize(job) / MeanBlockSize(job) is < 0.9 or > 1.1)
        && Mode(job) switch
        {
            "read" or "randread" => job.Write is null,
            "write" or "randwrite" => job.Write is not null || job.Read is null,
            _ => job.Directions.Count != 1,
        };

    public static IEnumerable<CpuId> Cpus(FioJob job) =>
        CpuRange()
            .Matches(job.Options.GetValueOrDefault("cpus_allowed") ?? "")
            .SelectMany(range =>
            {
                var first = SqueezedText.Whole(range.Groups[1])!.Value;
                return Enumerable
                    .Range(first, Math.Max(0, (SqueezedText.Whole(range.Groups[2]) ?? first) - first + 1))
                    .Select(index => new CpuId(0, index));
            });

    /// <summary>The job's workload, without its threads and traits.</summary>
    public static WorkloadValues Load(FioJob job)
    {
        var synchronous =
            job.Options.GetValueOrDefault("ioengine")
            is "sync"
                or "psync"
                or "vsync"
                or "pvsync"
                or "pvsync2"
                or "mmap";
        return new(Pattern(job), BlockSize(job), WritePercent(job), null, synchronous ? 1 : Whole(job, "iodepth", "1"));
    }

    public static string? Option(FioJob job, string name, string byDefault) =>
        job.Options.GetValueOrDefault(name) ?? (job.ListsOptions ? byDefault : null);

    private static AccessPattern? Pattern(FioJob job) =>
        Mode(job) switch
        {
            null => null,
            _ when job.Options.GetValueOrDefault("percentage_random") is not (null or "100") => null,
            ['r', 'a', 'n', 'd', ..] => AccessPattern.Random,
            _ => AccessPattern.Sequential,
        };

    private static int? BlockSize(FioJob job)
    {
        if (job.ListsOptions || job.Options.ContainsKey("bs") || job.Options.ContainsKey("bsrange"))
        {
            return StatedBlockSize(job);
        }

        // Where no option tells it, a mean that is a power of two does. Terse output cuts IOPS to a whole number.
        var mean = MeanBlockSize(job);
        var nearest = Math.Pow(2, Math.Round(Math.Log2(mean)));
        var tolerance = 0.01 + Math.Min(0.2, 2 * FioFigures.Seconds(job) / FioFigures.Ios(job));
        return nearest is >= 512 and <= 1 << 30 && Math.Abs((mean / nearest) - 1) < tolerance ? (int)nearest : null;
    }

    private static double MeanBlockSize(FioJob job) => FioFigures.Bytes(job) / FioFigures.Ios(job);

    // bs may give one size for reads and another for writes.
    private static int? StatedBlockSize(FioJob job)
    {
        if (
            job.Options.ContainsKey("bssplit")
            || job.Options.ContainsKey("bsrange")
            || Option(job, "bs", "4k") is not { } stated
        )
        {
            return null;
        }

        var sizes = stated.Split(',').Select(size => size.Length == 0 ? "4k" : size).Take(2).ToList();
        var used = Mode(job) switch
        {
            "read" or "randread" => sizes[0],
            "write" or "randwrite" => sizes[^1],
            _ => sizes[0] == sizes[^1] ? sizes[0] : "",
        };
        return Units.TrySize(used, out var bytes) && bytes is > 0 and <= int.MaxValue ? (int)bytes : null;
    }

    private static int? WritePercent(FioJob job) =>
        Mode(job) switch
        {
            "read" or "randread" => 0,
            "write" or "randwrite" => 100,
            "rw" or "readwrite" or "randrw" when job.Options.ContainsKey("rwmixwrite") => Whole(job, "rwmixwrite", ""),
            "rw" or "readwrite" or "randrw" when job.ListsOptions => 100 - Whole(job, "rwmixread", "50"),
            _ => CountedWritePercent(job),
        };

    private static int? CountedWritePercent(FioJob job) =>
        FioFigures.Measure([job]) switch
        {
            { ReadIops: 0, WriteIops: > 0 } => 100,
            { ReadIops: > 0, WriteIops: 0 } => 0,
            { WriteIops: > 0 and var writes } total => Math.Clamp(
                MixStep * (int)Math.Round(100 * writes / total.Iops / MixStep),
                1,
                99
            ),
            _ => null,
        };

    private static string Join(string folder, string file) =>
        folder.TrimEnd('/', '\\') + (folder.Contains('\\') || folder is [_, ':'] ? '\\' : '/') + file;

    // A colon separates files, unless it is escaped or follows a drive letter.
    [GeneratedRegex(@"(?<!\\|^[A-Za-z]):")]
    private static partial Regex Separator();

    [GeneratedRegex("([0-9]{1,4})(?:-([0-9]{1,4}))?")]
    private static partial Regex CpuRange();
}
