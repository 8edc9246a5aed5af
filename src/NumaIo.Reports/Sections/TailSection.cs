using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>For each workload, the latency tails of its points, and of each drive at the point with the most drives.</summary>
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
                    Points = PointTable(points),
                    DrivesTitle = Fullest(points) is { } fullest ? Labels.Of(fullest.Point) : null,
                    Drives = DriveTable(Fullest(points)),
                }
        );
        return workloads.Count == 0
            ? null
            : Section.Of(
                "tails",
                "Latency tails",
                new
                {
                    Tail.IosBeyond,
                    Groups = groups.ToList(),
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

    private static Table PointTable(List<PointSummary> points)
    {
        var depths = points.DistinctBy(point => point.Point.Workload.QueueDepth).Count();
        return Figures(
            points,
            point => point.LatencyMs,
            ("Profile", point => point.Point.NumaProfile),
            ("Placement", point => Labels.Placement(point.Point)),
            ("Depth", point => Cell.Number(depths > 1 ? point.Point.Workload.QueueDepth : null)),
            (Labels.CountHeading(points[0].Point), point => Cell.Number(point.DriveCount))
        );
    }

    private static Table? DriveTable(PointSummary? point) =>
        point is null
            ? null
            : Figures(
                point.Drives,
                drive => drive.LatencyMs,
                (Labels.CountHeading(point.Point).TrimEnd('s'), drive => drive.Target.Key)
            );

    private static Table Figures<T>(
        IEnumerable<T> items,
        Func<T, Latencies?> latencies,
        params (string Heading, Func<T, Cell> Cell)[] names
    )
    {
        var rows = items.SelectMany(item =>
            Directions(latencies(item)).Select(direction => new Row<T>(item, direction, latencies(item)!))
        );
        (string, Func<Row<T>, Cell>) Column(string heading, Func<Row<T>, Cell> cell) => (heading, cell);
        return Table.Of(
            rows,
            [
                .. names.Select(name => Column(name.Heading, row => name.Cell(row.Item))),
                ("Direction", row => row.Direction.Word()),
                ("I/Os", row => Cell.Number(row.Tail.Count)),
                ("Mean ms", row => Cell.Number(row.Tail.Mean, 3)),
                .. Tail.Percentiles.Select(rank =>
                    Column($"{Tail.Label(rank)} ms", row => Cell.Number(row.Tail.At(rank), 3))
                ),
                ("Max ms", row => Cell.Number(row.Tail.Max, 3)),
                ("Basis", row => row.Latencies.Basis.Word().Replace('-', ' ')),
            ]
        );
    }

    // When all I/O went one way, the row for both would repeat that one.
    private static IEnumerable<IoDirection> Directions(Latencies? latencies) =>
        Enum.GetValues<IoDirection>()
            .Where(direction => latencies?[direction] is not null)
            .Where(direction =>
                direction != IoDirection.All || (latencies!.Read ?? latencies.Write)?.Count != latencies.All!.Count
            );

    private sealed record Row<T>(T Item, IoDirection Direction, Latencies Latencies)
    {
        public Tail Tail => Latencies[Direction]!;
    }
}
