using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>The order of the work on drives.</summary>
internal static class DriveSchedule
{
    // Each gives the runs that it still wants, from the history alone. Its runs follow those of the sources before it.
    private static readonly Func<Situation, IEnumerable<MeasureWork>>[] Sources =
    [
        situation => SweepSource.Runs(situation).Concat(TraceSource.Runs(situation)),
        SearchSource.Runs,
    ];

    public static IEnumerable<Work> Remaining(Situation situation)
    {
        var stages = Sources.SelectMany(source => Stages(source(situation))).ToList();
        if (situation.Campaign.Precondition is not { } settings)
        {
            return stages.SelectMany(runs => runs);
        }

        // A traced run is in no figure, so it ends its stage and takes the drives as they are.
        static bool IsTraced(MeasureWork run) => run.Purpose == RunPurpose.Trace;
        var pending = stages.SelectMany(runs => runs).Where(run => !IsTraced(run)).Select(run => run.Point).ToList();
        var fill = new FillSchedule(situation, pending);
        var randomFill = new RandomFillSchedule(situation, settings, pending, fill);
        var firstToScatter = stages.Find(runs =>
            runs.Exists(run => !IsTraced(run) && Access.Of(run.Point.Workload).Scatters)
        );
        List<Work> work = [.. fill.Purges(), .. fill.Remaining()];
        foreach (var stage in stages)
        {
            work.AddRange(stage == firstToScatter ? randomFill.Remaining() : []);
            var runs = stage.FindAll(run => !IsTraced(run));
            var rounds = runs.GroupBy(run => Access.Of(run.Point.Workload))
                .Select(same => new RoundSchedule(situation, settings, same, target =>
                    fill.GaveUpOn(target) || (same.Key.Scatters && randomFill.GaveUpOn(target))
                ))
                .ToList();
            work.AddRange(rounds.SelectMany(schedule => schedule.First()));
            foreach (var (run, next) in runs.Zip(runs.Skip(1)))
            {
                work.AddRange([run, .. rounds.SelectMany(schedule => schedule.After(run, next))]);
            }

            work.AddRange([.. runs.TakeLast(1), .. stage.Where(IsTraced)]);
        }

        return work;
    }

    /// <summary>
    /// The runs that share a state of the flash, in an order in which none undoes what the next needs: all reads, then sequential writes,
    /// then random writes from large blocks to small, those over a span last.
    /// </summary>
    private static IEnumerable<List<MeasureWork>> Stages(IEnumerable<MeasureWork> runs) =>
        from run in runs
        group run by run.Point.Workload.Writes ? Access.Of(run.Point.Workload) : default into stage
        orderby stage.Key.Writes, stage.Key.Scatters, stage.Key.WrittenSpan is not null, stage
            .Key
            .BlockSize descending, stage.Key.WritePercent descending
        select stage.ToList();
}
