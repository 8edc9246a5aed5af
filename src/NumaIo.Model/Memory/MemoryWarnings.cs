using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Model.Memory;

/// <summary>What a reader must know before trusting memory figures.</summary>
public static class MemoryWarnings
{
    private const double UndisturbedCpuShare = 0.85;

    /// <param name="leastCpuShare">The least share of its time, from 0 to 1, that a timed thread spent running.</param>
    public static IEnumerable<string> Of(Machine machine, MemoryPlan plan, MemoryResult result, double? leastCpuShare)
    {
        if (leastCpuShare < UndisturbedCpuShare)
        {
            yield return $"A thread had its CPU for only {Display.Percent(100 * leastCpuShare)} of the time, so some figures are worse than the memory is. "
                + "Stop other work, or lift the CPU quota, and measure again.";
        }

        if (result.Bandwidth.Any(figure => figure.MeasuresCache == true) || result.Matrix.Any(pair => pair.MeasuresCache == true))
        {
            yield return "Some arrays are below four times the L3 in use, so their figures measure cache, not memory. Leave out --array-size.";
        }

        if (!plan.KnowsL3)
        {
            yield return $"The size of the L3 is unknown, so the arrays cannot be checked against it. Without --array-size, it is taken to be {Display.Size(MemoryPlan.AssumedL3Bytes)}.";
        }

        if (result.Bandwidth.Any(figure => figure.Pages == PageCheck.NotVerified) || result.Matrix.Any(pair => pair.Pages == PageCheck.NotVerified))
        {
            yield return "This system does not say which node a page is on, so placement is not verified.";
        }

        if (machine.Cpus.Count(cpu => !cpu.Allowed) is > 0 and var forbidden)
        {
            yield return $"NumaIo may not run on {forbidden} of the {machine.Cpus.Count} CPUs, so each scope holds only the others.";
        }

        var borrowers = plan.Scopes.SelectMany(scope => scope.Team.Workers).Where(worker => worker.MemoryNode != worker.Cpu.Node).Select(worker => worker.Cpu.Node).ToList();
        if (borrowers.Count > 0)
        {
            yield return $"Threads on a node without memory ({Display.Ranges(borrowers)}) used the nearest node that has some.";
        }
    }
}
