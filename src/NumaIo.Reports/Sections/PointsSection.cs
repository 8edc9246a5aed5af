using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;
using NumaIo.Reports.Points;

namespace NumaIo.Reports.Sections;

/// <summary>One table of all points, with a filter for each thing that varied, and each point in full.</summary>
internal static class PointsSection
{
    /// <summary>Keeps the file small enough to mail. It is enough for every count from 1 to 24 drives, in 30 sweeps.</summary>
    private const int MostDriveRows = 9000;

    private sealed record Filter(string Heading, int Column, IReadOnlyList<string> Values);

    public static Section? Of(
        CampaignAnalysis analysis,
        PointLayout layout,
        ChartSet charts,
        int mostDriveRows = MostDriveRows
    )
    {
        if (layout.Points.Count == 0)
        {
            return null;
        }

        var naming = layout.Columns<PointSummary>(point => point.Point).ToList();
        var table = Table.Of(layout.Points, [.. naming, .. Figures(layout.Points)]);
        var inFull = InFull(analysis, mostDriveRows);
        var index = ChartIndex.Of(analysis, charts);
        return Section.Of(
            "points",
            "Points",
            new
            {
                Workloads = layout.Workloads.Select(workload => new { workload.Name, workload.Text }).ToList(),
                Count = Display.Count(layout.Points.Count, "point"),
                Filters = Filters(table, [.. naming.Skip(1).Select(column => column.Heading)]).ToList(),
                Table = table,
                Details = layout
                    .Points.Select(point =>
                        PointDetail.Of(
                            analysis,
                            layout,
                            point,
                            index.Showing(point.Point),
                            inFull.Contains(point.Point.Id)
                        )
                    )
                    .ToList(),
            }
        );
    }

    /// <summary>The points that the summary quotes come first, and then those with the most drives.</summary>
    private static HashSet<string> InFull(CampaignAnalysis analysis, int rowsLeft)
    {
        var quoted = analysis
            .Findings.Select(finding => FindingLinks.PointOf(analysis, finding))
            .Append(analysis.Lead)
            .Select(point => point?.Point.Id)
            .ToHashSet();
        var ids = new HashSet<string>();
        foreach (var point in analysis.Points.OrderByDescending(one => (quoted.Contains(one.Point.Id), one.DriveCount)))
        {
            var rows = point.DriveCount * (1 + point.Streams.Count);
            if (rows <= rowsLeft)
            {
                rowsLeft -= rows;
                ids.Add(point.Point.Id);
            }
        }

        return ids;
    }

    private static IEnumerable<Filter> Filters(Table table, HashSet<string> headings) =>
        table
            .Headings.Select(
                (heading, column) =>
                    new Filter(
                        heading.Text,
                        column,
                        [
                            .. table
                                .Rows.Select(row => row[column])
                                .OrderBy(cell => cell.Value)
                                .Select(cell => cell.Text)
                                .Distinct(),
                        ]
                    )
            )
            .Where(filter => headings.Contains(filter.Heading) && filter.Values.Count > 1);

    // A drive that never ran with others would be "100% efficient" against itself.
    private static IEnumerable<(string, Func<PointSummary, Cell>)> Scaling(IReadOnlyList<PointSummary> points)
    {
        var scaled = points.Where(point => point.DriveCount > 1).Select(point => point.Point.Series()).ToHashSet();
        bool Scales(PointSummary point) => !point.SharesOneDevice && scaled.Contains(point.Point.Series());
        return scaled.Count == 0
            ? []
            :
            [
                ($"IOPS per {Labels.Noun(points[0].Point)}", point => Cell.Number(point.IopsPerDrive)),
                ("Efficiency", point => Cell.Percent(Scales(point) ? point.ScalingEfficiency * 100 : null)),
            ];
    }

    private static IEnumerable<(string, Func<PointSummary, Cell>)> Figures(IReadOnlyList<PointSummary> points) =>
        [
            ("IOPS", point => Cell.Number(point.Iops?.Mean)),
            ("95% interval", point => Cell.Interval(point.Iops)),
            .. Scaling(points),
            ("Pace", point => PointTables.Pace(point)),
            .. Table.Columns<PointSummary>(MetricTable.AfterIops, (point, metric) => point[metric]),
            ("p99.99 ms", point => Cell.Number(point.LatencyMs?.All?.P9999, 3)),
            ("Max ms", point => Cell.Number(point.LatencyMs?.All?.Max, 3)),
            ("Pinned kernel", point => Cell.Percent(point.PinnedKernelPercent, 1)),
            ("Pinned user", point => Cell.Percent(point.PinnedUserPercent, 1)),
            ("Machine kernel", point => Cell.Percent(point.MachineKernelPercent, 1)),
            .. Table.Columns<PointSummary>(MetricTable.CpuCosts, (point, metric) => point[metric]),
            ("Least consistency", point => Cell.Percent(point.ConsistencyPercent, 1)),
            ("Longest stall, s", point => Cell.Number(point.LongestStallSeconds, 1)),
            ("Runs", point => Cell.Number(point.Runs.Count)),
            ("Failed", point => Cell.Number(point.FailedRuns.Count > 0 ? point.FailedRuns.Count : null)),
        ];
}
