using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class ImplausibleRule
{
    public const string Id = "implausible";

    internal const double MostShare = 1;

    // Just beyond four lanes of PCIe 6.0, and well beyond the fastest drives' small reads: about 10M IOPS and 5 microseconds.
    private const double MostMibPerSecond = 32_000;
    private const double MostIops = 20_000_000;
    private const double LeastLatencyMs = 0.002;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        BeyondLink(analysis).Concat(BeyondAnyDrive(analysis));

    // Cached runs have a finding of their own, and a known link is the stricter test of a rate.
    private static IEnumerable<Finding> BeyondAnyDrive(CampaignFigures analysis) =>
        from drive in DriveAtPoint.All(analysis)
        where !CachedIoRule.IsCached(drive.Point) && drive.LinkShare is not > MostShare
        let excess = Excess(drive)
        where excess is not null
        group (Drive: drive, Excess: excess) by excess.Limit into alike
        let drives = alike.Select(one => one.Drive).ToList()
        let first = alike.First()
        select new Finding(
            Id,
            Severity.Warning,
            $"{first.Drive.Key} gave {first.Excess.Figure}, which no single drive can: {alike.Key}.",
            "A cache or a hole in a file likely answered, or the target is memory or an array of drives.",
            "Do not quote these figures as one drive's. Measure the raw drive, or a file that has been written from end to end."
        )
        {
            Detail = analysis.Extent(drives),
        }.About(drives);

    private static Excessive? Excess(DriveAtPoint drive)
    {
        if (drive.LinkShare is null && drive.LinkBytesPerSecond / (1 << 20) > MostMibPerSecond)
        {
            return new(
                $"{Display.Number(drive.Summary.MibPerSecond!.Mean)} MiB/s",
                $"four lanes of PCIe 6.0 carry under {Display.Number(MostMibPerSecond)} MiB/s each way"
            );
        }

        // An engine rounds a mean to 0 as readily as it prints 0 for one that it did not measure.
        if (drive.Summary[MetricTable.MeanLatency]?.Mean is > 0 and < LeastLatencyMs and var latency)
        {
            return new(
                $"a mean latency of {Display.Number(latency, 4)} ms",
                $"a trip to a drive and back takes over {Display.Number(LeastLatencyMs, 3)} ms"
            );
        }

        return drive.Iops > MostIops
            ? new($"{Display.Brief(drive.Iops)} IOPS", $"the fastest stay far below {Display.Brief(MostIops)}")
            : null;
    }

    private static IEnumerable<Finding> BeyondLink(CampaignFigures analysis)
    {
        // Files on one drive share its link.
        var over = DriveAtPoint
            .All(analysis)
            .Where(drive => drive.LinkShare is not null)
            .GroupBy(drive => (drive.Point.Point.Id, drive.Drive!.Path))
            .Where(link => link.Sum(drive => drive.LinkShare) > MostShare)
            .ToList();
        if (over.MaxBy(link => link.Sum(drive => drive.LinkShare)) is not { } worst)
        {
            yield break;
        }

        List<DriveAtPoint> drives = [.. over.SelectMany(link => link)];
        var pcie = worst.First().Drive!.Pcie!;
        yield return new Finding(
            Id,
            Severity.Warning,
            $"{Wording.Keys(drives)} moved more data than the PCIe link can carry: {Display.Number(worst.Sum(drive => drive.LinkBytesPerSecond) / (1 << 20))} MiB/s "
                + $"one way, where {pcie.DescribeLink()} allows {Display.Number(pcie.BytesPerSecond / (1 << 20))}.",
            "A cache or a hole in a file likely answered, or the link is virtual and its speed means nothing.",
            "Do not quote these figures. Measure the raw drive, or a file that has been written from end to end."
        )
        {
            Detail = analysis.Extent(drives),
        }.About(drives);
    }

    private sealed record Excessive(string Figure, string Limit);
}
