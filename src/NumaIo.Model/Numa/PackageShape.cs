using NumaIo.Model.Machines;

namespace NumaIo.Model.Numa;

/// <summary>How one package's CPUs fall into nodes and L3 domains.</summary>
/// <param name="Nodes">Those with CPUs, ascending.</param>
/// <param name="MemoryDomains">The nodes of each memory domain, when each L3 is a node and firmware's distances tell; otherwise null.</param>
public sealed record PackageShape(
    int Cpus,
    int L3Domains,
    IReadOnlyList<int> Nodes,
    bool EachL3IsANode,
    IReadOnlyList<int[]>? MemoryDomains
)
{
    /// <summary>No package has more memory domains, so more nodes than this are L3 domains.</summary>
    public const int MostMemoryDomains = 4;

    // AMD firmware puts L3 nodes that share memory 11 apart, and the package's other nodes 12.
    private const int SharedMemoryDistance = 11;

    public static IReadOnlyList<PackageShape> Of(Machine machine) =>
        [
            .. machine
                .Cpus.GroupBy(cpu => cpu.Package)
                .OrderBy(package => package.Key)
                .Select(package => Of(machine, [.. package])),
        ];

    private static PackageShape Of(Machine machine, List<Cpu> cpus)
    {
        List<int> nodes = [.. cpus.Select(cpu => cpu.Node).Distinct().Order()];
        var l3Domains = cpus.DistinctBy(cpu => cpu.L3).Count();
        var eachL3IsANode = l3Domains == nodes.Count && cpus.DistinctBy(cpu => (cpu.L3, cpu.Node)).Count() == l3Domains;
        return new(
            cpus.Count,
            l3Domains,
            nodes,
            eachL3IsANode,
            eachL3IsANode ? DomainsByDistance(new(machine), nodes) : null
        );
    }

    private static List<int[]>? DomainsByDistance(NodeDistances distances, List<int> nodes)
    {
        var steps = nodes
            .SelectMany(from => nodes.Where(to => to != from).Select(to => distances.Between(from, to)))
            .Distinct()
            .ToList();
        if (steps.Contains(null) || steps.Count == 0)
        {
            return null;
        }

        var nearest = steps.Min();
        if (steps.Count == 1)
        {
            return nearest == SharedMemoryDistance && nodes.Count > MostMemoryDomains
                ?
                [
                    [.. nodes],
                ]
                : null;
        }

        // Up to four nodes can be memory domains of their own, at uneven distances.
        return nodes.Count > MostMemoryDomains || nearest == SharedMemoryDistance
            ?
            [
                .. nodes
                    .GroupBy(node => nodes.First(other => other == node || distances.Between(node, other) == nearest))
                    .Select(domain => domain.ToArray()),
            ]
            : null;
    }
}
