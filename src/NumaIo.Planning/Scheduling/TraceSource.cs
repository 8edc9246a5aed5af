using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>One short traced run for each point.</summary>
public static class TraceSource
{
    private const int MostWarmupSeconds = 5;
    private const int MostSeconds = 10;

    public static (int Warmup, int Duration) Timing(Campaign campaign) =>
        (Math.Min(campaign.WarmupSeconds, MostWarmupSeconds), Math.Min(campaign.DurationSeconds, MostSeconds));

    public static MeasureWork For(Campaign campaign, Point point)
    {
        var timing = Timing(campaign);
        return new(point, Repeat: 1)
        {
            Purpose = RunPurpose.Trace,
            Timing = timing,
            Seconds = timing.Warmup + timing.Duration,
        };
    }

    /// <summary>Whether the last try gave no trace. The next would give none either, so only a retry tries again.</summary>
    public static bool IsBroken(Situation situation) =>
        situation.Settled<RunStep>().LastOrDefault(run => run.Purpose == RunPurpose.Trace)?.TraceFailure is not null;

    internal static IEnumerable<MeasureWork> Runs(Situation situation)
    {
        if (situation.Campaign is not { Trace: true, Tuning: null } || IsBroken(situation))
        {
            return [];
        }

        var settled = situation.Settled<RunStep>().ToLookup(run => (run.Point.Id, run.Purpose));
        return from point in situation.Plan.Points
            let own = settled[(point.Id, RunPurpose.Campaign)]
            where !settled.Contains((point.Id, RunPurpose.Trace)) && (!own.Any() || own.Any(run => run.Counts))
            select For(situation.Campaign, point);
    }
}
