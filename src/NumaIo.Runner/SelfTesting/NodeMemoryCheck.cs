using NumaIo.Analysis.Doctor;
using NumaIo.Model.Text;
using NumaIo.Platform.SecondSources;

namespace NumaIo.Runner.SelfTesting;

/// <summary>The memory that Windows' counters give for the nodes must add up to the machine's.</summary>
internal static class NodeMemoryCheck
{
    private const string Id = "self-test-node-memory";

    // The two need not count the firmware's reserves alike.
    private const double Tolerance = 0.05;

    public static Check Run(Subject subject)
    {
        var nodes = subject.Machine.Nodes;
        if (nodes.Count < 2)
        {
            return Outcomes.NotTried(Id, "the counter is read only when there are several nodes");
        }

        if (nodes.FirstOrDefault(node => node.MemoryBytes is null) is { } unread)
        {
            return Outcomes.NotTried(Id, $"NumaIo could not read the memory of node {unread.Id}");
        }

        var cim = Cim.MemoryBytes(subject.Probes);
        if (cim.Value is not { } theirs)
        {
            return Outcomes.NotTried(Id, cim.Error);
        }

        var ours = nodes.Sum(node => node.MemoryBytes!.Value);
        var seen = $"The {nodes.Count} nodes hold {Display.Capacity(ours)}, and CIM gives {Display.Capacity(theirs)}.";
        return Math.Abs(ours - theirs) <= Tolerance * theirs
            ? new(Id, CheckStatus.Pass, seen)
            : new(
                Id,
                CheckStatus.Fail,
                seen,
                $"Doubt the nodes' memory sizes; a memory test may leave out a node. {Outcomes.ReportIt}"
            );
    }
}
