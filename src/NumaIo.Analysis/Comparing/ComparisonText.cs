using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Comparing;

/// <summary>A comparison's answer and its caveats, in words.</summary>
internal static class ComparisonText
{
    public static string Summary(Comparison comparison)
    {
        var gated = comparison
            .Points.SelectMany(point =>
                point.Changes.Select(change => (Name: $"{change.Metric.Label} at {point.New.Point.Id}", Change: change))
            )
            .Concat(comparison.Scores.Select(score => (Name: score.Id, score.Change)))
            .Where(item => item.Change.Gated)
            .ToList();
        string? Sentence(ChangeOutcome outcome, string verb)
        {
            var all = gated.FindAll(item => item.Change.Outcome == outcome);
            if (all.Count == 0)
            {
                return null;
            }

            var most = all.MaxBy(item => Math.Abs(item.Change.Loss));
            var size = most.Change.Percent is { } percent ? $" ({Change.WithSign(percent)}%)" : "";
            return $"{all.Count} of {Display.Count(gated.Count, "gated figure")} {verb}{(all.Count > 1 ? ", most of all" : ":")} {most.Name}{size}.";
        }

        var tolerance = Display.Brief(comparison.Limits.TolerancePercent) + "%";
        var unknown = gated.Count(item => item.Change is { PValue: null, MuchWorse: false });
        var blind = comparison.BlindGates.Except(comparison.Unjudged.Select(gate => gate.Metric)).ToList();
        var limited = comparison.Points.Count(point => point.HostLimit is not null);
        string?[] sentences =
        [
            .. comparison
                .Missing.GroupBy(missing => missing.Kind)
                .Select(kind =>
                    $"{Display.Count(kind.Count(), kind.Key.Word())} went missing{(kind.Count() > 1 ? ", first of all" : ":")} {kind.First().Id}."
                ),
            Sentence(ChangeOutcome.Regression, $"got worse by more than {tolerance} and more than noise"),
            Sentence(
                ChangeOutcome.Inconclusive,
                $"got worse by more than {tolerance}, but there are too few repeats to rule out noise"
            ),
            comparison.Verdict == ComparisonVerdict.Pass
                ? $"No gated figure got worse by more than {tolerance}."
                : null,
            UngatedTails(comparison) is [_, ..] tails
                ? $"A tail that is not gated got much worse: {Describe(WorseTail.Gravest(tails))}."
                : null,
            Sentence(ChangeOutcome.Worse, "got worse within the tolerance"),
            Sentence(ChangeOutcome.Better, "got better by more than noise"),
            blind.Count == 0
                ? null
                : $"The folders have no {string.Join(" or ", blind.Select(metric => metric.Label))} figure in common to judge.",
            NotJudged(comparison),
            unknown == 0
                ? null
                : $"Noise is unknown for {(unknown == gated.Count ? "these figures" : $"{unknown} of them")}, since that needs repeats on both sides.",
            limited == 0
                ? null
                : $"At {Display.Count(limited, "tied point")} the host was the limit, so a change in the drives would not have shown there.",
        ];
        return string.Join(' ', sentences.OfType<string>());
    }

    public static IEnumerable<string> Warnings(
        Comparison comparison,
        CampaignAnalysis before,
        CampaignAnalysis after,
        bool acrossProfiles
    )
    {
        if (UngatedTails(comparison) is [_, ..] tails)
        {
            var gravest = WorseTail.Gravest(tails);
            var points = Display.Count(tails.DistinctBy(tail => tail.Point).Count(), "point");
            var gates = comparison.Limits.Gates.Append(gravest.Change.Metric).Select(metric => metric.Gate);
            yield return $"The latency tail got much worse at {points}: {Describe(gravest)}. To fail on that, use --gate {string.Join(',', gates)}.";
        }

        foreach (var (side, analysis) in new[] { ("base", before), ("new", after) })
        {
            // A stall moves every figure of its run, and one of the host says nothing of the drives.
            foreach (var stall in analysis.Findings.Where(finding => finding.Id == StallRule.Id))
            {
                yield return $"The {side} folder has a stall in its figures. {stall.Summary} {stall.Cause}";
            }
        }

        if (comparison.Points.FirstOrDefault(point => point.P99Shortfall is not null) is { } thin)
        {
            yield return $"The p99 gate rests on too few I/Os, as at {thin.New.Point.Id}. {thin.P99Shortfall}";
        }

        if (acrossProfiles)
        {
            yield return $"The NUMA profile is {PointMatching.Profiles(before)[0] ?? "unknown"} in the base folder and {PointMatching.Profiles(after)[0] ?? "unknown"} in the new one. "
                + "Points are matched without it, so any change may be the profile's.";
        }

        if (
            comparison.Points.FirstOrDefault(point => !point.Base.Point.HasSameIdButForProfile(point.New.Point)) is
            { } loose
        )
        {
            yield return $"Some points have different ids and are matched by what they measure, such as {loose.Base.Point.Id} with {loose.New.Point.Id}.";
        }

        var stillThere = after.Points.SelectMany(Keys).ToHashSet();
        if (
            comparison.Points.FirstOrDefault(point =>
                Keys(point.Base).Except(Keys(point.New)).Any(stillThere.Contains)
            ) is
            { } crossed
        )
        {
            yield return $"The drives are in another order, so some points compare different ones: {crossed.New.Point.Id} has {string.Join(", ", Keys(crossed.Base))} "
                + $"in the base folder and {string.Join(", ", Keys(crossed.New))} in the new one.";
        }

        if (
            comparison.Points.Count == 0
            && before.Points.Count > 0
            && after.Points.Any(point => point.Iops is not null)
        )
        {
            yield return "No point is in both folders. Points match when their workload values, placement and drive count are the same.";
        }

        var engines = comparison
            .Points.Select(point =>
                (
                    Base: before.Record.BootOf(point.Base.Runs[0])?.Engine,
                    New: after.Record.BootOf(point.New.Runs[0])?.Engine
                )
            )
            .ToList();
        if (
            engines.Find(pair =>
                EngineVersions.HasNewLoop(pair.Base) == !EngineVersions.HasNewLoop(pair.New)
                && EngineVersions.HasNewLoop(pair.Base) is not null
            ) is
            ({ } one, { } other)
        )
        {
            yield return $"One side used {EngineVersions.Describe(one)} and the other {EngineVersions.Describe(other)}. DiskSpd changed its I/O loop between 2.1 and 2.2, "
                + "which moves results at queue depths above 1. Measure both with one version.";
        }

        var across = engines.Find(pair =>
            (EngineVersions.HasNewPlacement(pair.Base) ^ EngineVersions.HasNewPlacement(pair.New)) == true
        );
        if (across is ({ } first, { } second))
        {
            yield return $"One side used {EngineVersions.Describe(first)} and the other {EngineVersions.Describe(second)}. DiskSpd 2.3 changed the order of cores "
                + "and where buffers lie, which can move results. Measure both with one version.";
        }

        if (engines.Exists(pair => pair is ({ } a, { } b) && a.Kind != b.Kind))
        {
            yield return "One side used DiskSpd and the other fio, so any change may be the engine's.";
        }

        foreach (var (side, record) in new[] { ("base", before.Record), ("new", after.Record) })
        {
            string?[] states =
            [
                record.State == CampaignState.Complete ? null : $"is {record.State.Word()} and not finished",
                record.Damaged.Count == 0
                    ? null
                    : $"has {Display.Count(record.Damaged.Count, "damaged file")}, left out",
                record.FailedRuns.Count() is > 0 and var failed
                    ? $"has {Display.Count(failed, "failed run")}, left out"
                    : null,
                record.IsSynthetic ? "describes a synthetic machine" : null,
            ];
            foreach (var state in states.OfType<string>())
            {
                yield return $"The {side} folder {state}.";
            }
        }
    }

    // Where a gate has caught one of a point's tails, the others add nothing.
    private static List<WorseTail> UngatedTails(Comparison comparison) =>
        [
            .. comparison
                .Points.Where(point => !point.WorseTails.Any(tail => tail.Change.Gated))
                .SelectMany(point => point.WorseTails),
        ];

    private static string Describe(WorseTail tail) =>
        $"{tail.Change.Metric.Label} at {tail.Point} went from {Display.Brief(tail.Change.Base)} ms to {Display.Brief(tail.Change.New)} ms";

    private static string? NotJudged(Comparison comparison) =>
        comparison.Unjudged.ToList() switch
        {
            [] => null,
            [var only] => $"A gate could not be judged at {only.Point}. {only.Reason}",
            var all =>
                $"{all.Count} gated figures could not be judged, first of all at {all[0].Point}. {all[0].Reason}",
        };

    private static IEnumerable<string> Keys(PointSummary point) => point.Drives.Select(drive => drive.Target.Key);
}
