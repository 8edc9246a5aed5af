using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

internal static class PointsSection
{
    public static Section? Of(CampaignAnalysis analysis)
    {
        var lead = analysis.Lead?.Point.Workload;
        var workloads = analysis
            .Sweeps.SelectMany(sweep => sweep.Points)
            .Concat(analysis.Points.Where(point => point.Point.Kind != PointKind.Sweep))
            .GroupBy(point => point.Point.Workload)
            .OrderByDescending(points => points.Key == lead)
            .Select(points => new
            {
                Title = Labels.Of(points.Key),
                Table = Figures([.. points], !points.Any(point => point.SharesOneDevice)),
            })
            .ToList();
        return workloads.Count == 0 ? null : Section.Of("points", "Figures", new { Workloads = workloads });
    }

    private static Table Figures(List<PointSummary> points, bool efficiency) =>
        Table.Of(
            points,
            [
                ("Profile", point => point.Point.NumaProfile),
                ("Placement", point => Labels.Placement(point.Point)),
                (Labels.CountHeading(points[0].Point), point => Cell.Number(point.DriveCount)),
                ("Runs", point => Cell.Number(point.Runs.Count)),
                ("Failed", point => Cell.Number(point.FailedRuns.Count > 0 ? point.FailedRuns.Count : null)),
                ("IOPS", point => Cell.Number(point.Iops?.Mean)),
                ("95% interval", point => Cell.Interval(point.Iops)),
                ($"IOPS per {Labels.Noun(points[0].Point)}", point => Cell.Number(point.IopsPerDrive)),
                ("Efficiency", point => Cell.Percent(efficiency ? point.ScalingEfficiency * 100 : null)),
                .. Table.Columns<PointSummary>(MetricTable.AfterIops, (point, metric) => point[metric]),
                ("Pinned kernel", point => Cell.Percent(point.PinnedKernelPercent, 1)),
                ("Pinned user", point => Cell.Percent(point.PinnedUserPercent, 1)),
                ("Machine kernel", point => Cell.Percent(point.MachineKernelPercent, 1)),
                .. Table.Columns<PointSummary>(MetricTable.CpuCosts, (point, metric) => point[metric]),
                ("Least consistency", point => Cell.Percent(point.ConsistencyPercent, 1)),
                ("Longest stall, s", point => Cell.Number(point.LongestStallSeconds, 1)),
            ]
        );
}
