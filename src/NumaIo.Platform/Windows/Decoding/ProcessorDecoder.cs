using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Windows.Decoding;

/// <param name="Nodes">Includes those without CPUs.</param>
/// <param name="Gaps">What Windows left out, and what stands in for it.</param>
internal sealed record ProcessorLayout(IReadOnlyList<Cpu> Cpus, IReadOnlyList<int> Nodes, long? L3Bytes, IReadOnlyList<Unknown> Gaps);

/// <summary>Reads the records of GetLogicalProcessorInformationEx(RelationAll).</summary>
internal static class ProcessorDecoder
{
    private const uint Core = 0;
    private const uint NumaNode = 1;
    private const uint Cache = 2;
    private const uint Package = 3;
    private const uint Group = 4;
    private const uint NumaNodeEx = 6;
    private const uint InstructionCache = 1;

    public static ProcessorLayout Decode(RawBuffer buffer)
    {
        var records = buffer.Records(sizeOffset: 4).ToLookup(record => record.U32(0));
        var nodeRecords = records[NumaNode].Concat(records[NumaNodeEx]).ToList();
        var l3Records = records[Cache].Where(cache => cache.U8(8) == 3 && cache.U32(16) != InstructionCache).ToList();

        var cores = Number(records[Core].Select(core => Members(core, 30)));
        var packages = Number(records[Package].Select(package => Members(package, 30)));
        var l3s = Number(l3Records.Select(cache => Members(cache, 38)));
        Dictionary<CpuId, int> nodes = [];
        foreach (var node in nodeRecords)
        {
            Members(node, 30).ForEach(cpu => nodes.TryAdd(cpu, NodeNumber(node)));
        }

        var ids = cores.Keys.Union(records[Group].SelectMany(ActiveCpus)).OrderBy(Order).ToList();
        if (ids.Count == 0)
        {
            throw new InvalidDataException("Windows listed no processors");
        }

        // A guessed core or node would pin threads wrongly without a word, so these are errors.
        Require(ids, cores, "core");
        Require(ids, nodes, "NUMA node");

        List<Unknown> gaps = [];
        if (FillIn(ids, packages, _ => 0))
        {
            gaps.Add(new("packages", "Windows reports none for some CPUs, so those count as one package"));
        }

        if (FillIn(ids, l3s, cpu => (packages[cpu], nodes[cpu])))
        {
            gaps.Add(new("L3 domains", "Windows reports no L3 cache for some CPUs, so those of one node count as one domain"));
        }

        return new(
            [.. ids.Select(cpu => new Cpu(cpu.Group, cpu.Index, cores[cpu], l3s[cpu], nodes[cpu], packages[cpu]))],
            [.. nodeRecords.Select(NodeNumber).Distinct().Order()],
            l3Records.Select(cache => (long?)cache.U32(12)).Where(bytes => bytes > 0).Max(),
            gaps);
    }

    /// <summary>The CPU set id of each CPU, from GetSystemCpuSetInformation.</summary>
    public static IReadOnlyList<(CpuId Cpu, uint Id)> CpuSets(RawBuffer buffer) =>
        [.. buffer.Records(sizeOffset: 0).Where(record => record.U32(4) == 0).Select(record => (new CpuId(record.U16(12), record.U8(14)), record.U32(8)))];

    // Before Server 2022 the count of a node or cache record is reserved, and exactly one mask follows.
    private static List<CpuId> Members(RawBuffer record, int countOffset) =>
        [.. record.Entries(countOffset + 2, Math.Max(1, (int)record.U16(countOffset)), GroupAffinity.Bytes).SelectMany(entry => GroupAffinity.Decode(entry).Cpus())];

    private static IEnumerable<CpuId> ActiveCpus(RawBuffer groups) =>
        groups.Entries(32, groups.U16(10), 48).SelectMany((entry, group) => new GroupAffinity(group, entry.U64(40)).Cpus());

    private static int NodeNumber(RawBuffer node) =>
        node.U32(8) < ushort.MaxValue ? node.I32(8) : throw new InvalidDataException($"{node.U32(8)} is no node number");

    private static int Order(CpuId cpu) => (cpu.Group * 64) + cpu.Index;

    private static Dictionary<CpuId, int> Number(IEnumerable<List<CpuId>> sets)
    {
        Dictionary<CpuId, int> numbers = [];
        var next = 0;
        foreach (var set in sets.Where(set => set.Count > 0).OrderBy(set => set.Min(Order)))
        {
            var before = numbers.Count;
            set.ForEach(cpu => numbers.TryAdd(cpu, next));
            next += numbers.Count > before ? 1 : 0;
        }

        return numbers;
    }

    private static void Require(List<CpuId> ids, Dictionary<CpuId, int> known, string what)
    {
        if (ids.FindAll(cpu => !known.ContainsKey(cpu)) is { Count: > 0 } missing)
        {
            throw new InvalidDataException($"Windows gave no {what} for CPUs {CpuId.Describe(missing)}");
        }
    }

    private static bool FillIn<TKey>(List<CpuId> ids, Dictionary<CpuId, int> known, Func<CpuId, TKey> together)
    {
        var sets = ids.Where(cpu => !known.ContainsKey(cpu)).GroupBy(together).ToList();
        var next = known.Values.DefaultIfEmpty(-1).Max() + 1;
        foreach (var set in sets)
        {
            foreach (var cpu in set)
            {
                known[cpu] = next;
            }

            next++;
        }

        return sets.Count > 0;
    }
}
