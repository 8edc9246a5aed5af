using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Engines;

/// <summary>A drive's rate as an engine takes it: a whole number of bytes for each thread, in each period.</summary>
internal sealed record Pace(Workload Workload, double Iops, int PeriodsPerSecond)
{
    // Half of what a drive may miss its rate by.
    private const double MostError = Rate.Tolerance / 2;

    /// <summary>Null for a workload without a rate.</summary>
    public static Pace? Of(Workload workload, int periodsPerSecond) =>
        workload.RateIops is { } iops ? new(workload, iops, periodsPerSecond) : null;

    /// <summary>Never 0, which both engines take for no limit.</summary>
    public long Bytes(double share = 1) => Math.Max(1, (long)Math.Round(Iops * share / IopsPerByte));

    public IEnumerable<string> Problems(Load load, string engine)
    {
        var (name, rate) = (Workload.Name, Workload.Rate!.Value);
        foreach (var argument in load.ExtraArguments.Where(SetsPace))
        {
            yield return $"Workload '{name}' has a \"rate\", and the extra argument '{argument}' sets a pace too. Remove one of them.";
        }

        var held = Bytes() * IopsPerByte;
        if (Math.Abs(held / Iops - 1) > MostError)
        {
            var least = rate.Show(Math.Ceiling(0.5 / MostError * IopsPerByte), Workload.BlockSize);
            yield return $"{engine} cannot hold workload '{name}' to {rate.Describe()} with {Display.Count(Workload.Threads, "thread")}: "
                + $"it paces each thread in whole bytes, and would give {rate.Show(held, Workload.BlockSize)}. "
                + $"Use {(Workload.Threads > 1 ? "fewer threads, or " : "")}a rate of at least {least}.";
        }
    }

    private double IopsPerByte => (double)Workload.Threads * PeriodsPerSecond / Workload.BlockSize;

    // Even -g0 would replace the rate.
    private static bool SetsPace(string argument) =>
        Campaign.IsPacing(argument)
        || argument is ['-', 'g', ..]
        || argument.Split('=')[0] is "--rate" or "--rate_iops";
}
