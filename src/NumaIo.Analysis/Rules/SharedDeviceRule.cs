using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

internal static class SharedDeviceRule
{
    public const string Id = "shared-device";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        if (analysis.Points.Where(point => point.SharesOneDevice).ToList() is [_, ..] shared)
        {
            yield return new Finding(
                Id,
                Severity.Info,
                (
                    analysis.SharesOneDevice
                        ? "The targets"
                        : $"The targets of {Display.Names(shared.Select(point => point.Point.Workload.Name))}"
                )
                    + " are files that share one device, so these figures show that the pipeline works, not how drives scale.",
                Advice: "To measure scaling, run the drive-scaling campaign on raw drives, or put each file on its own drive."
            ).About(shared);
        }
    }
}
