using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Rules;

public static class DriveLimitedRule
{
    public const string Id = "drive-limited";

    /// <summary>How far from 1 the efficiency may be. Well above it, the baseline was wrong.</summary>
    private const double Tolerance = 0.1;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var lines = DriveAtPoint.Comparable(analysis);
        var sweeps = analysis
            .Sweeps.Where(sweep => sweep.Points[^1] is { DriveCount: > 1, SharesOneDevice: false })
            .ToList();
        var linear = sweeps.FindAll(sweep =>
            IsLinear(sweep)
            && !analysis.Record.Campaign.Paces(sweep.Workload)
            && HasNoOtherLimit([.. lines[sweep.Points[0].Line]])
        );
        var tops = analysis.Quotable(linear.Select(sweep => sweep.Points[^1]), point => point);
        if (tops.MaxBy(point => (point.DriveCount, point.Iops!.Mean)) is not { } top)
        {
            yield break;
        }

        var points = linear.SelectMany(sweep => sweep.Points).ToList();
        var all = linear.Count == sweeps.Count;
        var efficiency = Suspicion.Of(
            LimitKind.Drives,
            [.. DriveAtPoint.Of(top)],
            points.Min(point => point.ScalingEfficiency),
            reference: 1
        ) with
        {
            MostGain = 1,
        };
        var least = Wording.Share(efficiency.Value);
        var there = all ? "" : " there";
        yield return new Finding(
            Id,
            Severity.Info,
            $"Scaling is linear up to {analysis.Name(top)}, with no sign of a limit in the host{there}.",
            $"The drives are the likely limit at this queue depth, so there is nothing to fix{there}."
        )
        {
            Detail = all
                ? $"Efficiency is never below {least}."
                : $"That holds for {linear.Count} of {sweeps.Count} sweeps, whose efficiency is never below {least}.",
            Suspicion = efficiency,
        }.About(points);
    }

    private static bool IsLinear(Sweep sweep) =>
        sweep.Points.All(point => point.ScalingEfficiency is >= 1 - Tolerance and <= 1 + Tolerance);

    private static bool HasNoOtherLimit(List<DriveAtPoint> line) =>
        line.Exists(drive => drive.Point.DriveCount > 1)
        && line.TrueForAll(CpuSaturatedRule.IsKnownNotFull)
        && !line.Exists(drive => LinkSaturatedRule.IsFull(drive) || drive.LinkShare > ImplausibleRule.MostShare)
        && Flattening.Together(line).Count == 0
        && !SlowDriveRule.In(line).Any()
        && !SlowDriveRule.AnyBehind(line, 1 - Tolerance);
}
