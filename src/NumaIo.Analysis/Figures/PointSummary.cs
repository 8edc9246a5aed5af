using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

public enum EfficiencyBasis
{
    /// <summary>The sum of the same drives' solo IOPS.</summary>
    Solo,

    /// <summary>N times the first drive.</summary>
    FirstDrive,
}

/// <summary>The figures of one point, over the runs that count. A null value was not measured.</summary>
public sealed record PointSummary
{
    public required Point Point { get; init; }

    /// <summary>Set when these are the figures of one stream of the point.</summary>
    public string? Stream { get; init; }

    /// <summary>Empty for a workload without streams. The point's own figures are their total.</summary>
    public IReadOnlyList<PointSummary> Streams { get; init; } = [];

    /// <summary>The machine as it was for this point, unless its record is lost.</summary>
    public Machine? Machine { get; init; }

    /// <summary>The runs that count.</summary>
    public required IReadOnlyList<RunStep> Runs { get; init; }

    public required IReadOnlyList<RunStep> FailedRuns { get; init; }

    public required IReadOnlyList<DriveSummary> Drives { get; init; }

    public required IReadOnlyDictionary<Metric, (Estimate? Value, PercentileBasis? Basis)> Figures { get; init; }

    public Estimate? this[Metric metric] =>
        metric switch
        {
            _ when metric == MetricTable.Scaling => Estimate.Of([ScalingEfficiency]),
            { IsDetail: true } => Estimate.Of([metric.Among(LatencyMs, ConsistencyPercent, LongestStallSeconds)]),
            _ => Figures[metric].Value,
        };

    public Estimate? Iops => this[MetricTable.Iops];

    public Estimate? MibPerSecond => this[MetricTable.Throughput];

    public Estimate? MeanLatencyMs => this[MetricTable.MeanLatency];

    public double? P99LatencyMs => this[MetricTable.P99]?.Mean;

    public PercentileBasis? P99Basis => Figures[MetricTable.P99].Basis;

    public Latencies? LatencyMs { get; init; }

    /// <summary>What these drives would give together if each kept its speed alone.</summary>
    public double? IdealIops { get; init; }

    public EfficiencyBasis? EfficiencyBasis { get; init; }

    public double? PinnedKernelPercent { get; init; }

    public double? PinnedUserPercent { get; init; }

    public double? MachineKernelPercent { get; init; }

    public double? MachineUserPercent { get; init; }

    /// <summary>All kernel time of the machine over all drives' I/Os.</summary>
    public Estimate? KernelMicrosecondsPerIo => this[MetricTable.KernelTime];

    /// <summary>What findings go by: the net figure, unless no run's idle machine was sampled.</summary>
    public Estimate? KernelCost =>
        Runs.Any(run => run.IdleKernelCpus is not null) ? this[MetricTable.NetKernelTime] : KernelMicrosecondsPerIo;

    /// <summary>From its last traced run, which is in no other figure.</summary>
    public KernelTime? KernelTime { get; init; }

    /// <summary>The mean over the runs, for every CPU.</summary>
    public IReadOnlyList<CpuUsage> Cpu { get; init; } = [];

    /// <summary>True when its sweep has files on one device, which shows that the pipeline works but not how drives scale.</summary>
    public bool SharesOneDevice { get; init; }

    /// <summary>Of its least consistent drive.</summary>
    public double? ConsistencyPercent => Drives.Min(drive => drive.ConsistencyPercent);

    public double? LongestStallSeconds => Drives.Max(drive => drive.LongestStallSeconds);

    /// <summary>Whether stalls pulled the IOPS of a drive down.</summary>
    public bool IsSkewed => Drives.Any(drive => drive.Steadiness.IsSkewed);

    public int DriveCount => Point.Drives.Count;

    public double? IopsPerDrive => Iops?.Mean / DriveCount;

    /// <summary>1 is linear.</summary>
    public double? ScalingEfficiency => IdealIops > 0 ? Iops?.Mean / IdealIops : null;

    /// <summary>Kernel time as a number of fully busy CPUs.</summary>
    public double? KernelCpus => Cpu.Count > 0 ? Cpu.Sum(cpu => cpu.Kernel) / 100 : null;

    /// <summary>Equal for points that differ only in their drives.</summary>
    public (string? NumaProfile, Workload Workload, Placement Placement) Line =>
        (Point.NumaProfile, Point.Workload, Point.Placement);
}

/// <param name="FailedRuns">Runs of the point in which this drive's own job failed.</param>
public sealed record DriveSummary(PlacedTarget Placed, IReadOnlyDictionary<Metric, Estimate?> Figures, int FailedRuns)
{
    public Target Target => Placed.Target;

    public Estimate? this[Metric metric] =>
        metric.IsDetail
            ? Estimate.Of([metric.Among(LatencyMs, ConsistencyPercent, LongestStallSeconds)])
            : Figures[metric];

    public Estimate? Iops => this[MetricTable.Iops];

    public Estimate? MibPerSecond => this[MetricTable.Throughput];

    /// <summary>Over several repeats, its percentiles are those of the worst.</summary>
    public Latencies? LatencyMs { get; init; }

    public Steadiness Steadiness { get; init; } = new();

    public double? ConsistencyPercent => Steadiness.ConsistencyPercent;

    public double? LongestStallSeconds => Steadiness.LongestStallSeconds;

    /// <summary>The CPU time of its engine, as a number of fully busy CPUs.</summary>
    public double? EngineCpus { get; init; }
}

/// <summary>Sweep points that differ only in their drive count, in ascending order: one line of a chart.</summary>
public sealed record Sweep(
    string? NumaProfile,
    Workload Workload,
    Placement Placement,
    IReadOnlyList<PointSummary> Points
);
