using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Engines.Fio;

/// <summary>One report, as fio wrote it. Nothing here says whether it can be trusted.</summary>
public sealed record FioReport(string? Version, IReadOnlyList<FioJob> Jobs)
{
    public DateTimeOffset? WrittenAt { get; init; }

    /// <summary>Where the document lies in the text that was read.</summary>
    public Range Place { get; init; }

    public IReadOnlyList<FioDisk> Disks { get; init; } = [];

    /// <summary>The server that ran the jobs, when fio ran with <c>--client</c>.</summary>
    public string? Host { get; init; }
}

/// <summary>What Linux counted on a block device during the whole of fio's run, whoever asked for it.</summary>
/// <param name="Ios">Reads and writes, before any were merged.</param>
/// <param name="HasMembers">An md or dm volume. Its members are listed too.</param>
public sealed record FioDisk(string Name, double Ios, double? BusyPercent, bool HasMembers);

/// <summary>The reads or the writes of a job.</summary>
/// <param name="Iops">fio's own figure. After a ramp it leaves out the I/Os that were then in flight, although their time is counted.</param>
/// <param name="PercentilesMs">Of completion latency.</param>
public sealed record FioDirection(
    long Bytes,
    double Seconds,
    double Iops,
    long FailedIos,
    double? MeanLatencyMs,
    double? MaxLatencyMs,
    IReadOnlyDictionary<decimal, double> PercentilesMs,
    LatencyHistogram? Histogram
)
{
    public double? IssuedIos { get; init; }

    /// <summary>A read past the end of a target that has shrunk or been removed moves nothing. fio counts it, as neither an error nor a short I/O.</summary>
    public bool HasLostIos(int? blockSize, double? inFlight) =>
        FailedIos > 0 || (IssuedIos - inFlight) * blockSize > Bytes;
}

/// <summary>A job, or with group reporting a whole group.</summary>
/// <param name="Options">The global options, overlaid with the job's own.</param>
/// <param name="Read">Null when nothing was read.</param>
/// <param name="Write">Null when nothing was written.</param>
public sealed record FioJob(
    string Name,
    int Group,
    int Error,
    IReadOnlyDictionary<string, string> Options,
    FioDirection? Read,
    FioDirection? Write
)
{
    /// <summary>Reads and writes as one, with <c>unified_rw_reporting</c>.</summary>
    public FioDirection? Mixed { get; init; }

    public FioDirection? Trim { get; init; }

    /// <summary>When it began measuring, after any ramp. From fio 3.36.</summary>
    public DateTimeOffset? StartedAt { get; init; }

    /// <summary>Of every <c>[global]</c> section in turn, so a name may occur more than once.</summary>
    public IReadOnlyList<(string Name, string Value)> GlobalOptions { get; init; } = [];

    /// <summary>With group reporting, those of the group's last job.</summary>
    public IReadOnlyList<(string Name, string Value)> OwnOptions { get; init; } = [];

    /// <summary>Whether an option that is absent had fio's default. Text and old JSON list few options or none.</summary>
    public bool ListsOptions { get; init; }

    /// <summary>How many threads or processes the figures cover.</summary>
    public int? Threads { get; init; }

    /// <summary>The run times of all those threads, added up.</summary>
    public double? ThreadSeconds { get; init; }

    /// <summary>The text lacks a part that may have held more of the I/O.</summary>
    public bool IsCutShort { get; init; }

    /// <summary>From fio's start to its report, rounded up.</summary>
    public double? ElapsedSeconds { get; init; }

    /// <summary>User and kernel time. For a group, the mean of its threads.</summary>
    public double? CpuPercent { get; init; }

    public IReadOnlyList<FioDirection> Directions => [.. new[] { Read, Write }.OfType<FioDirection>()];

    public LatencyHistogram? Histogram => LatencyHistogram.OfAll(Directions.Select(direction => direction.Histogram));

    /// <summary>Null when nothing was measured.</summary>
    /// <param name="blockSize">When known, IOPS come from the bytes completed, which a ramp does not distort.</param>
    public Measurement? Measure(int? blockSize = null)
    {
        var directions = Directions;
        if (directions.Count == 0)
        {
            return null;
        }

        double Rate(FioDirection? direction) =>
            direction is null ? 0 : direction.Bytes / direction.Seconds / blockSize ?? direction.Iops;
        var iops = directions.Sum(Rate);
        var histogram = Histogram;

        // Without a histogram, the worse of reads and writes is an upper bound.
        double? Percentile(decimal percentile) =>
            histogram?.PercentileMs((double)percentile)
            ?? directions.Max(direction =>
                direction.PercentilesMs.TryGetValue(percentile, out var value) ? value : (double?)null
            );
        var mean =
            iops > 0 && directions.All(direction => direction.MeanLatencyMs is not null)
                ? directions.Sum(direction => direction.MeanLatencyMs * Rate(direction)) / iops
                : null;
        return new()
        {
            Seconds = directions.Max(direction => direction.Seconds),
            Iops = iops,
            ReadIops = Rate(Read),
            WriteIops = Rate(Write),
            MibPerSecond = directions.Sum(direction => direction.Bytes / direction.Seconds) / (1 << 20),
            MeanLatencyMs = mean,
            P50LatencyMs = Percentile(50),
            P99LatencyMs = Percentile(99),
            P999LatencyMs = Percentile(99.9m),
            MaxLatencyMs = directions.Max(direction => direction.MaxLatencyMs),
            LatencyMs = FioLatency.Of([this]).ToLatencies()?.WithMean(mean),
        };
    }
}
