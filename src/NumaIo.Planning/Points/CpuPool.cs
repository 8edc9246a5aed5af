using NumaIo.Model.Machines;

namespace NumaIo.Planning.Points;

/// <summary>Hands out each CPU once, keeping a drive's threads together and drives apart.</summary>
internal sealed class CpuPool(IReadOnlyList<Cpu> cpus)
{
    private readonly List<Cpu> free = [.. cpus];
    private readonly HashSet<int> busyCores = [];
    private readonly Dictionary<int, int> threadsByL3 = [];

    // The OS favours CPU 0 for its own work, so its core loses every tie.
    private readonly int? firstCore = cpus.FirstOrDefault(cpu => cpu.Id == default)?.Core;

    /// <summary>One CPU of each idle core, or with <paramref name="siblings"/> every free CPU.</summary>
    public IEnumerable<Cpu> Free(bool siblings) => siblings ? free : free.Where(cpu => !busyCores.Contains(cpu.Core)).DistinctBy(cpu => cpu.Core);

    /// <summary>Moves CPUs from those offered to a drive's own, until it has one per thread or none is left.</summary>
    public void Take(List<Cpu> offered, List<Cpu> own, int threads)
    {
        while (own.Count < threads && offered.Count > 0)
        {
            var needed = threads - own.Count;
            foreach (var cpu in BestL3(offered, own, needed).OrderBy(cpu => cpu.Core == firstCore).Take(needed))
            {
                own.Add(cpu);
                offered.Remove(cpu);
                free.Remove(cpu);
                busyCores.Add(cpu.Core);
                threadsByL3[cpu.L3] = threadsByL3.GetValueOrDefault(cpu.L3) + 1;
            }
        }
    }

    private IEnumerable<Cpu> BestL3(List<Cpu> offered, List<Cpu> own, int needed)
    {
        var byGroup = offered.ToLookup(cpu => cpu.Group);
        var byNode = offered.ToLookup(cpu => cpu.Node);
        var byL3 = offered.ToLookup(cpu => cpu.L3);

        // Best is a set that holds the rest of the drive's threads and has some of them already.
        int Fit(ILookup<int, Cpu> sets, Func<Cpu, int> key, Cpu cpu) =>
            sets[key(cpu)].Count() < needed ? 0 : own.Exists(mine => key(mine) == key(cpu)) ? 2 : 1;

        return offered.GroupBy(cpu => (cpu.Group, cpu.Node, cpu.L3))
            .OrderByDescending(part => Fit(byGroup, cpu => cpu.Group, part.First()))
            .ThenByDescending(part => Fit(byNode, cpu => cpu.Node, part.First()))
            .ThenByDescending(part => Fit(byL3, cpu => cpu.L3, part.First()))
            .ThenByDescending(part => Math.Min(part.Count(), needed))
            .ThenBy(part => threadsByL3.GetValueOrDefault(part.Key.L3))
            .ThenBy(part => part.Any(cpu => cpu.Core == firstCore))
            .First();
    }
}
