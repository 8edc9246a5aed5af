using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class LinkSaturatedRule
{
    public const string Id = "link-saturated";

    /// <summary>Packet headers, commands and completions take 10 to 20% of the line rate.</summary>
    private const double FullShare = 0.8;

    private const int SmallBlock = 4096;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var full = DriveAtPoint.All(analysis).FindAll(drive => IsFull(drive) && !drive.ReachedRate());
        if (analysis.Quotable(full).MaxBy(drive => drive.LinkShare) is not { } fullest)
        {
            yield break;
        }

        var there = full.FindAll(drive => ReferenceEquals(drive.Point, fullest.Point));

        // A drive that fills the best link it can have is doing well.
        var degraded = there.Exists(drive => drive.Drive!.Pcie!.IsDegraded);

        var share = Suspicion.Of(LimitKind.FullLink, there, fullest.LinkShare, FullShare);
        var rest =
            $"That is {Wording.Share(share.Value)} of {fullest.Drive!.Pcie!.DescribeLink()}, and packet overhead takes most of the rest.";
        yield return new Finding(
            Id,
            degraded ? full.WarningLevel() : Severity.Info,
            $"The PCIe link of {Wording.Keys(there)} was full, at up to {Display.Number(fullest.Summary.MibPerSecond?.Mean)} MiB/s{analysis.SetUp(fullest.Point)}.",
            "The link is the likely limit, not the flash.",
            degraded ? "Restore the link's full speed and width, then measure again."
                : fullest.Point.Point.Workload.BlockSize > SmallBlock
                    ? "Use a smaller block size to measure the drive behind the link."
                : "There is nothing to fix: even small blocks fill the best link that it can have here."
        )
        {
            Detail = Display.Sentences(rest, analysis.Extent(full)),
            Suspicion = share,
        }.About(full);
    }

    internal static bool IsFull(DriveAtPoint drive) => drive.LinkShare is >= FullShare and <= ImplausibleRule.MostShare;
}
