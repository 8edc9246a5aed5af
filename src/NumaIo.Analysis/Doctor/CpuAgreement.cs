using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Doctor;

/// <summary>Sets NumaIo's CPU times against those that DiskSpd reported for the same window.</summary>
public static class CpuAgreement
{
    /// <summary>The windows differ by a moment, so this share of the busy time may differ too.</summary>
    private const double Tolerance = 0.25;

    /// <summary>On a nearly idle machine the share is of one whole CPU.</summary>
    private const double LeastBusyPercent = 100;

    /// <summary>Null when they agree.</summary>
    public static string? Difference(IReadOnlyList<CpuUsage> ours, IReadOnlyList<CpuUsage> theirs)
    {
        var pairs = ours.Join(theirs, Id, Id, (our, their) => (Our: our, Their: their)).ToList();
        if (pairs.Count != ours.Count || pairs.Count != theirs.Count)
        {
            return $"NumaIo timed CPUs {CpuId.Describe(ours.Select(Id))} and DiskSpd {CpuId.Describe(theirs.Select(Id))}";
        }

        var busy = Math.Max(
            LeastBusyPercent,
            Math.Max(ours.Sum(cpu => cpu.User + cpu.Kernel), theirs.Sum(cpu => cpu.User + cpu.Kernel))
        );
        if (pairs.Sum(Gap) <= Tolerance * busy)
        {
            return null;
        }

        var worst = pairs.MaxBy(Gap);
        return $"on CPU {Id(worst.Our)} NumaIo saw {Describe(worst.Our)}, and DiskSpd {Describe(worst.Their)}";
    }

    private static CpuId Id(CpuUsage cpu) => new(cpu.Group, cpu.Index);

    private static double Gap((CpuUsage Our, CpuUsage Their) pair) =>
        Math.Abs(pair.Our.Kernel - pair.Their.Kernel) + Math.Abs(pair.Our.User - pair.Their.User);

    private static string Describe(CpuUsage cpu) =>
        $"{Display.Percent(cpu.Kernel)} kernel and {Display.Percent(cpu.User)} user time";
}
