using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>One short traced run for each point.</summary>
public static class TraceSource
{
    private const int MostWarmupSeconds = 5;
    private const int MostSeconds = 10;

    public static (int Warmup, int Duration) Timing(RunTiming full) =>
        (Math.Min(full.WarmupSeconds, MostWarmupSeconds), Math.Min(full.DurationSeconds, MostSeconds));

    public static MeasureWork For(Campaign campaign, Point point)
    {
        var timing = Timing(campaign.TimingOf(point.Workload));
        return new(point, Repeat: 1)
        {
            Purpose = RunPurpose.Trace,
            Timing = timing,
            Seconds = timing.Warmup + timing.Duration,
        };
    }

    internal static IEnumerable<MeasureWork> Runs(Situation situation)
    {
        var forgotten = situation
            .Earlier.OfType<RunStep>()
            .Where(run => situation.RetryRecording && run.TraceFailure is not null);
        var runs = situation.Settled<RunStep>().Except<RunStep>(forgotten, ReferenceEqualityComparer.Instance).ToList();

        // After a recording that failed, the next would fail too.
        var broken = runs.FindLast(run => run.Purpose == RunPurpose.Trace)?.TraceFailure is not null;
        if (situation.Campaign is not { Trace: true, Tuning: null } || broken)
        {
            return [];
        }

        var settled = runs.ToLookup(run => (run.Point.Id, run.Purpose));
        return from point in situation.Plan.Points
            let own = settled[(point.Id, RunPurpose.Campaign)]
            where !settled.Contains((point.Id, RunPurpose.Trace)) && (!own.Any() || own.Any(run => run.Counts))
            select For(situation.Campaign, point);
    }
}
