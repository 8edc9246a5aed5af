using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class KernelCostRisingRule
{
    public const string Id = "kernel-cost-rising";

    private const double Growth = 1.25;

    /// <summary>Below this much kernel time for each thread, the cost per I/O is mostly the cost of waking up.</summary>
    private const double LeastKernelPercent = 25;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var rises = Rises(analysis).ToList();
        if (analysis.Quotable(rises, rise => rise.To).MaxBy(rise => (rise.CostsIops, rise.Ratio)) is { } worst)
        {
            var points = rises.ConvertAll(rise => rise.To);
            yield return (Describe(analysis, worst) with { Detail = analysis.Extent(points) }).About(points);
        }
    }

    internal static Finding? At(CampaignFigures analysis, PointSummary point) =>
        Rises(analysis).FirstOrDefault(rise => ReferenceEquals(rise.To, point)) is { } rise
            ? Describe(analysis, rise)
            : null;

    private static Finding Describe(CampaignFigures analysis, Rise rise)
    {
        const string Contention =
            "The likely cause is contention in the storage stack: locks or memory that all drives' I/Os share.";
        const string Compare =
            "Compare NUMA profiles, and NVMe drivers (on Server 2025, the native path). A kernel profile from WPR or perf names the lock.";

        var cost = Suspicion.Of(
            LimitKind.KernelCost,
            [.. DriveAtPoint.Of(rise.To)],
            Cost(rise.To),
            Cost(rise.From)
        ) with
        {
            MostGain = rise.Gain,
        };
        var (cause, advice) = rise switch
        {
            { CostsIops: true } => (Contention, Compare),
            { LostIops: true } => (
                "The CPUs had room and did no more kernel work for each drive, so this is likelier a result of the lower IOPS than their cause.",
                null
            ),
            _ => (Contention + " It costs no IOPS yet.", (string?)Compare),
        };
        return new Finding(
            Id,
            rise.CostsIops ? Severity.Warning : Severity.Info,
            $"Kernel time per I/O rose from {Display.Brief(cost.Reference)} to {Display.Brief(cost.Value)} microseconds "
                + $"between {rise.From.DriveCount} and {analysis.Name(rise.To)}.",
            cause,
            advice
        )
        {
            Suspicion = cost,
        };
    }

    private static IEnumerable<Rise> Rises(CampaignFigures analysis) =>
        analysis.Sweeps.Where(sweep => !sweep.Points[0].SharesOneDevice).SelectMany(Rises);

    private static IEnumerable<Rise> Rises(Sweep sweep)
    {
        var points = sweep
            .Points.Where(point => point.KernelCost?.Mean > 0 && point.Drives.Any(drive => drive.Iops is not null))
            .ToList();
        return points
            .Skip(1)
            .Select((point, position) => new Rise(points.Take(position + 1).MinBy(Cost)!, point))
            .Where(rise =>
                rise.Ratio >= Growth
                && rise.To.KernelCost!.Samples.Min() > rise.From.KernelCost!.Samples.Max()
                && rise.To.MachineKernelPercent * CpuSaturatedRule.CpusPerThread(rise.To) >= LeastKernelPercent
            );
    }

    private static double Cost(PointSummary point) => point.KernelCost!.Mean;

    private sealed record Rise(PointSummary From, PointSummary To)
    {
        private const double KeptShare = 0.9;
        private const double MoreWork = 1.1;

        public double Ratio => Cost(To) / Cost(From);

        public bool LostIops => To.IopsPerDrive < KeptShare * From.IopsPerDrive;

        // The same kernel time over fewer I/Os is also a higher cost, but then something else took the I/Os.
        public bool CostsIops =>
            LostIops
            && (
                Ratio * To.IopsPerDrive > MoreWork * From.IopsPerDrive
                || !DriveAtPoint.Of(To).All(CpuSaturatedRule.HasRoom)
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
}
