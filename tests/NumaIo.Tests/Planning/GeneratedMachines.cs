using CsCheck;
using NumaIo.Model.Machines;

namespace NumaIo.Tests.Planning;

internal enum Numbering
{
    /// <summary>Windows: SMT siblings side by side, in groups that are filled whatever the nodes are.</summary>
    FullGroups,

    /// <summary>Windows: groups of different sizes.</summary>
    UnequalGroups,

    /// <summary>Linux: cores dealt round the nodes, then their siblings.</summary>
    RoundRobin,
}

/// <summary>The recipe for a machine of up to 1,024 CPUs and 64 drives, and the threads to put on each drive.</summary>
internal sealed record Shape(int Packages, int Nodes, int L3s, int Cores, int Smt, Numbering Numbering, int Drives, int Threads, int Quirks, int Seed)
{
    public int CpuCount => Packages * Nodes * L3s * Cores * Smt;

    public bool EachL3IsANode => L3s == 1 && Nodes > 4;

    private bool ForbiddenCpus => (Quirks & 3) == 3;

    private bool UnknownNodes => (Quirks & 12) == 12;

    private bool NodeWithoutCpus => (Quirks & 48) == 48;

    private bool CrowdedNode => (Quirks & 64) != 0;

    public Machine Build()
    {
        var random = new Random(Seed);
        var nodes = Packages * Nodes;
        var coresPerNode = L3s * Cores;
        var slots = Enumerable.Range(0, CpuCount).Select(n => (Core: n / Smt, Sibling: n % Smt));
        if (Numbering == Numbering.RoundRobin)
        {
            slots = slots.OrderBy(slot => (slot.Sibling, slot.Core % coresPerNode));
        }

        List<Cpu> cpus = [];
        int group = 0, index = 0, groupSize = Numbering == Numbering.RoundRobin ? int.MaxValue : 64;
        foreach (var (core, _) in slots)
        {
            if (index == groupSize)
            {
                (group, index, groupSize) = (group + 1, 0, Numbering == Numbering.UnequalGroups ? 8 * random.Next(1, 9) : 64);
            }

            var node = core / coresPerNode;
            cpus.Add(new(group, index++, core, core / Cores, node, node / Nodes) { Allowed = !ForbiddenCpus || cpus.Count == CpuCount - 1 || random.Next(3) > 0 });
        }

        int? NodeOfDrive() => random.Next(8) switch
        {
            0 when UnknownNodes => null,
            1 when NodeWithoutCpus => nodes,
            < 6 when CrowdedNode => nodes - 1,
            _ => random.Next(nodes),
        };

        return Synthetic.Machine(drives: Drives).WithDrives(drive => drive with { Node = NodeOfDrive() }) with { Cpus = cpus };
    }
}

internal static class GeneratedMachines
{
    private const int Cases = 400;

    private static readonly Gen<Shape> Shapes =
        from packages in Gen.OneOfConst(1, 2, 4)
        from nodes in Gen.OneOfConst(1, 2, 3, 4, 8, 16)
        from l3s in Gen.OneOfConst(1, 1, 2, 4, 8)
        from cores in Gen.OneOfConst(1, 3, 4, 6, 8, 16)
        from smt in Gen.Int[1, 2]
        from numbering in Gen.Enum<Numbering>()
        from drives in Gen.Frequency((3, Gen.Int[1, 16]), (2, Gen.Int[1, 64]), (1, Gen.Const(64)))
        from threads in Gen.Frequency((3, Gen.Int[1, 6]), (1, Gen.Int[1, 20]))
        from quirks in Gen.Int[0, 127]
        from seed in Gen.Int[0, 1_000_000]
        let shape = new Shape(packages, nodes, l3s, cores, smt, numbering, drives, threads, quirks, seed)
        where shape.CpuCount <= 1024
        select shape;

    /// <summary>Checks a rule on the same machines every time. A failure prints the shape.</summary>
    /// <param name="rule">Returns whether the rule had anything to say, so that one which never applies fails.</param>
    public static void Hold(Func<Shape, Machine, bool> rule)
    {
        var applied = 0;
        for (var seed = 1UL; seed <= Cases; seed++)
        {
            // CsCheck seeds only the first case of a sample.
            Shapes.Sample(shape => { applied += rule(shape, shape.Build()) ? 1 : 0; }, seed: new PCG(1, seed).ToString(), iter: 1, threads: 1);
        }

        Assert.True(applied > 0, "The rule applied to no generated machine.");
    }
}
