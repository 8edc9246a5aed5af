using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;

namespace NumaIo.Planning.Points;

/// <summary>The points of a search: every thread count that fits, at the most depth, so that the checks before a start see the heaviest loads.</summary>
internal sealed class SearchPoints(
    Campaign campaign,
    Machine machine,
    PlanContext context,
    List<ChosenTarget> targets,
    NodeMap map
)
{
    public List<Point> Of(TuningSettings tuning, IEnumerable<int> counts, List<Placement> placements) =>
        [
            .. from workload in campaign.Workloads
            from placement in placements
            from count in counts
            from threads in tuning.Threads
            from point in IfItFits(workload with { Threads = threads }, placement, count)
            select point,
        ];

    // CPUs are dealt for this count alone, as a run with the flags that the search gives would deal them.
    private List<Point> IfItFits(Workload workload, Placement placement, int count)
    {
        var notes = new PlanNotes();
        var chosen = targets[..count];
        new PlanChecks(campaign, machine, map, notes).Fit(workload, chosen);
        var builder = new PointBuilder(campaign, context, chosen.ConvertAll(one => one.Target), [count], map, notes);
        var points = builder.Build([workload], [placement]);
        return notes.Problems.Count == 0 ? points : [];
    }
}
