using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>The campaign's own points. Repeats are the outer loop, so that drift does not look like scaling.</summary>
internal static class SweepSource
{
    public static IEnumerable<MeasureWork> Runs(Situation situation)
    {
        var campaign = situation.Campaign;
        if (campaign.Soak is not null)
        {
            return SoakSource.Runs(situation);
        }

        var done = situation
            .Settled<RunStep>()
            .Where(run => run.Purpose == RunPurpose.Campaign)
            .Select(run => (run.Point.Id, run.Repeat))
            .ToHashSet();
        return from repeat in Enumerable.Range(1, campaign.Repeats)
            from point in situation.Plan.Points
            where campaign.Tuning is null
            where !done.Contains((point.Id, repeat))
            select new MeasureWork(point, repeat) { Seconds = campaign.TimingOf(point.Workload).Seconds };
    }
}
