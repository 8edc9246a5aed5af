using NumaIo.Model.Points;

namespace NumaIo.Analysis.Figures;

/// <summary>Gives each sweep point its linear ideal, from the one-drive points measured the same way.</summary>
internal static class ScalingEfficiency
{
    public static IReadOnlyList<PointSummary> Apply(IReadOnlyList<PointSummary> points)
    {
        var alone = points
            .Where(point => point.DriveCount == 1 && point.Point.Kind != PointKind.EachNode && point.Iops is not null)
            .ToLookup(point => point.Line);
        return [.. points.Select(point => point.Point.Kind == PointKind.Sweep ? WithIdeal(point, [.. alone[point.Line]]) : point)];
    }

    private static PointSummary WithIdeal(PointSummary point, List<PointSummary> alone)
    {
        var solos = point.Drives.Select(drive => alone.Find(solo => solo.Drives[0].Target.Key == drive.Target.Key)?.Iops?.Mean).ToList();
        if (solos.TrueForAll(solo => solo is not null))
        {
            return point with { IdealIops = solos.Sum(), EfficiencyBasis = EfficiencyBasis.Solo };
        }

        return (solos[0] ?? alone.Find(solo => solo.Point.Kind == PointKind.Sweep)?.Iops?.Mean) is { } first
            ? point with { IdealIops = first * point.DriveCount, EfficiencyBasis = EfficiencyBasis.FirstDrive }
            : point;
    }
}
