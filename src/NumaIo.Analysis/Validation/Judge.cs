using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Validation;

/// <summary>Sets the mean of one trial against its limit, and decides whether that says anything about the drive.</summary>
internal static class Judge
{
    // Ratings are cautious, so beating one by a little is normal. A p99 rating is a promise that drives beat by far.
    private const double FarAbove = 1.25;
    private const double FarBelowLatency = 0.5;

    public static Verdict Of(Trial trial, IReadOnlyList<Finding> findings)
    {
        var (goal, point) = (trial.Goal, trial.Point);
        var verdict = new Verdict(trial.Drive, goal.Metric.Word(), VerdictResult.Inconclusive, "")
        {
            Goal = goal,
            Scope = trial.Scope,
            NumaProfile = trial.NumaProfile,
            Workload = trial.Workload?.Name ?? goal.Rating?.Describe(),
            Threads = trial.Workload?.Threads,
            QueueDepth = trial.Workload?.QueueDepth,
            Point = point?.Point.Id,
        };
        var figure = point is null
            ? default
            : goal.Metric.Figure(point, point.Drives.FirstOrDefault(drive => drive.Target.Key == trial.Drive));
        if (point is null || goal.Figure.InThisUnit(figure.Mean) is not { } mean)
        {
            return verdict with { Message = $"Not measured: {WhyNot(trial)}." };
        }

        var margin = goal.Figure.InThisUnit(figure.Margin);
        var farAbove = IsFarAbove(goal, mean);
        var (result, remark) = Decide(trial, point, findings, goal.IsMetBy(mean), farAbove);
        var interval = margin is null
            ? ""
            : $" (95%: {goal.Figure.Show(Math.Max(0, mean - margin.Value))} to {goal.Figure.Show(mean + margin)})";
        var close =
            margin is { } half && goal.IsMetBy(mean - half) != goal.IsMetBy(mean + half)
                ? "The interval includes the limit, so add repeats."
                : null;
        string?[] sentences = [$"{goal.Figure.Show(mean)}{interval} against {goal.Describe()}.", remark, close];
        return verdict with
        {
            Result = result,
            Measured = mean,
            Margin = margin,
            FarAboveRating = farAbove,
            Message = string.Join(' ', sentences.OfType<string>()),
        };
    }

    private static string WhyNot(Trial trial) =>
        trial switch
        {
            { Workload: null } => "the campaign has no such workload",
            { Scope: null } => "no point of the campaign has this drive",
            { Point: null } => "the point has no run",
            { Point.Runs.Count: 0 } => "every run of the point failed",
            _ => $"the runs gave no {trial.Goal.Metric.Label()}",
        };

    private static bool IsFarAbove(Goal goal, double mean) =>
        goal.Rating is not null
        && goal.Metric switch
        {
            Metric.Iops or Metric.Throughput => mean > goal.Figure.Value * FarAbove,
            Metric.MeanLatency => mean < goal.Figure.Value * FarBelowLatency,
            _ => false,
        };

    private static (VerdictResult, string?) Decide(
        Trial trial,
        PointSummary point,
        IReadOnlyList<Finding> findings,
        bool met,
        bool farAbove
    )
    {
        var states = point
            .Runs.SelectMany(run => run.Drives)
            .Where(drive => trial.Drive is null || drive.Key == trial.Drive)
            .Select(drive => drive.State)
            .ToHashSet();
        var unknown = states.Contains(DriveState.Unknown);
        var doubt = Unsteady(point.Point.Workload, states)
            ?? (
                trial.Drive is null ? NoScaling(trial, point)
                : met ? null
                : Excuse(trial.Drive, point, findings)
            );
        return (doubt, met, farAbove, unknown) switch
        {
            (not null, _, _, _) => (VerdictResult.Inconclusive, doubt),
            (_, false, _, _) => (VerdictResult.Fail, null),
            (_, _, true, true) => (
                VerdictResult.Inconclusive,
                "That is far beyond the rating on a drive that was not filled, whose unwritten blocks are read without touching flash."
            ),
            (_, _, true, _) => (VerdictResult.Pass, "That is far beyond the rating, so check the spec."),
            (_, _, _, true) => (VerdictResult.Pass, "Measured as found, without preconditioning."),
            _ => (VerdictResult.Pass, null),
        };
    }

    private static string? Unsteady(Workload workload, HashSet<DriveState> states) =>
        states.Contains(DriveState.NotSteady) ? "Steady state was not reached."
        : workload.Writes && states.Any(state => state != DriveState.Steady)
            ? "Writes are judged only in steady state, which needs preconditioning."
        : null;

    private static string? NoScaling(Trial trial, PointSummary point) =>
        trial.Goal.Metric != Metric.ScalingEfficiency ? null
        : point.DriveCount == 1 ? "One drive says nothing about scaling."
        : point.SharesOneDevice ? "The files share one device, which says nothing about scaling."
        : null;

    private static string? Excuse(string drive, PointSummary point, IReadOnlyList<Finding> findings)
    {
        var limits = findings
            .Where(finding => finding.IsHostLimit && finding.Concerns(point.Point.Id, drive))
            .Select(finding => finding.Id)
            .Distinct()
            .ToList();
        var crowded = DriveAtPoint
            .Of(point)
            .FirstOrDefault(one => one.Key == drive && one.PinnedBusy.Count > 0 && !CpuSaturatedRule.HasRoom(one))
            ?.PinnedBusy;
        return limits.Count > 0 ? $"The host was the limit ({string.Join(", ", limits)})."
            : crowded is not null
                ? $"The host may have been the limit: the drive's CPUs were {Display.Percent(crowded.Average())} busy, and the busiest {Display.Percent(crowded.Max())}."
            : point.Point.Placement != Placement.Local
                ? $"The {point.Point.Placement.Word()} placement is a control, and may have been the limit."
            : null;
    }
}
