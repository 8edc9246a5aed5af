using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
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
        var groups = withCharts ? Groups(analysis) : [];
        var model = new
        {
            Tail.IosBeyond,
            Groups = groups.Take(MostCharted).ToList(),
            LeftOut = groups.Count - MostCharted,
        };
        return groups.Count == 0 ? null : Section.Of("tails", "Latency tails", model);
    }

    public static IEnumerable<Chart> Charts(CampaignAnalysis analysis) =>
        Groups(analysis).SelectMany(group => group.Charts);

    // The workload that the headline quotes comes first.
    private static List<ChartGroup> Groups(CampaignAnalysis analysis)
    {
        var families = Family.Of(analysis);
        var lone = families.FindAll(family => family.Varied.Count == 0).ConvertAll(family => family.Focus);
        var swept = families.Where(family => family.Varied.Count > 0).Select(Compared);
        var alone = analysis
            .Points.Where(point =>
                point.Point.Kind == PointKind.EachNode || (point.Point.Kind == PointKind.Solo && families.Count == 0)
            )
            .GroupBy(point => (point.Point.NumaProfile, point.Point.Workload))
            .Select(points =>
                (
                    Title: Labels.Join(Labels.Of(points.Key.Workload), points.Key.NumaProfile, "one drive at a time"),
                    Lines: points.Select(point => new Series(Labels.Placement(point.Point), [point])).ToList()
                )
            );
        return
        [
            .. swept
                .Append(
                    (
                        Title: lone is [var only] ? Labels.Of(only.Point) : "Workloads of one point",
                        Lines: Family.Apart(lone)
                    )
                )
                .Concat(alone)
                .OrderByDescending(group =>
                    group.Lines.Exists(line => line.Points.Any(point => ReferenceEquals(point, analysis.Lead)))
                )
                .Select(group => new ChartGroup(group.Title, [.. Charts(analysis, group.Title, group.Lines)]))
                .Where(group => group.Charts.Count > 0),
        ];
    }

    // Where the points outnumber the colours, the lines of a scaling sweep are compared at one count.
    private static (string Title, List<Series> Lines) Compared(Family family)
    {
        var held = family.Points.Count > Palette.Series.Count && family.Varied.Count > 1 && family.Along == Axis.Count;
        List<PointSummary> points =
        [
            .. family.Points.Where(point => !held || point.DriveCount == family.Focus.DriveCount),
        ];
        return (family.Subject(points), Family.Split(points, family.Others(held ? Axis.Count : null)));
    }

    private static IEnumerable<Chart> Charts(CampaignAnalysis analysis, string title, List<Series> lines)
    {
        var points = lines.SelectMany(line => line.Points, (line, point) => (line.Label, Point: point)).ToList();
        var charts = TailChart.Of(
            title,
            "point",
            points.ConvertAll(item => new TailLine(item.Label, item.Point.LatencyMs, item.Point.Point))
        );
        if (Fullest(points.Select(item => item.Point), analysis.Lead) is { Point: var fullest, Drives: var drives })
        {
            var each = drives.Select(drive => new TailLine(Labels.Short(drive.Target), drive.LatencyMs, fullest));
            charts = charts.Concat(TailChart.Of(Labels.Of(fullest), Labels.Noun(fullest), [.. each]));
        }

        return charts.Select(chart => chart with { Synthetic = analysis.Record.IsSynthetic });
    }

    private static PointSummary? Fullest(IEnumerable<PointSummary> points, PointSummary? lead) =>
        points
            .Where(point => point.DriveCount > 1 && point.Drives.Any(drive => drive.LatencyMs is not null))
            .MaxBy(point => (ReferenceEquals(point, lead), point.DriveCount, point.Iops?.Mean));
}
