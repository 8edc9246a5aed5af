using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Scheduling;

/// <param name="Rounds">The place that it takes in each drive's series, from 1.</param>
public sealed record RoundWork(Workload Workload, IReadOnlyList<PlacedTarget> Drives, IReadOnlyList<int> Rounds) : Work
{
    public override string Describe() => $"preconditioning: {Workload.Name} on {Display.Count(Drives.Count, Drives[0].Target.Noun)}, round {Rounds.Min()}";
}
