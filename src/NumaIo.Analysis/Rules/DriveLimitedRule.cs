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
        if (
            linear.Select(sweep => sweep.Points[^1]).MaxBy(point => (point.DriveCount, point.Iops!.Mean)) is not { } top
        )
        {
            yield break;
        }

        var points = linear.SelectMany(sweep => sweep.Points).ToList();
        var all = linear.Count == sweeps.Count;
        var efficiency = new Suspicion(
            LimitKind.Drives,
            top,
            points.Min(point => point.ScalingEfficiency),
            Reference: 1
        );
        yield return new Finding(
            Id,
            Severity.Info,
            all
                ? $"Scaling is linear up to {analysis.Name(top)}, with no sign of a limit in the host."
                : $"Scaling is linear in {linear.Count} of {sweeps.Count} sweeps, as with {analysis.Name(top)}.",
            $"The drives are the likely limit at this queue depth, so there is nothing to fix{(all ? "" : " there")}."
        )
        {
            Detail = $"Efficiency is never below {Wording.Share(efficiency.Value)}{(all ? "" : " in those")}.",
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
        && !SlowDriveRule.In(line).Any();
}
