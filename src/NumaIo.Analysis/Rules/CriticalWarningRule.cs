using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Health;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

internal static class CriticalWarningRule
{
    public const string Id = "critical-warning";

    public static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        DriveHealth
            .Of(analysis.Record)
            .Where(drive => drive.Warnings.Count > 0)
            .GroupBy(drive => string.Join(", ", drive.Warnings), drive => drive.Target.Key)
            .Select(drives => new Finding(
                Id,
                Severity.Error,
                $"{Display.List(drives)} raised a critical warning: {drives.Key}.",
                "This is the drive's own report, in its health log.",
                "For temperature, improve the airflow and measure again. Otherwise take the drive out of the test."
            )
            {
                Drives = [.. drives],
            });
}
