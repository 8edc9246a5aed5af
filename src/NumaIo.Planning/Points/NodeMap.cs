using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Points;

namespace NumaIo.Planning.Points;

/// <summary>How far a CPU is from a node, nearest first.</summary>
internal enum Reach
{
    Node,

    /// <summary>In the aligned run of L3 nodes that NPS4 would make a memory domain.</summary>
    Neighbour,
    MemoryDomain,
    Package,
    OtherPackage,

    /// <summary>The node is not known, or cannot be placed in a package.</summary>
    Unknown,
}

/// <summary>Answers how near each CPU is to each node.</summary>
internal sealed class NodeMap
{
    private readonly NodeDistances distances;
    private readonly int? onlyNode;

    // Each maps a node to a label that its fellows share.
    private readonly Dictionary<int, int> packages = [];
    private readonly Dictionary<int, int> memoryDomains = [];
    private readonly Dictionary<int, int> neighbourhoods = [];

    public NodeMap(Machine machine, NumaProfile? profile)
    {
        distances = new(machine);
        var nodes = machine.NodeIds();
        onlyNode = nodes.Count == 1 ? nodes[0] : null;
        Cpus = [.. machine.Cpus.Where(cpu => cpu.Allowed).OrderBy(cpu => cpu.Group).ThenBy(cpu => cpu.Index)];
        UsableNodes = [.. Cpus.Select(cpu => cpu.Node).Distinct().Order()];

        foreach (var cpu in machine.Cpus)
        {
            packages.TryAdd(cpu.Node, cpu.Package);
        }

        foreach (var (node, package) in nodes.Except(packages.Keys).Select(node => (node, PackageOfNodeWithoutCpus(node))).ToList())
        {
            if (package is not null)
            {
                packages[node] = package.Value;
            }
        }

        foreach (var package in PackageShape.Of(machine))
        {
            var runs = package is { EachL3IsANode: true, Nodes.Count: > PackageShape.MostMemoryDomains } ? Runs(package, 4) ?? Runs(package, 2) : null;
            Label(neighbourhoods, runs);
            Label(memoryDomains, package.MemoryDomains ?? (profile is null ? null : Runs(package, Math.Max(1, profile.MemoryDomainsPerPackage))) ?? runs);
        }
    }

    /// <summary>The CPUs that may be planned on, by group and index.</summary>
    public IReadOnlyList<Cpu> Cpus { get; }

    /// <summary>The nodes that have such CPUs.</summary>
    public IReadOnlyList<int> UsableNodes { get; }

    /// <summary>The target's node, if it is known well enough to measure distance from.</summary>
    public int? HomeOf(Target target) => (target.Node ?? onlyNode) is { } node && packages.ContainsKey(node) ? node : null;

    public int? PackageOf(int? node) => node is { } id && packages.TryGetValue(id, out var package) ? package : null;

    public int Distance(int? home, int node) => home is { } from ? distances.Between(from, node) ?? 0 : 0;

    public Reach ReachOf(int? home, Cpu cpu) => home switch
    {
        not { } => Reach.Unknown,
        { } node when node == cpu.Node => Reach.Node,
        { } node when packages[node] != cpu.Package => Reach.OtherPackage,
        { } node when !Share(memoryDomains, node, cpu.Node) => Reach.Package,
        { } node => Share(neighbourhoods, node, cpu.Node) ? Reach.Neighbour : Reach.MemoryDomain,
    };

    public PlacedTarget Place(Target target, IReadOnlyList<Cpu> cpus)
    {
        var home = HomeOf(target);
        var locality = cpus.Select(cpu => ReachOf(home, cpu)).DefaultIfEmpty(Reach.Unknown).Max() switch
        {
            Reach.Node => Locality.Local,
            Reach.Neighbour or Reach.MemoryDomain => Locality.SameMemoryDomain,
            Reach.Package => Locality.SamePackage,
            Reach.OtherPackage => Locality.OtherPackage,
            _ => Locality.Unknown,
        };
        return new(target, [.. cpus.OrderBy(cpu => cpu.Group).ThenBy(cpu => cpu.Index).Select(cpu => cpu.Id)], locality);
    }

    // The package of its nearest nodes, if they agree. Without distances every node is as near, so only one package can tell.
    private int? PackageOfNodeWithoutCpus(int node) =>
        packages.GroupBy(other => distances.Between(node, other.Key) ?? int.MaxValue, other => other.Value)
            .MinBy(ring => ring.Key)?.Distinct().ToList() is [var only] ? only : null;

    private static List<int[]>? Runs(PackageShape package, int count) =>
        package.Nodes.Count % count == 0 ? [.. package.Nodes.Chunk(package.Nodes.Count / count)] : null;

    private static void Label(Dictionary<int, int> labels, IEnumerable<int[]>? sets)
    {
        foreach (var set in sets ?? [])
        {
            Array.ForEach(set, node => labels[node] = set[0]);
        }
    }

    private static bool Share(Dictionary<int, int> labels, int one, int other) => labels.GetValueOrDefault(one, one) == labels.GetValueOrDefault(other, other);
}
