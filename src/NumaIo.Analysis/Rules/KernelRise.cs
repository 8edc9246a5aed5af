using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Rules;

/// <summary>Kernel time per I/O at a cheaper point and a dearer one.</summary>
internal sealed record KernelRise(PointSummary From, PointSummary To)
{
    private const double Growth = 1.25;

    /// <summary>Below this much kernel time for each thread, the cost per I/O is mostly the cost of waking up.</summary>
    private const double LeastKernelPercent = 25;

    private const double KeptShare = 0.9;
    private const double MoreWork = 1.1;

    public double Ratio => To.KernelCost!.Mean / From.KernelCost!.Mean;

    public bool IsClear =>
        Ratio >= Growth
        && !To.IsSkewed
        && To.KernelCost!.Samples.Min() > From.KernelCost!.Samples.Max()
        && To.MachineKernelPercent * CpuSaturatedRule.CpusPerThread(To) >= LeastKernelPercent;

    /// <summary>Null unless both points were traced.</summary>
    public RiseAttribution? Attribution =>
        From.KernelTime is { } before && To.KernelTime is { } after ? RiseAttribution.Of(before, after) : null;

    public bool LostIops => To.IopsPerDrive < KeptShare * From.IopsPerDrive && !To.ReachedRate();

    // The same kernel time over fewer I/Os is also a higher cost, but then something else took the I/Os.
    public bool CostsIops =>
        LostIops
        && (
            Ratio * To.IopsPerDrive > MoreWork * From.IopsPerDrive || !DriveAtPoint.Of(To).All(CpuSaturatedRule.HasRoom)
        );

    /// <summary>How many more I/Os the same CPU time would do at the old cost, by Amdahl's law.</summary>
    public double Gain
    {
        get
        {
            var kernelShare = To.MachineKernelPercent / (To.MachineKernelPercent + To.MachineUserPercent) ?? 1;
            return CostsIops ? 1 / (1 - kernelShare + (kernelShare / Ratio)) : 1;
        }
    }
}
