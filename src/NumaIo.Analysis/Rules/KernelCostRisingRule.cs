using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class KernelCostRisingRule
{
    public const string Id = "kernel-cost-rising";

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

    private static Finding Describe(CampaignFigures analysis, KernelRise rise)
    {
        const string Contention =
            "The likely cause is contention in the storage stack: locks or memory that all drives' I/Os share.";
        const string Compare = "Compare NUMA profiles, and NVMe drivers (on Server 2025, the native path).";

        var cost = Suspicion.Of(
            LimitKind.KernelCost,
            [.. DriveAtPoint.Of(rise.To)],
            Cost(rise.To),
            Cost(rise.From)
        ) with
        {
            MostGain = rise.Gain,
        };
        var next = rise.Attribution switch
        {
            null => $"{Compare} Run again with --trace, into the same folder, to name the driver.",
            { Module: { } module } => KernelHotspotRule.Advice(module),
            _ => Compare,
        };
        var named = rise.Attribution is { Module: not null } found ? found.Sentence(rise.To.Machine?.Host.Os) : null;
        var seen =
            $"Kernel time per I/O rose from {Display.Brief(cost.Reference)} to {Display.Brief(cost.Value)} microseconds "
            + $"between {rise.From.DriveCount} and {analysis.Name(rise.To)}.";
        var (cause, advice) = rise switch
        {
            { CostsIops: true } => (Contention, next),
            { LostIops: true } => (
                "The CPUs had room and did no more kernel work for each drive, so this is likelier a result of the lower IOPS than their cause.",
                null
            ),
            _ => (Contention + " It costs no IOPS yet.", (string?)next),
        };
        return new Finding(
            Id,
            rise.CostsIops ? Severity.Warning : Severity.Info,
            Display.Sentences(seen, named),
            cause,
            advice
        )
        {
            Suspicion = cost,
            Module = rise.Attribution?.Module,
        };
    }

    internal static IEnumerable<KernelRise> Rises(CampaignFigures analysis) =>
        analysis.Sweeps.Where(sweep => !sweep.Points[0].SharesOneDevice).SelectMany(Rises);

    private static IEnumerable<KernelRise> Rises(Sweep sweep)
    {
        var points = sweep
            .Points.Where(point => point.KernelCost?.Mean > 0 && point.Drives.Any(drive => drive.Iops is not null))
            .ToList();
        return points
            .Skip(1)
            .Select((point, position) => new KernelRise(points.Take(position + 1).MinBy(Cost)!, point))
            .Where(rise => rise.IsClear);
    }

    private static double Cost(PointSummary point) => point.KernelCost!.Mean;
}
