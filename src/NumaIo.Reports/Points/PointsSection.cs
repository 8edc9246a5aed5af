using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Points;

/// <summary>One table of all points, with a filter for each thing that varied, and each point in full.</summary>
internal static class PointsSection
{
    /// <summary>Keeps the file small enough to mail. It is enough for every count from 1 to 24 drives, in 30 sweeps.</summary>
    private const int MostDriveRows = 9000;

    private sealed record Filter(string Heading, int Column, IReadOnlyList<string> Values);

    public static Section? Of(CampaignAnalysis analysis, PointLayout layout, int mostDriveRows = MostDriveRows)
    {
        if (layout.Points.Count == 0)
        {
            return null;
        }

        var naming = layout.Columns<PointSummary>(point => point.Point).ToList();
        var table = Table.Of(layout.Points, [.. naming, .. Figures(Labels.Noun(layout.Points[0].Point))]);
        var inFull = InFull(analysis, mostDriveRows);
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
                    .Points.Select(point => PointDetail.Of(analysis, layout, point, inFull.Contains(point.Point.Id)))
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

    private static IEnumerable<(string, Func<PointSummary, Cell>)> Figures(string noun) =>
        [
            ("IOPS", point => Cell.Number(point.Iops?.Mean)),
            ("95% interval", point => Cell.Interval(point.Iops)),
            ($"IOPS per {noun}", point => Cell.Number(point.IopsPerDrive)),
            ("Efficiency", point => Cell.Percent(point.SharesOneDevice ? null : point.ScalingEfficiency * 100)),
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
