using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Memory;
using NumaIo.Platform.Binding;

namespace NumaIo.Memory;

/// <summary>Carries out a <see cref="MemoryPlan"/>. What cannot be measured honestly is skipped, with the reason.</summary>
public sealed class MemoryBenchmark
{
    private readonly MemoryPlan _plan;
    private readonly MemoryOptions _options;
    private readonly IMemoryHost _host;
    private readonly BandwidthTrial _bandwidth;
    private readonly PinnedThreads _threads;
    private readonly List<Skipped> _skipped = [];

    private MemoryBenchmark(MemoryPlan plan, MemoryOptions options, IMemoryHost host, Kernels kernels, CancellationToken cancel)
    {
        (_plan, _options, _host, _threads) = (plan, options, host, new(host, cancel));
        _bandwidth = new(host, _threads, kernels, options.Seconds);
    }

    /// <exception cref="NumaIoException">Nothing could be measured, or the arrays held wrong values.</exception>
    public static MemoryResult Run(Machine machine, MemoryOptions options, CancellationToken cancel) => Run(machine, options, IMemoryHost.Current, Kernels.Supported[0], cancel);

    internal static MemoryResult Run(Machine machine, MemoryOptions options, IMemoryHost host, Kernels kernels, CancellationToken cancel)
    {
        var plan = new MemoryPlan(machine, options);
        var benchmark = new MemoryBenchmark(plan, options, host, kernels, cancel);
        var result = new MemoryResult
        {
            Instructions = kernels.Name,
            Bandwidth = benchmark.Scopes(),
            LocalLatencyNs = benchmark.LocalLatency(),
            Matrix = [.. plan.MemoryNodes.SelectMany(benchmark.Column).OrderBy(pair => (pair.CpuNode, pair.MemoryNode))],
            Skipped = [.. benchmark._skipped.Distinct()],
        };
        if (result.Bandwidth.Count == 0 && result.Matrix.All(pair => pair is { GbPerSecond: null, LatencyNs: null }))
        {
            var reason = result.Skipped is [var first, ..] ? first.Reason : "NumaIo found no CPU that it may use. See: numaio doctor";
            throw new NumaIoException("memory-not-measured", $"Every measurement was skipped. {reason}", ExitCode.Failed);
        }

        return result with { Warnings = [.. MemoryWarnings.Of(machine, plan, result, benchmark._threads.LeastCpuShare)] };
    }

    private List<BandwidthFigure> Scopes()
    {
        List<MemoryOperation> operations = [.. _options.Operations.Order()];
        var teams = _plan.Scopes.GroupBy(scope => scope.Team.Key).ToList();

        // Repeats are the outer loop, so that drift does not look like a difference between scopes.
        var trials = (from repeat in Enumerable.Range(0, _options.Repeats)
                      from same in teams
                      let trial = Try(same.Select(scope => MemoryText.Of(scope.Scope, scope.Layout)), () => _bandwidth.Run(same.First().Team, operations))
                      where trial is not null
                      select (same.Key, Trial: trial.Value)).ToLookup(entry => entry.Key, entry => entry.Trial);
        return
        [
            .. from scope in _plan.Scopes
               let repeats = trials[scope.Team.Key].ToList()
               where repeats.Count > 0
               from operation in operations
               select new BandwidthFigure(scope.Scope, scope.Layout, operation, scope.Team.Workers.Count)
               {
                   Cpus = CpuId.Describe(scope.Team.Workers.Select(worker => worker.Cpu.Id)),
                   ArrayBytes = scope.Team.ArrayBytes,
                   MeasuresCache = scope.Team.MeasuresCache,
                   Pages = repeats.Max(trial => trial.Pages),
                   GbPerSecond = repeats.ConvertAll(trial => trial.GbPerSecond[operations.IndexOf(operation)]),
               },
        ];
    }

    private List<double> LocalLatency()
    {
        double Measure(Team team)
        {
            using var chain = new PointerChain(_host, _threads, team);
            return chain.Chase(team.Workers[0], _options.Seconds).Nanoseconds;
        }

        return _plan.LocalLatency is { } local ? [.. Enumerable.Range(0, _options.Repeats).Select(_ => Try(["local latency"], () => Measure(local))).OfType<double>()] : [];
    }

    /// <summary>Every node's CPUs against one node's memory.</summary>
    private List<NodePair> Column(int memoryNode)
    {
        List<NodePair> pairs = [.. _plan.CpuNodes.Select(cpuNode => new NodePair(cpuNode, memoryNode))];
        if (!_plan.HasMemory(memoryNode))
        {
            _skipped.Add(new($"the memory of node {memoryNode}", "The node has no memory."));
            return pairs;
        }

        return WithLatency(pairs.ConvertAll(WithBandwidth), memoryNode);
    }

    private NodePair WithBandwidth(NodePair pair)
    {
        if (_plan.Pair(pair.CpuNode, pair.MemoryNode) is not { } team)
        {
            _skipped.Add(new($"the CPUs of node {pair.CpuNode}", "NumaIo may not run on any of them."));
            return pair;
        }

        return Try([$"bandwidth from node {pair.CpuNode} to node {pair.MemoryNode}"], () => _bandwidth.Run(team, [MemoryOperation.Triad])) is { } trial
            ? pair with { Threads = team.Workers.Count, GbPerSecond = trial.GbPerSecond[0], MeasuresCache = team.MeasuresCache, Pages = trial.Pages }
            : pair;
    }

    // One chain serves the whole column. The node's own CPU links it, which places it even where memory cannot be bound.
    private List<NodePair> WithLatency(List<NodePair> pairs, int memoryNode)
    {
        Team? Chaser(int cpuNode) => _plan.Pair(cpuNode, memoryNode, mostThreads: 1);
        if (_plan.CpuNodes.Prepend(memoryNode).Select(Chaser).FirstOrDefault(team => team is not null) is not { } owner)
        {
            return pairs;
        }

        try
        {
            using var chain = new PointerChain(_host, _threads, owner);
            return pairs.ConvertAll(pair => Chaser(pair.CpuNode) is { } team && chain.Chase(team.Workers[0], _options.Seconds) is var (latency, pages)
                ? pair with { LatencyNs = latency, MeasuresCache = pair.MeasuresCache ?? team.MeasuresCache, Pages = pair.Pages > pages ? pair.Pages : pages }
                : pair);
        }
        catch (BindingException refusal)
        {
            _skipped.Add(new($"latency to node {memoryNode}", refusal.Message));
            return pairs;
        }
    }

    private T? Try<T>(IEnumerable<string> names, Func<T> measure)
        where T : struct
    {
        try
        {
            return measure();
        }
        catch (BindingException refusal)
        {
            _skipped.AddRange([.. names.Where(name => !_skipped.Exists(known => known.What == name)).Select(name => new Skipped(name, refusal.Message))]);
            return null;
        }
    }
}
