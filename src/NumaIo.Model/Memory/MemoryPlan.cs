using NumaIo.Model.Machines;

namespace NumaIo.Model.Memory;

/// <summary>Which threads measure which memory on a machine.</summary>
public sealed class MemoryPlan
{
    /// <summary>STREAM's rule: each array is at least four times the last-level cache in use.</summary>
    public const int TimesL3 = 4;

    public const long AssumedL3Bytes = 64L << 20;

    private const long Page = 4096;

    private readonly Machine _machine;
    private readonly MemoryOptions _options;

    // One CPU of each core. Those with memory on their own node come first.
    private readonly List<Cpu> _cores;

    public MemoryPlan(Machine machine, MemoryOptions options)
    {
        (_machine, _options) = (machine, options);
        _cores = [.. machine.Cpus.Where(cpu => cpu.Allowed).DistinctBy(cpu => cpu.Core).OrderBy(cpu => !HasMemory(cpu.Node))];
        Scopes = _cores.Count == 0 ? [] : [.. options.Scopes.Where(scope => scope != MemoryScope.Matrix).Order().SelectMany(TeamsOf)];
        var matrix = options.Scopes.Contains(MemoryScope.Matrix);
        CpuNodes = matrix ? [.. machine.Cpus.Select(cpu => cpu.Node).Distinct().Order()] : [];
        MemoryNodes = matrix ? [.. CpuNodes.Union(machine.Nodes.Select(node => node.Id)).Order()] : [];
    }

    public IReadOnlyList<ScopedTeam> Scopes { get; }

    /// <summary>The rows of the matrix.</summary>
    public IReadOnlyList<int> CpuNodes { get; }

    /// <summary>The columns of the matrix.</summary>
    public IReadOnlyList<int> MemoryNodes { get; }

    /// <summary>The thread whose latency to its own node is measured.</summary>
    public Team? LocalLatency => _cores.Count > 0 && _options.Scopes.Contains(MemoryScope.Matrix) ? Local([_cores[0]]) : null;

    public bool KnowsL3 => _machine.Host.L3Bytes > 0;

    /// <summary>A rough figure: the timed part, and as much again as one figure takes for filling and checking the arrays.</summary>
    public double Seconds
    {
        get
        {
            var perRepeat = (Scopes.DistinctBy(scope => scope.Team.Key).Count() * (_options.Operations.Count + 1)) + (LocalLatency is null ? 0 : 2);
            return _options.Seconds * ((_options.Repeats * perRepeat) + (3 * CpuNodes.Count * MemoryNodes.Count));
        }
    }

    public bool HasMemory(int node) => _machine.Nodes.FirstOrDefault(known => known.Id == node)?.MemoryBytes != 0;

    /// <summary>Null when no CPU of the node is allowed.</summary>
    public Team? Pair(int cpuNode, int memoryNode, int? mostThreads = null) => _cores.FindAll(cpu => cpu.Node == cpuNode) is { Count: > 0 } cores
        ? Sized([.. Limited(cores, mostThreads).Select(cpu => new Worker(cpu, memoryNode))])
        : null;

    private IEnumerable<ScopedTeam> TeamsOf(MemoryScope scope)
    {
        var first = _cores[0];
        var cores = _cores.FindAll(cpu => scope switch
        {
            MemoryScope.Core => cpu == first,
            MemoryScope.L3 => cpu.L3 == first.L3,
            MemoryScope.Node => cpu.Node == first.Node,
            MemoryScope.Package => cpu.Package == first.Package,
            _ => true,
        });
        yield return new(scope, ThreadLayout.PerCore, Local(cores));
        if (scope >= MemoryScope.Node)
        {
            yield return new(scope, ThreadLayout.PerL3, Local([.. cores.DistinctBy(cpu => cpu.L3)]));
        }
    }

    private Team Local(List<Cpu> cores) => Sized([.. Limited(cores, null).Select(cpu => new Worker(cpu, NearestMemory(cpu)))]);

    // Fewer threads than cores are dealt round the nodes and the L3 domains, so that they still reach all of the scope.
    private IEnumerable<Cpu> Limited(List<Cpu> cores, int? mostThreads) => cores
        .GroupBy(cpu => cpu.Node)
        .SelectMany(node => node.GroupBy(cpu => cpu.L3).SelectMany((domain, l3Rank) => domain.Select((cpu, coreRank) => (cpu, coreRank, l3Rank))))
        .OrderBy(ranked => (ranked.coreRank, ranked.l3Rank))
        .Select(ranked => ranked.cpu)
        .Take(mostThreads ?? _options.Threads ?? int.MaxValue);

    private int NearestMemory(Cpu cpu)
    {
        var distances = _machine.Nodes.FirstOrDefault(node => node.Id == cpu.Node)?.Distances;
        return HasMemory(cpu.Node) ? cpu.Node : _machine.Nodes.Select(node => node.Id).Where(HasMemory)
            .OrderBy(node => (distances?.GetValueOrDefault(node, int.MaxValue), !_machine.Cpus.Any(other => other.Node == node && other.Package == cpu.Package), Math.Abs(node - cpu.Node)))
            .FirstOrDefault(cpu.Node);
    }

    private Team Sized(List<Worker> workers)
    {
        var enough = TimesL3 * workers.DistinctBy(worker => worker.Cpu.L3).Count() * (KnowsL3 ? _machine.Host.L3Bytes!.Value : AssumedL3Bytes);
        var pages = ((_options.ArrayBytes ?? enough) + (workers.Count * Page) - 1) / (workers.Count * Page);
        return new(workers, pages * Page, KnowsL3 ? pages * Page * workers.Count < enough : null);
    }
}
