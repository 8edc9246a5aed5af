using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Validation;

/// <summary>Sets the mean of one trial against its limit, and decides whether that says anything about the drive.</summary>
internal static class Judge
{
    public static Verdict Of(Trial trial, IReadOnlyList<Finding> findings)
    {
        var (goal, point) = (trial.Goal, trial.Point);
        var verdict = new Verdict(trial.Drive, goal.Metric.Word, VerdictResult.Inconclusive, "")
        {
            Goal = goal,
            Scope = trial.Scope,
            NumaProfile = trial.NumaProfile,
            Workload = trial.Workload?.Name ?? goal.Rating?.Describe(),
            Threads = trial.Workload?.Threads,
            QueueDepth = trial.Workload?.QueueDepth,
            Values = trial.Workload?.Known,
            Point = point?.Point.Id,
        };
        if (IoCount.Shortfall(goal.Metric, Counts(trial)) is { } shortfall)
        {
            return verdict with { Message = $"Too few I/Os: {shortfall}." };
        }

        var figure = goal.Metric.IsOfServer
            ? point?[goal.Metric]
            : Held(trial)?.Drives.FirstOrDefault(drive => drive.Target.Key == trial.Drive)?[goal.Metric];
        if (point is null || goal.Figure.InThisUnit(figure?.Mean, goal.Metric.Unit) is not { } mean)
        {
            return verdict with { Message = $"Not measured: {NotMeasuredReason(trial)}." };
        }

        var margin = goal.Figure.InThisUnit(figure?.Margin, goal.Metric.Unit);
        if (trial.Paced && goal.Rating is { Rate: null })
        {
            return verdict with
            {
                Measured = mean,
                Margin = margin,
                Message =
                    $"Not judged: a rate limit or think time paced the run, which gave {goal.Figure.Show(mean)}. The rating of {goal.Figure.Show(goal.Figure.Value)} is for an unpaced load.",
            };
        }

        var farAbove = IsFarAbove(goal, mean);
        var (result, remark) = Decide(trial, point, findings, goal.IsMetBy(mean), farAbove);
        var interval = margin is null
            ? ""
            : $" (95%: {Display.Range(goal.Figure.Show(Math.Max(0, mean - margin.Value)), goal.Figure.Show(mean + margin))})";
        var close =
            margin is { } half && goal.IsMetBy(mean - half) != goal.IsMetBy(mean + half)
                ? "The interval includes the limit, so add repeats."
                : null;
        string?[] sentences =
        [
            $"{goal.Figure.Show(mean)}{interval}{Basis(trial)} against {goal.Describe()}.",
            remark,
            close,
        ];
        return verdict with
        {
            Result = result,
            Measured = mean,
            Margin = margin,
            FarAboveRating = farAbove,
            Remark = (remark ?? close) is null ? null : Display.Sentences(remark, close),
            Message = string.Join(' ', sentences.OfType<string>()),
        };
    }

    // The figure is one stream's, but the state of the drive and of the host are the whole point's.
    private static PointSummary? Held(Trial trial) =>
        trial.Goal.Stream is { } name
            ? trial.Point?.Streams.FirstOrDefault(stream =>
                name.Equals(stream.Stream, StringComparison.OrdinalIgnoreCase)
            )
            : trial.Point;

    private static IEnumerable<IoCount?> Counts(Trial trial)
    {
        if (Held(trial) is not { } point || trial.Goal.Metric is not { IosNeeded: not null } metric)
        {
            return [];
        }

        // By position, since a scratch file's path changes when its folder is moved.
        var position = point.Drives.ToList().FindIndex(drive => drive.Target.Key == trial.Drive);
        return point.Runs.Select(run => IoCount.OfDrive(metric, run, position));
    }

    private static string Basis(Trial trial)
    {
        var metric = trial.Goal.Metric;
        var soak = trial.Point?.Runs is [{ Soak: { } only }] ? only : null;
        var span = soak is null ? "in its worst repeat" : "over the whole soak";
        if (metric == MetricTable.LongestStall)
        {
            return $" ({span}; only a stall that fills a whole second is seen)";
        }

        if (metric.IosNeeded is not null && soak?.Measured.Count > 1)
        {
            return " (this drive's own: an upper bound, from the parts of the soak)";
        }

        return metric.Merge is Merge.Percentile or Merge.Worst ? $" (this drive's own, {span})" : "";
    }

    private static string NotMeasuredReason(Trial trial) =>
        trial switch
        {
            { Absence: { } absence } => absence,
            { Workload: null } => "the campaign has no such workload",
            { Scope: null } => "no point of the campaign has this drive",
            { Point: null } => "the point has no run",
            { Point.Runs.Count: 0 } => "every run of the point failed",
            _ => $"the runs gave no {trial.Goal.Metric.Label}",
        };

    // Ratings are cautious, so beating one by a little is normal.
    private static bool IsFarAbove(Goal goal, double mean)
    {
        var bound = goal.Rating?.Rated.Value * goal.Metric.FarBeyondRating;
        return goal.Metric.HigherIsBetter ? mean > bound : mean < bound;
    }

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
        var reason = InconclusiveReason(trial, point, findings, states, met);
        return (reason, met, farAbove, unknown) switch
        {
            (not null, _, _, _) => (VerdictResult.Inconclusive, reason),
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

    private static string? InconclusiveReason(
        Trial trial,
        PointSummary point,
        IReadOnlyList<Finding> findings,
        HashSet<DriveState> states,
        bool met
    )
    {
        if (states.Contains(DriveState.NotSteady))
        {
            return "Steady state was not reached.";
        }

        if (point.Point.Workload.Writes && states.Any(state => state != DriveState.Steady))
        {
            return "Writes are judged only in steady state, which needs preconditioning.";
        }

        if (!met && trial.Drive is not null)
        {
            var stalls = new StallBlame(point, Held(trial)!, trial.Drive, trial.Goal);
            if (stalls.HostExplains())
            {
                return "All drives stalled together, which points at the host.";
            }

            // Neither a busy CPU nor a rate that the stall itself spoiled excuses a drive that froze alone.
            if (stalls.DriveExplains())
            {
                return null;
            }
        }

        // A drive that misses its limit under less than the stated load would miss it under all of it.
        var missedUnderLess =
            !met && trial.Drive is not null && Pacing.PerStream(point, trial.Drive).All(one => one.AboveRate() is null);
        if (!missedUnderLess && Pacing.OffRateReason(point, trial.Drive) is { } offRate)
        {
            return offRate;
        }

        if (met && EasyConditions.Reason(trial, point, findings) is { } easy)
        {
            return easy;
        }

        if (met && SoakRule.LeftUnseen(findings, point, trial.Drive))
        {
            return "Part of the soak was not measured.";
        }

        if (!met && IsWorstStream(trial))
        {
            return "That is the worst stream's percentile, an upper bound for all together. Require it of one \"stream\".";
        }

        if (trial.Drive is null)
        {
            return trial.Goal.Metric == MetricTable.Scaling ? NoScalingReason(point) : null;
        }

        return met ? null : HostLimitReason(trial.Drive, point, findings);
    }

    private static bool IsWorstStream(Trial trial) =>
        trial is { Goal: { Stream: null, Metric: { IosNeeded: not null } metric }, Point: { } point }
        && point.Drives.Any(drive => drive.LatencyMs?.Basis == PercentileBasis.WorstStream)
        && point.Streams.Count(stream => metric.AppliesTo(stream.Point.Workload.WritePercent)) > 1;

    private static string? NoScalingReason(PointSummary point) =>
        point switch
        {
            { DriveCount: 1 } => "One drive says nothing about scaling.",
            { SharesOneDevice: true } => "The files share one device, which says nothing about scaling.",
            { Point.Workload.Rate: not null } => "Drives that keep to a rate say nothing about scaling.",
            _ => null,
        };

    private static string? HostLimitReason(string drive, PointSummary point, IReadOnlyList<Finding> findings)
    {
        var limits = findings
            .Where(finding => finding.IsHostLimit && finding.Concerns(point.Point.Id, drive))
            .Select(finding => finding.Id)
            .Distinct()
            .ToList();
        if (limits.Count > 0)
        {
            return $"The host was the limit ({string.Join(", ", limits)}).";
        }

        var crowded = DriveAtPoint
            .Of(point)
            .FirstOrDefault(one => one.Key == drive && one.PinnedBusy.Count > 0 && !CpuSaturatedRule.HasRoom(one))
            ?.PinnedBusy;
        if (crowded is not null)
        {
            return $"The host may have been the limit: the drive's CPUs were {Display.Percent(crowded.Average())} busy, and the busiest {Display.Percent(crowded.Max())}.";
        }

        return point.Point.Placement switch
        {
            Placement.Local => null,
            Placement.Unknown =>
                "It is unknown whether the threads ran near the drive, so the host may have been the limit.",
            var placement => $"The {placement.Word()} placement is a control, and may have been the limit.",
        };
    }
}
