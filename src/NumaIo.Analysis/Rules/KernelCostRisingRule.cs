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
        var rises = analysis.Sweeps.Where(sweep => !sweep.Points[0].SharesOneDevice).SelectMany(Rises).ToList();
        if (rises.MaxBy(rise => (rise.CostsIops, Cost(rise.To) / Cost(rise.From))) is not { } worst)
        {
            yield break;
        }

        var points = rises.ConvertAll(rise => rise.To);
        var cost = new Suspicion(LimitKind.KernelCost, worst.To, Cost(worst.To), Cost(worst.From));
        yield return new Finding(
            Id,
            worst.CostsIops ? Severity.Warning : Severity.Info,
            $"Kernel time per I/O rose from {Display.Brief(cost.Reference)} to {Display.Brief(cost.Value)} microseconds "
                + $"between {worst.From.DriveCount} and {analysis.Name(worst.To)}.",
            "The likely cause is contention in the storage stack: locks or memory that all drives' I/Os share."
                + (worst.CostsIops ? "" : " It costs no IOPS yet."),
            "Compare NUMA profiles, and NVMe drivers (on Server 2025, the native path). A kernel profile from WPR or perf names the lock."
        )
        {
            Detail = analysis.Extent(points),
            Suspicion = cost,
        }.About(points);
    }

    private static IEnumerable<Rise> Rises(Sweep sweep)
    {
        var points = sweep.Points.Where(point => point.KernelMicrosecondsPerIo?.Mean > 0).ToList();
        return points
            .Skip(1)
            .Select((point, position) => new Rise(points.Take(position + 1).MinBy(Cost)!, point))
            .Where(rise =>
                Cost(rise.To) >= Growth * Cost(rise.From)
                && rise.To.KernelMicrosecondsPerIo!.Samples.Min() > rise.From.KernelMicrosecondsPerIo!.Samples.Max()
                && rise.To.MachineKernelPercent * CpuSaturatedRule.CpusPerThread(rise.To) >= LeastKernelPercent
            );
    }

    private static double Cost(PointSummary point) => point.KernelMicrosecondsPerIo!.Mean;

    private sealed record Rise(PointSummary From, PointSummary To)
    {
        private const double KeptShare = 0.9;

        public bool CostsIops => To.IopsPerDrive < KeptShare * From.IopsPerDrive;
    }
}
