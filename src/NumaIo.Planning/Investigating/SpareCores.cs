using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Planning.Points;

namespace NumaIo.Planning.Investigating;

/// <summary>Finds idle cores for a treatment. An SMT sibling would add so little that it passed for contention, so none is used.</summary>
internal sealed class SpareCores
{
    private const double TakenPercent = 50;

    private readonly NodeMap _map;
    private readonly Dictionary<CpuId, Cpu> _cpus;
    private readonly List<Cpu> _quiet;
    private readonly Dictionary<(int? Home, Reach Reach), List<Cpu>> _rings = [];

    public SpareCores(Machine machine, PointSummary point)
    {
        _map = new NodeMap(machine, profile: null);
        _cpus = machine.Cpus.ToDictionary(cpu => cpu.Id);
        var pinned = point.Point.Drives.SelectMany(drive => drive.Cpus).ToHashSet();
        var taken = point
            .Cpu.Where(cpu => cpu.User + cpu.Kernel >= TakenPercent)
            .Select(cpu => new CpuId(cpu.Group, cpu.Index))
            .Where(cpu => !pinned.Contains(cpu))
            .ToHashSet();
        _quiet = [.. _map.Cpus.Where(cpu => !taken.Contains(cpu.Id)).DistinctBy(cpu => cpu.Core)];
        Count = _map.Cpus.DistinctBy(cpu => cpu.Core).Count();
    }

    /// <summary>All cores that may be used, or 0 when an imported run does not tell them.</summary>
    public int Count { get; }

    public PlacedTarget Place(Target target, IEnumerable<CpuId> cpus) =>
        _map.Place(target, [.. cpus.Where(_cpus.ContainsKey).Select(cpu => _cpus[cpu])]);

    /// <summary>As many more cores as each wanting drive has CPUs, nearest first, and none that a running drive has. Null when they run out.</summary>
    /// <param name="local">Whether they must be on the drive's own memory. Otherwise its package will do, or wherever it already is.</param>
    public List<CpuId>[]? Find(IReadOnlyList<PlacedTarget> running, IReadOnlyList<PlacedTarget> wanting, bool local)
    {
        var used = running
            .SelectMany(drive => drive.Cpus)
            .Where(_cpus.ContainsKey)
            .Select(cpu => _cpus[cpu].Core)
            .ToHashSet();
        var found = wanting.Select(_ => new List<CpuId>()).ToArray();
        foreach (var reach in Enum.GetValues<Reach>())
        {
            foreach (var (drive, cpus) in wanting.Zip(found).Where(pair => Allows(pair.First, reach, local)))
            {
                var ring = Ring(_map.HomeOf(drive.Target), reach);
                cpus.AddRange(
                    ring.Where(cpu => used.Add(cpu.Core)).Take(drive.Cpus.Count - cpus.Count).Select(cpu => cpu.Id)
                );
            }
        }

        return wanting.Zip(found).All(pair => pair.Second.Count == pair.First.Cpus.Count) ? found : null;
    }

    private static bool Allows(PlacedTarget drive, Reach reach, bool local) =>
        reach switch
        {
            <= Reach.MemoryDomain => true,
            Reach.OtherPackage => !local && drive.Locality == Locality.OtherPackage,
            _ => !local,
        };

    private List<Cpu> Ring(int? home, Reach reach)
    {
        if (!_rings.TryGetValue((home, reach), out var ring))
        {
            _rings[(home, reach)] = ring = _quiet.FindAll(cpu => _map.ReachOf(home, cpu) == reach);
        }

        return ring;
    }
}
