namespace NumaIo.Model.Metrics;

/// <summary>Every metric. Scripts rely on the names, keys and gates, and results folders on the keys.</summary>
public static class MetricTable
{
    public static readonly Metric Iops = new("iops", "iops", "IOPS", MetricUnit.Iops, Merge.Sum)
    {
        Read = measured => measured.Iops,
        HigherIsBetter = true,
        Gate = "iops",
        InSpec = true,
        FarBeyondRating = 1.25,
        LeastChange = 0.10,
    };

    public static readonly Metric Scaling = new(
        "scalingEfficiency",
        "scalingEfficiency",
        "scaling efficiency",
        MetricUnit.Fraction,
        Merge.None
    )
    {
        HigherIsBetter = true,
        InRequire = true,
    };

    public static readonly Metric Throughput = new(
        "mibPerSecond",
        "throughput",
        "throughput",
        MetricUnit.MibPerSecond,
        Merge.Sum
    )
    {
        Read = measured => measured.MibPerSecond,
        HigherIsBetter = true,
        Heading = "MiB/s",
        InSpec = true,
        FarBeyondRating = 1.25,
    };

    public static readonly Metric MeanLatency = new(
        "meanLatencyMs",
        "meanLatency",
        "mean latency",
        MetricUnit.Milliseconds,
        Merge.MeanPerIo
    )
    {
        Read = measured => measured.MeanLatencyMs,
        Heading = "Mean ms",
        ChangeHeading = "Mean latency",
        Gate = "latency",
        InSpec = true,
        InRequire = true,
        FarBeyondRating = 0.5,
    };

    // Drives beat a p99 rating by far, and tails vary far more than rates do.
    public static readonly Metric P99 = new(
        "p99LatencyMs",
        "p99Latency",
        "p99 latency",
        MetricUnit.Milliseconds,
        Merge.Percentile
    )
    {
        Read = measured => measured.P99LatencyMs,
        Percentile = 99,
        BasisName = "p99Basis",
        Heading = "p99 ms",
        ChangeHeading = "p99",
        Gate = "p99",
        InSpec = true,
        InRequire = true,
        LeastChange = 0.50,
    };

    public static readonly Metric KernelTime = new(
        "kernelMicrosecondsPerIo",
        "kernelTimePerIo",
        "kernel time per I/O",
        MetricUnit.Microseconds,
        Merge.KernelTime
    )
    {
        Heading = "Kernel µs per I/O",
        Gate = "kernel",
        InRequire = true,
    };

    public static readonly Metric NetKernelTime = new(
        "netKernelMicrosecondsPerIo",
        "netKernelTimePerIo",
        "net kernel time per I/O",
        MetricUnit.Microseconds,
        Merge.NetKernelTime
    )
    {
        Heading = "Net of idle",
    };

    /// <summary>The gate of the memory scores, each of which has its own unit and direction.</summary>
    public static readonly Metric Memory = new("memory", "memory", "memory", default, Merge.None) { Gate = "memory" };

    public static readonly Metric Consistency = new(
        "consistencyPercent",
        "consistency",
        "consistency",
        MetricUnit.Percent,
        Merge.Worst
    )
    {
        Read = Metrics.Consistency.Percent,
        HigherIsBetter = true,
        IsDetail = true,
        Heading = "Consistency",
        Gate = "consistency",
        InSpec = true,
        InRequire = true,
    };

    public static readonly Metric LongestStall = new(
        "longestStallSeconds",
        "longestStall",
        "longest stall",
        MetricUnit.Seconds,
        Merge.Worst
    )
    {
        Read = Metrics.Consistency.LongestStallSeconds,
        IsDetail = true,
        InSpec = true,
        InRequire = true,
    };

    /// <summary>In the order of columns, keys and listed choices.</summary>
    public static readonly IReadOnlyList<Metric> All =
    [
        Iops,
        Scaling,
        Throughput,
        .. LatencyMetrics
            .Of(IoDirection.All)
            .Select(row => new[] { MeanLatency, P99 }.FirstOrDefault(column => column.Key == row.Key) ?? row),
        .. LatencyMetrics.Of(IoDirection.Read),
        .. LatencyMetrics.Of(IoDirection.Write),
        KernelTime,
        NetKernelTime,
        Memory,
        Consistency,
        LongestStall,
    ];

    public static IEnumerable<Metric> OfRuns => All.Where(metric => metric.Merge != Merge.None && !metric.IsDetail);

    public static IEnumerable<Metric> OfDrives => OfRuns.Where(metric => !metric.IsOfServer);

    /// <summary>The columns that follow IOPS, which every table shows in its own way.</summary>
    public static IEnumerable<Metric> AfterIops => OfDrives.Except([Iops]);

    public static IEnumerable<Metric> CpuCosts => OfRuns.Except(OfDrives);

    public static IEnumerable<Metric> Gates => All.Where(metric => metric.Gate is not null);

    /// <summary>For a message, which would be too long with every direction's.</summary>
    public static string Choices(IEnumerable<Metric> metrics, Func<Metric, string?> word)
    {
        var forms = metrics.ToLookup(metric => metric.Direction);
        string? Example(IoDirection direction) => word(forms[direction].First(metric => metric.Percentile == 99));
        return $"{string.Join(", ", forms[IoDirection.All].Select(word))}. "
            + $"Each latency also has a form for reads and one for writes, such as {Example(IoDirection.Read)} and {Example(IoDirection.Write)}";
    }
}
