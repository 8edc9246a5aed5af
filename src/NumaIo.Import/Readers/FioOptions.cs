using System.Text.RegularExpressions;
using NumaIo.Engines.Fio;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Import.Readers;

/// <summary>What a job's options tell. An option that is absent has fio's default, unless the version lists no options at all.</summary>
internal static partial class FioOptions
{
    public static string? Mode(FioJob job) =>
        (
            Option(job, "rw", "read") is var mode && job.Options.TryGetValue("readwrite", out var alias) ? alias : mode
        )?.Split(':')[0];

    public static double? Seconds(FioJob job, string name) =>
        job.Options.TryGetValue(name, out var text) && Units.TrySeconds(text, out var seconds) ? seconds : null;

    /// <summary>A job without a file name makes its own files, named after it.</summary>
    public static IReadOnlyList<string> Targets(FioJob job) =>
        job.Options.TryGetValue("filename", out var names) && names.Length > 0
            ? [.. Separator().Split(names).Select(name => name.Replace(@"\:", ":")).Distinct()]
            : [job.Options.GetValueOrDefault("directory")?.Replace(@"\:", ":") ?? "(fio's own files)"];

    public static bool IsUnpinned(FioJob job) =>
        job.Options.Count > 0 && !job.Options.Keys.Any(name => name is "cpus_allowed" or "cpumask" or "numa_cpu_nodes");

    /// <summary>Without <c>time_based</c> a job may finish its file early, and the JSON does not always show that option.</summary>
    public static bool EndedEarly(FioJob job) =>
        job.Options.GetValueOrDefault("time_based") is not (null or "0")
        && !job.Options.Keys.Any(name => name is "ss" or "steadystate" or "number_ios" or "io_size" or "io_limit")
        && FioFigures.Seconds(job) < (0.95 * Seconds(job, "runtime")) - 0.1;

    /// <summary>By Little's law, more I/Os were in flight than the job's own threads can queue.</summary>
    public static bool HidesOtherJobs(FioJob job) =>
        FioFigures.Directions(job).Sum(direction => direction.Iops * direction.MeanLatencyMs / 1000)
        > 1.3 * Whole(job, "numjobs", "1") * Whole(job, "iodepth", "1");

    public static bool HasLostIos(FioJob job)
    {
        // Group reporting may hide jobs of a smaller block.
        var workload = job.Options.GetValueOrDefault("group_reporting") is null or "0" ? Workload(job) : new();
        return FioFigures
            .Directions(job)
            .Exists(direction => direction.HasLostIos(workload.BlockSize, workload.QueueDepth));
    }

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

    /// <param name="jobs">All that one target had.</param>
    public static WorkloadValues Workload(IReadOnlyList<FioJob> jobs)
    {
        // Without group reporting, each of a job's numjobs is listed by itself.
        var threads = jobs.GroupBy(job => job.Name)
            .Select(clones => clones.Count() > 1 ? clones.Count() : Whole(clones.First(), "numjobs", "1"))
            .ToList();
        return WorkloadValues.Common([.. jobs.Select(Workload)]) with
        {
            Threads = threads.Contains(null) ? null : threads.Sum(),
        };
    }

    private static WorkloadValues Workload(FioJob job)
    {
        var mode = Mode(job);
        var sized = !job.Options.Keys.Any(name => name is "bssplit" or "bsrange" or "blocksize_range");
        var synchronous =
            job.Options.GetValueOrDefault("ioengine") is "sync" or "psync" or "pvsync" or "pvsync2" or "mmap";
        var pause = job.Options.GetValueOrDefault("thinktime");
        var traits = new Traits(
            Trait.If(
                Option(job, "direct", "0") == "0" && job.Options.GetValueOrDefault("buffered") != "0",
                TraitKind.Cached
            ),
            Trait.Of(
                TraitKind.RateLimit,
                job.Options.GetValueOrDefault("rate_iops") ?? job.Options.GetValueOrDefault("rate")
            ),
            Trait.Of(TraitKind.ThinkTime, pause.AsSpan().ContainsAnyInRange('1', '9') ? pause : null),
            Trait.Of(TraitKind.Job, job.Options.Count == 0 ? job.Name : null)
        );
        return new(
            mode is null || job.Options.ContainsKey("percentage_random") ? null
                : mode.StartsWith("rand", StringComparison.Ordinal) ? AccessPattern.Random
                : AccessPattern.Sequential,
            sized
            && Units.TrySize(job.Options.GetValueOrDefault("blocksize") ?? Option(job, "bs", "4k") ?? "", out var size)
            && size <= int.MaxValue
                ? (int)size
                : null,
            mode switch
            {
                "rw" or "readwrite" or "randrw" => job.Options.ContainsKey("rwmixwrite")
                    ? Whole(job, "rwmixwrite", "")
                    : 100 - Whole(job, "rwmixread", "50"),
                "read" or "randread" => 0,
                "write" or "randwrite" => 100,
                _ => job.Directions.Count != 1 ? null
                : job.Write is null ? 0
                : 100,
            },
            null,
            synchronous ? 1 : Whole(job, "iodepth", "1")
        )
        {
            Traits = traits,
        };
    }

    private static string? Option(FioJob job, string name, string byDefault) =>
        job.Options.Count == 0 ? null : job.Options.GetValueOrDefault(name, byDefault);

    private static int? Whole(FioJob job, string name, string byDefault) =>
        ushort.TryParse(Option(job, name, byDefault), out var number) ? number : null;

    // A colon separates files, unless it is escaped or follows a drive letter.
    [GeneratedRegex(@"(?<!\\|^[A-Za-z]):")]
    private static partial Regex Separator();

    [GeneratedRegex("([0-9]{1,4})(?:-([0-9]{1,4}))?")]
    private static partial Regex CpuRange();
}
