using NumaIo.Analysis.Doctor;
using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Rules;

public static class LinkDegradedRule
{
    public const string Id = "link-degraded";

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var degraded = DriveAtPoint.All(analysis).FindAll(drive => drive.Drive?.Pcie?.IsDegraded == true);
        if (degraded.Count > 0)
        {
            var links = degraded
                .GroupBy(drive => drive.Drive!.Pcie!.DescribeLink())
                .Select(alike => $"{Wording.Keys(alike)} at {alike.Key}");
            // A slow link holds back only a drive that fills it.
            var quoted = analysis.Quotable(degraded)[0];
            var full = degraded.Where(drive =>
                ReferenceEquals(drive.Point, quoted.Point) && LinkSaturatedRule.IsFull(drive)
            );
            yield return new Finding(
                Id,
                degraded.WarningLevel(),
                $"PCIe ran below the drive's ability: {string.Join("; ", links)}.",
                "The slot is slower than the drive, or the link trained badly.",
                DriveChecks.LinkRemedy
            )
            {
                Suspicion = new(
                    LimitKind.DegradedLink,
                    quoted.Point,
                    [.. full.Select(drive => drive.Key)],
                    quoted.LinkShare,
                    Reference: 1
                ),
            }.About(degraded);
        }
    }
}
