using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>Which CPUs drove each drive. Smaller drive counts use a prefix of the same allotment, so each is listed once.</summary>
internal static class PinningSection
{
    public static Section? Of(CampaignAnalysis analysis)
    {
        var layouts = analysis.Points
            .OrderByDescending(point => point.DriveCount)
            .GroupBy(point => (point.Point.NumaProfile, point.Point.Placement, point.Point.Workload.Known.Threads))
            .Where(points => points.Any(point => point.Point.Drives.Any(drive => drive.Cpus.Count > 0)))
            .Select(points => new
            {
                Title = Labels.Join(points.Key.NumaProfile, points.Key.Placement.Word(), points.Key.Threads is { } threads ? $"{Display.Count(threads, "thread")} each" : null),
                Table = Allotment(points),
            })
            .ToList();
        return layouts.Count == 0 ? null : Section.Of("pinning", "Pinning", new { Layouts = layouts });
    }

    private static Table Allotment(IEnumerable<PointSummary> points) => Table.Of(
        points.SelectMany(point => point.Point.Drives.Select(drive => (Drive: drive, Cpus: CpuId.Describe(drive.Cpus), point.Machine)))
            .DistinctBy(row => (row.Drive.Target.Key, row.Cpus)),
        ("Target", row => row.Drive.Target.Key),
        ("Attached to", row => row.Drive.Target.Node is { } node ? $"node {node}" : "unknown"),
        ("CPUs (group:index)", row => row.Cpus),
        ("Runs on", row => NodesOf(row.Drive, row.Machine)),
        ("Locality", row => row.Drive.Locality.Word().Replace('-', ' ')));

    private static string? NodesOf(PlacedTarget drive, Machine? machine) =>
        Display.Ranges((machine?.Cpus ?? []).Where(cpu => drive.Cpus.Contains(cpu.Id)).Select(cpu => cpu.Node)) is { Length: > 0 } nodes ? $"node {nodes}" : null;
}
