using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>Each drive's IOPS at a point where a finding says that some drives are held back and others are not.</summary>
internal static class DriveBars
{
    private const int MostCharts = 2;

    public static IEnumerable<Chart?> Of(CampaignAnalysis analysis, Family family) =>
        analysis
            .FindingsToShow.Select(finding => finding.Suspicion)
            .OfType<Suspicion>()
            .Where(suspicion =>
                suspicion.Limit
                    is LimitKind.SlowDrive
                        or LimitKind.DegradedLink
                        or LimitKind.FullLink
                        or LimitKind.SharedPart
                        or LimitKind.RemotePlacement
            )
            .Where(suspicion => suspicion.Drives.Count < suspicion.Point.DriveCount)
            .Where(suspicion => family.Points.Any(point => point.Point.Id == suspicion.Point.Point.Id))
            .GroupBy(suspicion => suspicion.Point.Point.Id)
            .Take(MostCharts)
            .Select(suspicions => Of([.. suspicions]));

    private static Chart? Of(List<Suspicion> suspicions)
    {
        var point = suspicions[0].Point;
        var named = suspicions.SelectMany(suspicion => suspicion.Drives).ToHashSet();
        var bars =
            from drive in point.Drives
            where drive.Iops is not null
            select new Bar(Labels.Short(drive.Target), drive.Iops!, point.Point)
            {
                Note = named.Contains(drive.Target.Key) ? "Named in a finding" : null,
            };
        return new BarChart($"IOPS of each {Labels.Noun(point.Point)}", "IOPS", [.. bars])
        {
            Topic = Topic.EachDrive,
        }.ToChart(
            Labels.Of(point.Point),
            $"Those that a finding names are orange and bold. {Measure.Whiskers([point])}"
        );
    }
}
