using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>For each workload, charts of the latency tails of its points, and of each drive at the point with the most drives.</summary>
internal static class TailSection
{
    private const int MostCharted = 12;

    public static Section? Of(CampaignAnalysis analysis, bool withCharts)
    {
        var workloads = Workloads(analysis);
        var groups = workloads.Select(
            (points, position) =>
                new
                {
                    Title = Title(points),
                    Charts = withCharts && position < MostCharted ? Charts(analysis, points).ToList() : [],
                }
        );
        return workloads.Count == 0 || !withCharts
            ? null
            : Section.Of(
                "tails",
                "Latency tails",
                new
                {
                    Tail.IosBeyond,
                    Groups = groups.Where(group => group.Charts.Count > 0).ToList(),
                    LeftOut = withCharts ? workloads.Count - MostCharted : 0,
                }
            );
    }

    public static IEnumerable<Chart> Charts(CampaignAnalysis analysis) =>
        Workloads(analysis).SelectMany(points => Charts(analysis, points));

    // Depths are lines of one chart. The workload that the headline quotes comes first.
    private static List<List<PointSummary>> Workloads(CampaignAnalysis analysis) =>
        [
            .. analysis
                .Sweeps.SelectMany(sweep => sweep.Points)
                .Concat(analysis.Points.Where(point => point.Point.Kind != PointKind.Sweep))
                .Where(point => point.LatencyMs is not null)
                .GroupBy(point => point.Point.Workload with { QueueDepth = 0 })
                .OrderByDescending(points => points.Any(point => point.Point.Id == analysis.Lead?.Point.Id))
                .Select(points => points.OrderBy(point => point.Point.Workload.QueueDepth).ToList()),
        ];

    private static string Title(List<PointSummary> points)
    {
        var depths = points.Select(point => point.Point.Workload.QueueDepth).Distinct().ToList();
        return Labels
            .Of(points[0].Point.Workload)
            .Replace($" at depth {depths[0]}", $" at depth {string.Join(", ", depths)}");
    }

    private static PointSummary? Fullest(List<PointSummary> points) =>
        points
            .Where(point => point.DriveCount > 1 && point.Drives.Any(drive => drive.LatencyMs is not null))
            .MaxBy(point => (point.DriveCount, point.Iops?.Mean));

    private static IEnumerable<Chart> Charts(CampaignAnalysis analysis, List<PointSummary> points)
    {
        var charts = TailChart.Of(
            Title(points),
            "point",
            [.. Names(points).Zip(points.Select(point => point.LatencyMs))]
        );
        if (Fullest(points) is { } fullest)
        {
            var drives = fullest.Drives.Select(drive => (Labels.Short(drive.Target), drive.LatencyMs));
            charts = charts.Concat(TailChart.Of(Labels.Of(fullest.Point), Labels.Noun(fullest.Point), [.. drives]));
        }

        return charts.Select(chart => chart with { Synthetic = analysis.Record.IsSynthetic });
    }

    /// <summary>Each point by what sets it apart from the others.</summary>
    private static IEnumerable<string> Names(List<PointSummary> points)
    {
        Func<Point, string?>[] traits =
        [
            point => point.NumaProfile,
            point => point.Placement.Word(),
            point => $"depth {point.Workload.QueueDepth}",
        ];
        var telling = traits.Where(trait => points.DistinctBy(point => trait(point.Point)).Count() > 1).ToList();
        return points.Select(point =>
            Labels.Join([.. telling.Select(trait => trait(point.Point)), Drives(point.Point)])
        );
    }

    private static string Drives(Point point) =>
        point.Kind switch
        {
            PointKind.Sweep => Display.Count(point.Drives.Count, Labels.Noun(point)),
            PointKind.Solo => $"{Labels.Short(point.Drives[0].Target)} alone",
            _ => Labels.Placement(point),
        };
}
