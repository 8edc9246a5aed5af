using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Searching;

/// <summary>What one search does next: a run of a setting, or a decision.</summary>
internal sealed record Move(Setting? Measure, SearchStep? Decision = null);

/// <summary>The committed steps of one search, and from them its next move.</summary>
/// <param name="space">With only the threads that fit the machine.</param>
internal sealed class SearchHistory(string id, TuningSettings space, int repeats, IReadOnlyList<Step> steps)
{
    private const int MostFailures = 6;
    private const int MostRejections = 3;

    // Fresh runs overturn the choice only when they fall this many standard errors short.
    private const double RejectErrors = 2;

    // However noisy the runs are, a larger shortfall is never called a confirmation.
    private const double MostShortfall = 0.08;

    public IReadOnlyList<RunStep> Runs { get; } = [.. steps.OfType<RunStep>()];

    public bool HasEnded => Decisions.Any(decision => decision.Ends());

    private IEnumerable<SearchDecision> Decisions => steps.OfType<SearchStep>().Select(step => step.Decision);

    private List<Setting> Rejected =>
        [.. Decisions.Where(decision => decision.Action == SearchAction.Reject).Select(decision => decision.Setting!)];

    /// <param name="mostRuns">For the whole search, those that it has made included.</param>
    public Move Next(int mostRuns)
    {
        var failed = Runs.Where(run => !run.Counts).ToList();
        if (failed.Count >= MostFailures)
        {
            return GiveUp(failed);
        }

        var samples = new Samples(Runs);
        if (Decisions.LastOrDefault() is { Action: SearchAction.Choose } choice)
        {
            return Confirm(choice, samples, mostRuns - Runs.Count);
        }

        var search = new Search(space, samples, Rejected);
        var wanted = search.Next();
        if (wanted is not null && Runs.Count + repeats < mostRuns)
        {
            return new(wanted);
        }

        if (search is { Peak: { } peak } && search.Winner() is { } winner)
        {
            var share = Display.Percent(100 * samples.Iops(winner) / peak.Iops);
            return Decide(
                new(SearchAction.Choose, winner)
                {
                    PeakIops = peak.Iops,
                    Plateau = peak.Plateau,
                    NoisePercent = 100 * samples.Noise,
                    Edge = new(space.Threads[^1], space.QueueDepths[^1]),
                    OutOfTime = wanted is not null,
                },
                $"{winner} is the cheapest setting seen to reach the target, with {share} of the peak of {Display.Brief(peak.Iops)} IOPS."
            );
        }

        if (failed.Count > 0 && !samples.Tried.Any())
        {
            return GiveUp(failed);
        }

        return Decide(
            new(SearchAction.Stop, Setting: null) { OutOfTime = wanted is not null },
            space.MaxP99Ms is { } limit
                ? $"No setting was seen to keep p99 latency within {Display.Brief(limit)} ms."
                : "No setting is left to choose."
        );
    }

    // The runs that picked the winner flatter it, so only those after the choice judge it.
    private Move Confirm(SearchDecision choice, Samples samples, int runsLeft)
    {
        var winner = choice.Setting!;
        var fresh = steps
            .Reverse()
            .TakeWhile(step => step is not SearchStep)
            .OfType<RunStep>()
            .Where(run => run.Counts)
            .ToList();
        if (fresh.Count < repeats)
        {
            return runsLeft > 0
                ? new(winner)
                : Decide(
                    choice with
                    {
                        Action = SearchAction.Stop,
                        OutOfTime = true,
                    },
                    $"No time was left to confirm {winner}."
                );
        }

        var share = fresh.Average(run => run.Iops()) / choice.PeakIops;
        var p99 = fresh.Average(run => run.Figure(MetricTable.P99));
        var seen =
            $"{Display.Count(fresh.Count, "fresh run")} of {winner} gave {Display.Percent(100 * share)} of the peak";
        var error = samples.Error(fresh.Count, choice.Plateau.Sum(samples.Count));
        var least = (space.TargetPercent / 100) - Math.Min(RejectErrors * error, MostShortfall);
        var tooSlow = p99 > space.MaxP99Ms;
        if (!tooSlow && share >= least)
        {
            return Decide(choice with { Action = SearchAction.Confirm }, seen + ".");
        }

        // If the leader falls short of its own peak, the drives have drifted, and no other setting would do better.
        var goesOn = Rejected.Count < MostRejections && runsLeft >= repeats && (tooSlow || winner != choice.Plateau[0]);
        return Decide(
            choice with
            {
                Action = goesOn ? SearchAction.Reject : SearchAction.Stop,
            },
            tooSlow
                ? $"{seen}, but their p99 latency of {Display.Brief(p99)} ms is over the limit."
                : $"{seen}, which misses the target."
        );
    }

    private Move GiveUp(List<RunStep> failed)
    {
        var reason = $"The search was given up after {Display.Count(failed.Count, "failed run")}.";
        return new(null, Step(new(SearchAction.Stop, Setting: null), reason) with { Failure = reason });
    }

    private Move Decide(SearchDecision decision, string reason) => new(null, Step(decision, reason));

    private SearchStep Step(SearchDecision decision, string reason) =>
        new()
        {
            Subject = id,
            Reason = reason,
            Decision = decision,
        };
}
