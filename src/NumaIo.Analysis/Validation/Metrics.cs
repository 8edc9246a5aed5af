using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;

namespace NumaIo.Analysis.Validation;

/// <summary>What each metric means, and where its figure is found.</summary>
public static class Metrics
{
    /// <summary>Whether lower is better.</summary>
    public static bool IsCeiling(this Metric metric) => metric is Metric.MeanLatency or Metric.P99Latency or Metric.KernelTimePerIo;

    /// <summary>Whether it belongs to the server, with all its drives together.</summary>
    public static bool IsOfServer(this Metric metric) => metric is Metric.ScalingEfficiency or Metric.KernelTimePerIo;

    public static string Label(this Metric metric) => metric switch
    {
        Metric.Iops => "IOPS",
        Metric.Throughput => "throughput",
        Metric.MeanLatency => "mean latency",
        Metric.P99Latency => "p99 latency",
        Metric.ScalingEfficiency => "scaling efficiency",
        _ => "kernel time per I/O",
    };

    /// <summary>In IOPS, MiB/s, milliseconds or as a fraction.</summary>
    /// <param name="drive">Null for a metric of the server.</param>
    internal static (double? Mean, double? Margin) Figure(this Metric metric, PointSummary point, DriveSummary? drive) => metric switch
    {
        Metric.Iops => (drive?.Iops?.Mean, drive?.Iops?.Margin),
        Metric.Throughput => (drive?.MibPerSecond?.Mean, drive?.MibPerSecond?.Margin),
        Metric.MeanLatency => (drive?.MeanLatencyMs?.Mean, drive?.MeanLatencyMs?.Margin),
        Metric.P99Latency => (drive?.P99LatencyMs, null),
        Metric.ScalingEfficiency => (point.ScalingEfficiency, null),
        _ => (point.KernelMicrosecondsPerIo?.Mean / 1000, point.KernelMicrosecondsPerIo?.Margin / 1000),
    };
}
