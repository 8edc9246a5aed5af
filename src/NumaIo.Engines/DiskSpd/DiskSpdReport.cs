using System.Xml.Linq;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Engines.DiskSpd;

/// <summary>One result document, as DiskSpd wrote it. Nothing here says whether it can be trusted.</summary>
public sealed record DiskSpdReport(string? Version, string? ComputerName, IReadOnlyList<DiskSpdTimeSpan> TimeSpans)
{
    /// <summary>The element that describes the machine.</summary>
    public XElement? System { get; init; }

    /// <summary>The element that echoes the options.</summary>
    public XElement? Profile { get; init; }
}

/// <summary>DiskSpd's echo of what it was asked to do in one time span.</summary>
public sealed record DiskSpdRequest(
    int? DurationSeconds,
    int? WarmupSeconds,
    long? Seed,
    int BucketMilliseconds,
    IReadOnlyList<DiskSpdTargetRequest> Targets
)
{
    /// <summary>A mask of the listed CPUs for each group. Empty without a list.</summary>
    public IReadOnlyDictionary<int, ulong> Affinity { get; init; } = new Dictionary<int, ulong>();

    /// <summary>The list in the order given, up to 2.2.</summary>
    public IReadOnlyList<CpuId> CpuList { get; init; } = [];

    public bool Unpinned { get; init; }

    public bool IoRing { get; init; }

    /// <summary>With <c>-F</c>, the threads that all targets share.</summary>
    public int? PoolThreads { get; init; }

    /// <summary>With <c>-O</c>, a pool thread's depth over all targets.</summary>
    public int? PoolDepth { get; init; }
}

public sealed record DiskSpdTargetRequest(
    string Path,
    long? BlockSize,
    int? Threads,
    int? QueueDepth,
    int? WritePercent,
    bool Random,
    bool Unbuffered
)
{
    public bool WriteThrough { get; init; }

    public BypassIo? BypassIo { get; init; }

    /// <summary>The percentage of random I/O, when it is mixed with sequential.</summary>
    public int? RandomPercent { get; init; }

    /// <summary>The rate limit, in either of DiskSpd's units.</summary>
    public long? Limit { get; init; }

    /// <summary>The pause after each burst of I/O, when there is one.</summary>
    public int? ThinkMilliseconds { get; init; }

    /// <summary>For an imported report, the other options that change this target's load.</summary>
    public IReadOnlyList<string> Options { get; init; } = [];
}

/// <summary>What one thread did on one target.</summary>
public sealed record DiskSpdCounts(
    string Path,
    long Bytes,
    long Ios,
    long Reads,
    long Writes,
    int Thread = 0,
    double? MeanLatencyMs = null
)
{
    public double? MeanReadLatencyMs { get; init; }

    public double? MeanWriteLatencyMs { get; init; }

    /// <summary>Its part of <see cref="DiskSpdTimeSpan.Buckets"/>.</summary>
    public IReadOnlyList<(long Millisecond, double Iops)> Buckets { get; init; } = [];
}

public sealed record DiskSpdTimeSpan
{
    public DiskSpdRequest? Request { get; init; }

    /// <summary>DiskSpd's text always speaks of an interruption. The real cause is on its stderr.</summary>
    public string? Error { get; init; }

    public double Seconds { get; init; }

    public int? Threads { get; init; }

    public IReadOnlyList<CpuUsage> Cpu { get; init; } = [];

    /// <summary>DiskSpd's own mean over the CPUs.</summary>
    public MachineCpu? MeanCpu { get; init; }

    /// <summary>The CPUs that were really used, from 2.3.</summary>
    public IReadOnlyList<CpuId> UsedCpus { get; init; } = [];

    public IReadOnlyList<DiskSpdCounts> Counts { get; init; } = [];

    /// <summary>Over all targets.</summary>
    public DiskSpdLatency Latency { get; init; } = DiskSpdLatency.None;

    public double? MeanLatencyMs => Latency.Total.MeanMs;

    /// <summary>IOPS by the millisecond at which each bucket ends.</summary>
    public IReadOnlyDictionary<long, double> Buckets { get; init; } = new Dictionary<long, double>();

    /// <summary>All targets together; null when nothing was measured.</summary>
    public Measurement? Measure() =>
        Error is not null || Seconds <= 0 || Counts.Count == 0
            ? null
            : Latency.ApplyTo(
                new()
                {
                    Seconds = Seconds,
                    Iops = Counts.Sum(count => (double)count.Ios) / Seconds,
                    ReadIops = Counts.Sum(count => (double)count.Reads) / Seconds,
                    WriteIops = Counts.Sum(count => (double)count.Writes) / Seconds,
                    MibPerSecond = Counts.Sum(count => (double)count.Bytes) / (1 << 20) / Seconds,
                    IopsSeries = this.Series(),
                },
                Counts.Sum(count => (double)count.Ios),
                Counts.Sum(count => (double)count.Reads),
                Counts.Sum(count => (double)count.Writes)
            );
}
