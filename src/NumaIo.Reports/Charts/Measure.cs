using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>A figure of a point that is charted against what varied.</summary>
/// <param name="Caption">How to read it, given the points that are shown.</param>
internal sealed record Measure(
    string Title,
    string Unit,
    Func<PointSummary, Estimate?> Of,
    Func<IReadOnlyList<PointSummary>, string> Caption
)
{
    public static Measure Iops { get; } =
        new("Total IOPS", "IOPS", point => point.Iops, Whiskers)
        {
            Topic = Topic.Iops,
            Ideal = point => point.IdealIops,
        };

    public static Measure Throughput { get; } =
        new(
            "Throughput",
            "MiB/s",
            point => point.MibPerSecond,
            points => $"All {Labels.Noun(points[0].Point)}s together. {Whiskers(points)}"
        );

    public static Measure MeanLatency { get; } =
        new(
            "Mean latency",
            "ms",
            point => point.MeanLatencyMs,
            _ => "Weighted by I/O count. It includes the time spent queued."
        );

    public static Measure P99 { get; } =
        new(
            "99th percentile latency",
            "ms",
            point => point[MetricTable.P99],
            points =>
                string.Join(
                    ' ',
                    points.Select(point => point.P99Basis).OfType<PercentileBasis>().Distinct().Select(Bases.Explain)
                )
        );

    public static Measure KernelTime { get; } =
        new(
            "Kernel time per I/O",
            "µs per I/O",
            point => point.KernelMicrosecondsPerIo,
            _ => "All kernel time of the machine over all I/Os. A rise means that each I/O costs more."
        )
        {
            Topic = Topic.KernelTime,
        };

    public static Measure PinnedLoad { get; } =
        new(
            "Load on the pinned CPUs",
            "% busy",
            point => Estimate.Of([point.PinnedKernelPercent + point.PinnedUserPercent]),
            _ => "Kernel and user time, as the mean over the CPUs that run the load. Near 100% they have no room left."
        )
        {
            Topic = Topic.PinnedLoad,
            Full = 100,
        };

    public Topic Topic { get; private init; }

    /// <summary>The most that it can be, where it has such a limit.</summary>
    public double Full { get; private init; }

    /// <summary>What linear scaling would give.</summary>
    public Func<PointSummary, double?> Ideal { get; private init; } = _ => null;

    public static Measure PerDrive(string noun) =>
        new(
            $"IOPS per {noun}",
            "IOPS",
            point => Estimate.Of(point.Iops?.Samples.Select(iops => (double?)iops / point.DriveCount) ?? []),
            _ => $"The mean over the {noun}s of each point."
        )
        {
            Ideal = point => point.IdealIops / point.DriveCount,
        };

    /// <summary>The 99th percentile where the engine gave it.</summary>
    public static Measure Latency(IEnumerable<PointSummary> points) =>
        points.Any(point => P99.Of(point) is not null) ? P99 : MeanLatency;

    public static string Whiskers(IReadOnlyList<PointSummary> points) =>
        points.Max(point => point.Runs.Count) switch
        {
            < 2 => "One run a point, so noise is unknown.",
            2 => "Whiskers are 95% intervals, which are wide with only two repeats.",
            _ => "Whiskers are 95% intervals over repeats.",
        };
}
