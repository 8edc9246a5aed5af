using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>Each drive's own figures at the highest drive count of every sweep, where a slow one shows.</summary>
internal static class DrivesSection
{
    public static Section? Of(CampaignAnalysis analysis)
    {
        var lead = analysis.Lead?.Point.Id;
        var points = analysis
            .Sweeps.Select(sweep => sweep.Points.LastOrDefault(point => point.Iops is not null))
            .OfType<PointSummary>()
            .Where(point => point.DriveCount > 1)
            .OrderByDescending(point => point.Point.Id == lead)
            .ToList();
        return points.Count == 0
            ? null
            : Section.Of(
                "drives",
                $"Each {Labels.Noun(points[0].Point)}",
                new
                {
                    Points = points.ConvertAll(point => new { Title = Labels.Of(point.Point), Table = Figures(point) }),
                }
            );
    }

    private static Table Figures(PointSummary point) =>
        Table.Of(
            point.Drives.Select((drive, position) => (Drive: drive, Number: position + 1)),
            [
                ("No.", row => Cell.Number(row.Number)),
                (point.Drives[0].Target.Kind == TargetKind.Raw ? "Drive" : "File", row => row.Drive.Target.Key),
                ("Model", row => row.Drive.Target.Model),
                ("Node", row => Cell.Number(row.Drive.Target.Node)),
                ("IOPS", row => Cell.Number(row.Drive.Iops?.Mean)),
                ("95% interval", row => Cell.Interval(row.Drive.Iops)),
                ("Of the mean", row =>
                    Cell.Percent(point.IopsPerDrive > 0 ? row.Drive.Iops?.Mean / point.IopsPerDrive * 100 : null)
                ),
                .. Table.Columns<(DriveSummary Drive, int Number)>(MetricTable.AfterIops, (row, metric) =>
                    row.Drive[metric]
                ),
                ("Consistency", row => Cell.Percent(row.Drive.ConsistencyPercent, 1)),
                ("Longest stall, s", row => Cell.Number(row.Drive.LongestStallSeconds, 1)),
                ("Failed runs", row => Cell.Number(row.Drive.FailedRuns > 0 ? row.Drive.FailedRuns : null)),
            ]
        );
}
