using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>The order of the work on drives.</summary>
internal static class DriveSchedule
{
    public static IEnumerable<Work> Remaining(Situation situation)
    {
        var stages = Stages(situation);
        if (situation.Campaign.Precondition is not { } settings)
        {
            return stages.SelectMany(runs => runs);
        }

        var fill = new FillSchedule(situation, stages.SelectMany(runs => runs).Select(run => run.Point));
        List<Work> work = [.. fill.Remaining()];
        foreach (var runs in stages)
        {
            var rounds = runs.GroupBy(run => Access.Of(run.Point.Workload)).Select(same => new RoundSchedule(situation, settings, same, fill)).ToList();
            work.AddRange(rounds.SelectMany(schedule => schedule.First()));
            foreach (var run in runs.SkipLast(1))
            {
                work.AddRange([run, .. rounds.SelectMany(schedule => schedule.After(run))]);
            }

            work.Add(runs[^1]);
        }

        return work;
    }

    /// <summary>
    /// The runs that share a state of the flash, in an order in which none undoes what the next needs: all reads, then sequential writes,
    /// then random writes from large blocks to small. Within a stage repeats are the outer loop, so that drift does not look like scaling.
    /// </summary>
    private static List<List<MeasureWork>> Stages(Situation situation)
    {
        var campaign = situation.Campaign;
        var done = situation.Settled<RunStep>().Select(run => (run.Point.Id, run.Repeat)).ToHashSet();
        var stages = from repeat in Enumerable.Range(1, campaign.Repeats)
                     from point in situation.Plan.Points
                     where !done.Contains((point.Id, repeat))
                     let run = new MeasureWork(point, repeat) { Seconds = campaign.WarmupSeconds + campaign.DurationSeconds }
                     group run by point.Workload.Writes ? Access.Of(point.Workload) : default into stage
                     orderby stage.Key.Writes, stage.Key.Scatters, stage.Key.BlockSize descending, stage.Key.WritePercent descending
                     select stage.ToList();
        return [.. stages];
    }
}
