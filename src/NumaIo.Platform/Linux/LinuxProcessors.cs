using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Linux;

/// <summary>The online CPUs and NUMA nodes.</summary>
internal sealed class LinuxProcessors(SysFs sys)
{
    private const string CpuFolder = "/sys/devices/system/cpu";
    private const string NodeFolder = "/sys/devices/system/node";

    /// <summary>The machine's only node, or null when it has several or they cannot be read. A kernel without NUMA has no node folder.</summary>
    public int? OnlyNode => NodeIds is [var only] ? only : sys.Read($"{NodeFolder}/online").ErrorCode == Libc.NoSuchFile ? 0 : null;

    private int[] NodeIds => SysFs.ParseRanges(sys.Text($"{NodeFolder}/online"));

    public IReadOnlyList<Cpu> Cpus(List<Unknown> unknowns)
    {
        var online = SysFs.ParseRanges(sys.Text($"{CpuFolder}/online"));
        if (online.Length == 0)
        {
            unknowns.Add(new("CPUs", $"{CpuFolder}/online: {sys.Read($"{CpuFolder}/online").Error ?? "not a list of CPUs"}"));
            return [];
        }

        var allowed = SysFs.ParseRanges(sys.Ask("allowed cpus", () => ProbeResult.Of(Display.Ranges(OwnAffinity.Allowed()))).Text).ToHashSet();
        var nodeOf = NodeIds.SelectMany(node => SysFs.ParseRanges(sys.Text($"{NodeFolder}/node{node}/cpulist")).Select(cpu => (cpu, node)))
            .ToLookup(pair => pair.cpu, pair => pair.node);

        Note("allowed CPUs", _ => allowed.Count == 0, "has no readable affinity, so is taken to be allowed");
        Note("cores", cpu => Siblings(cpu) is null, "lists no SMT siblings, so is taken to be a core of its own");
        Note("L3 domains", cpu => L3Sharers(cpu) is null, "reports no L3 cache, so its package stands in for one");
        Note("NUMA nodes", cpu => !nodeOf.Contains(cpu) && OnlyNode is null, "is listed by no node, so is shown on the first");

        // The kernel's core and cache ids repeat between packages and dies. The list of sharers does not.
        Numbering cores = new(), l3s = new();
        return
        [
            .. online.Select(cpu => new Cpu(
                Group: 0,
                Index: cpu,
                Core: cores.Of(Siblings(cpu) ?? $"cpu {cpu}"),
                L3: l3s.Of(L3Sharers(cpu) ?? $"package {Package(cpu)}"),
                Node: nodeOf[cpu].FirstOrDefault(NodeIds.FirstOrDefault()),
                Package: Package(cpu))
            {
                Allowed = allowed.Count == 0 || allowed.Contains(cpu),
            }),
        ];

        void Note(string what, Func<int, bool> lacks, string consequence)
        {
            if (online.Where(lacks).ToList() is [_, ..] lacking)
            {
                unknowns.Add(new(what, $"each of CPUs {Display.Ranges(lacking)} {consequence}"));
            }
        }
    }

    public long? LargestL3(IEnumerable<Cpu> cpus) => cpus.DistinctBy(cpu => cpu.L3)
        .Max(cpu => L3Folder(cpu.Index) is { } folder ? SysFs.ParseNumber(sys.Text($"{folder}/size")?.TrimEnd('K')) * 1024 : null);

    public IReadOnlyList<NumaNode> Nodes() => [.. NodeIds.Select(node => new NumaNode(node, MemoryBytes(node), Distances(node)))];

    private long? MemoryBytes(int node) =>
        SysFs.ParseNumber(SysFs.Words(SysFs.Field(sys.Text($"{NodeFolder}/node{node}/meminfo"), "MemTotal")).FirstOrDefault()) * 1024;

    // One figure for each online node, in order, whatever gaps their ids have.
    private Dictionary<int, int>? Distances(int node)
    {
        var distances = SysFs.Words(sys.Text($"{NodeFolder}/node{node}/distance")).Select(SysFs.ParseNumber).OfType<long>().ToList();
        return distances.Count == NodeIds.Length ? NodeIds.Zip(distances).ToDictionary(pair => pair.First, pair => (int)pair.Second) : null;
    }

    private string? Siblings(int cpu) => sys.Text($"{CpuFolder}/cpu{cpu}/topology/thread_siblings_list");

    private int Package(int cpu) => (int)Math.Max(0, sys.Number($"{CpuFolder}/cpu{cpu}/topology/physical_package_id") ?? 0);

    private string? L3Sharers(int cpu) => L3Folder(cpu) is { } folder ? sys.Text($"{folder}/shared_cpu_list") : null;

    // From the last index down, since that is nearly always the L3.
    private string? L3Folder(int cpu) => (sys.List($"{CpuFolder}/cpu{cpu}/cache") ?? [])
        .Where(name => name.StartsWith("index", StringComparison.Ordinal)).OrderDescending(StringComparer.Ordinal)
        .Select(name => $"{CpuFolder}/cpu{cpu}/cache/{name}")
        .FirstOrDefault(folder => sys.Number($"{folder}/level") == 3);

    private sealed class Numbering
    {
        private readonly Dictionary<string, int> _numbers = [];

        public int Of(string key) => _numbers.TryGetValue(key, out var number) ? number : _numbers[key] = _numbers.Count;
    }
}
