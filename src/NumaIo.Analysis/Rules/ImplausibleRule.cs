using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class ImplausibleRule
{
    public const string Id = "implausible";

    internal const double MostShare = 1;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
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
}
