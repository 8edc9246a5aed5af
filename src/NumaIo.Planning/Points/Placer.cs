using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Points;

/// <summary>Pins drives under one placement and thread count, and says what it had to give up.</summary>
internal sealed class Placer(NodeMap map, int threads, bool oversubscribe, PlanNotes notes)
{
    private const string Remedy = "Use fewer threads per drive, or fewer drives.";

    private readonly CpuAllotter allotter = new(map, threads, oversubscribe);

    /// <summary>Empty, with a problem noted, when the CPUs run out.</summary>
    public IReadOnlyList<PlacedTarget> Sweep(Placement placement, IReadOnlyList<Target> targets)
    {
        if (placement == Placement.Unpinned)
        {
            return [.. targets.Select(target => map.Place(target, []))];
        }

        var homes = targets.Select(map.HomeOf).ToList();
        var cpus = placement switch
        {
            Placement.Local => allotter.Local(homes),
            Placement.Remote => allotter.Remote(homes),
            _ => allotter.Consecutive(targets.Count),
        };
        if (cpus is null)
        {
            var supply =
                targets.Count * threads > map.Cpus.Count
                    ? $"only {map.Cpus.Count} can be used"
                    : "too few lie outside the drives' own nodes";
            notes.Problems.Add(
                $"Pinning {Display.Count(targets.Count, "drive")} with {Display.Count(threads, "thread")} each needs "
                    + $"{Display.Count(targets.Count * threads, "CPU")}, and {supply}. Use fewer threads or drives, or set \"oversubscribe\": true."
            );
            return [];
        }

        var placed = targets.Zip(cpus, map.Place).ToList();
        if (placement == Placement.Local)
        {
            WarnOfSpill(placed, cpus);
        }
        else if (placement == Placement.Remote)
        {
            WarnOfNearRemote(targets, cpus);
        }

        WarnOfSharing(placement, [.. cpus.SelectMany(own => own)]);
        return placed;
    }

    /// <summary>The CPUs that drive any one target from each node. They never spill, since the point would no longer be that node's.</summary>
    public IReadOnlyList<(int Node, List<Cpu> Cpus)> EachNode()
    {
        var nodes = map.UsableNodes.Select(node => (Node: node, Cpus: allotter.OnNode(node))).ToList();
        var small = nodes.Where(node => node.Cpus is null).Select(node => node.Node).ToList();
        if (small.Count > 0)
        {
            var fewest = map.Cpus.GroupBy(cpu => cpu.Node).Min(node => node.Count());
            notes.Problems.Add(
                $"Placement each-node keeps a drive's {threads} threads on one node, and there are too few CPUs on {Nodes(small)}. "
                    + $"Use at most {Display.Count(fewest, "thread")}, or set \"oversubscribe\": true."
            );
            return [];
        }

        WarnOfSharing(Placement.EachNode, [.. nodes.SelectMany(node => node.Cpus!)]);
        return [.. nodes.Select(node => (node.Node, node.Cpus!))];
    }

    private void WarnOfSpill(List<PlacedTarget> placed, List<Cpu>[] cpus)
    {
        var spills = placed
            .Zip(cpus, (drive, own) =>
                (
                    drive.Target,
                    drive.Locality,
                    Nodes: own.Select(cpu => cpu.Node).Where(node => node != drive.Target.Node)
                )
            )
            .Where(drive => drive.Locality > Locality.Local);
        foreach (var kind in spills.GroupBy(drive => drive.Locality).OrderBy(kind => kind.Key))
        {
            var where = kind.Key switch
            {
                Locality.SameMemoryDomain => "to other nodes of the same memory domain",
                Locality.SamePackage => "to other nodes of the same package",
                _ => "to another package",
            };
            var drives = Display.List(
                kind.Select(drive => $"{drive.Target.Key} (node {drive.Target.Node}) to {Nodes(drive.Nodes)}")
            );
            notes.Warnings.Add(
                $"{Lead(Placement.Local)} threads spill {where}: {drives}. The drives' own nodes have too few free cores. {Remedy}"
            );
        }
    }

    private void WarnOfNearRemote(IReadOnlyList<Target> targets, List<Cpu>[] cpus)
    {
        (Reach, int) Farness(Target target, Cpu cpu) =>
            (map.ReachOf(target.Node, cpu), map.Distance(target.Node, cpu.Node));

        var near = targets
            .Where(
                (target, position) =>
                    cpus[position].Min(cpu => Farness(target, cpu)) != map.Cpus.Max(cpu => Farness(target, cpu))
            )
            .ToList();
        if (near.Count > 0)
        {
            notes.Warnings.Add(
                $"{Lead(Placement.Remote)} the threads of {Target.List(near)} spill to nearer nodes, because the farthest are full. {Remedy}"
            );
        }
    }

    private void WarnOfSharing(Placement placement, List<Cpu> cpus)
    {
        var distinct = cpus.Distinct().ToList();
        if (distinct.Count < cpus.Count)
        {
            notes.Warnings.Add(
                $"{Lead(placement)} CPUs are oversubscribed: {Display.Number(cpus.Count)} threads share {Display.Count(distinct.Count, "CPU")}, "
                    + $"which may limit the result before the drives do. {Remedy}"
            );
        }
        else if (distinct.Count - distinct.DistinctBy(cpu => cpu.Core).Count() is > 0 and var siblings)
        {
            notes.Warnings.Add(
                $"{Lead(placement)} the cores run out and threads spill to {Display.Count(siblings, "SMT sibling")}. "
                    + $"Two threads on one core are slower than on two. {Remedy}"
            );
        }
    }

    private string Lead(Placement placement) =>
        $"With placement {placement.Word()} and {Display.Count(threads, "thread")} per drive,";

    private static string Nodes(IEnumerable<int> nodes) =>
        (nodes.Distinct().Count() == 1 ? "node " : "nodes ") + Display.Ranges(nodes);
}
