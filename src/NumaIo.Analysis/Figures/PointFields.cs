using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Figures;

/// <summary>A point's figures, under the names and in the order that JSON and CSV share.</summary>
public static class PointFields
{
    public static IReadOnlyList<(string Name, Func<PointSummary, object?> Value)> All { get; } =
    [
        ("runs", point => point.Runs.Count),
        ("failedRuns", point => point.FailedRuns.Count),
        .. Of(MetricTable.Iops),
        ("iopsLow", point => point.Iops?.Low),
        ("iopsHigh", point => point.Iops?.High),
        ("iopsPerDrive", point => point.IopsPerDrive),
        .. MetricTable.AfterIops.SelectMany(Of),
        .. Of(MetricTable.Scaling),
        ("efficiencyBasis", point => point.EfficiencyBasis?.Word()),
        ("pinnedKernelPercent", point => point.PinnedKernelPercent),
        ("pinnedUserPercent", point => point.PinnedUserPercent),
        ("machineKernelPercent", point => point.MachineKernelPercent),
        ("machineUserPercent", point => point.MachineUserPercent),
        .. MetricTable.CpuCosts.SelectMany(Of),
        ("consistencyPercent", point => point.ConsistencyPercent),
        ("longestStallSeconds", point => point.LongestStallSeconds),
    ];

    private static IEnumerable<(string, Func<PointSummary, object?>)> Of(Metric metric)
    {
        yield return (metric.Name, point => point[metric]?.Mean);
        if (metric.BasisName is { } name)
        {
            yield return (name, point => point.Figures[metric].Basis?.Word());
        }
    }
}
