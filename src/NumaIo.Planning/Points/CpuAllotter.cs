using NumaIo.Model.Machines;

namespace NumaIo.Planning.Points;

/// <summary>Gives every drive one CPU per thread. Each method returns the drives' CPUs, in the drives' order.</summary>
internal sealed class CpuAllotter(NodeMap map, int threads, bool oversubscribe)
{
    private static readonly Round[] LocalRounds =
    [
        new(Reach.Node), new(Reach.Neighbour), new(Reach.MemoryDomain), new(Reach.Package), new(Reach.Unknown),
        new(Reach.Node, Siblings: true), new(Reach.Neighbour, Siblings: true), new(Reach.MemoryDomain, Siblings: true), new(Reach.Package, Siblings: true),
        new(Reach.OtherPackage), new(Reach.OtherPackage, Siblings: true), new(Reach.Unknown, Siblings: true),
    ];

    private static readonly Round[] RemoteRounds =
    [
        new(Reach.OtherPackage), new(Reach.OtherPackage, Siblings: true),
        new(Reach.Package), new(Reach.MemoryDomain), new(Reach.Neighbour),
        new(Reach.Package, Siblings: true), new(Reach.MemoryDomain, Siblings: true), new(Reach.Neighbour, Siblings: true),
    ];

    private static readonly Round[] NodeRounds = [new(Reach.Node), new(Reach.Node, Siblings: true)];

    /// <summary>Null when the CPUs run out, as for the other placements.</summary>
    public List<Cpu>[]? Local(IReadOnlyList<int?> homes) => Allot(homes, LocalRounds, farthestFirst: false);

    public List<Cpu>[]? Remote(IReadOnlyList<int?> homes) => Allot(homes, RemoteRounds, farthestFirst: true);

    public List<Cpu>? OnNode(int node) => Allot([node], NodeRounds, farthestFirst: false)?[0];

    public List<Cpu>[]? Consecutive(int drives)
    {
        var cores = map.Cpus.DistinctBy(cpu => cpu.Core).ToList();
        List<Cpu> order = [.. cores, .. map.Cpus.Except(cores)];
        return oversubscribe || drives * threads <= order.Count
            ? [.. Enumerable.Range(0, drives * threads).Select(thread => order[thread % order.Count]).Chunk(threads).Select(cpus => cpus.ToList())]
            : null;
    }

    // Every drive has its turn in a round before the next round starts. Oversubscribing deals the whole machine again.
    private List<Cpu>[]? Allot(IReadOnlyList<int?> homes, Round[] rounds, bool farthestFirst)
    {
        var drives = homes.Select(home => (Home: home, Cpus: new List<Cpu>())).ToList();
        var waiting = drives.ToList();
        do
        {
            var pool = new CpuPool(map.Cpus);
            foreach (var round in rounds)
            {
                foreach (var (home, cpus) in waiting)
                {
                    var rings = pool.Free(round.Siblings).Where(cpu => map.ReachOf(home, cpu) == round.Reach).GroupBy(cpu => map.Distance(home, cpu.Node));
                    foreach (var ring in rings.OrderBy(ring => farthestFirst ? -ring.Key : ring.Key).ToList())
                    {
                        pool.Take([.. ring], cpus, threads);
                    }
                }

                waiting.RemoveAll(drive => drive.Cpus.Count == threads);
            }

            if (pool.Free(siblings: true).Count() == map.Cpus.Count)
            {
                break;
            }
        }
        while (oversubscribe && waiting.Count > 0);

        return waiting.Count == 0 ? [.. drives.Select(drive => drive.Cpus)] : null;
    }

    private sealed record Round(Reach Reach, bool Siblings = false);
}
