using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Health;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

internal static class MediaErrorsRule
{
    public const string Id = "media-errors";

    public static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        DriveHealth
            .Of(analysis.Record)
            .Where(drive => drive.NewMediaErrors > 0 || drive.Latest?.MediaErrors > 0)
            .GroupBy(drive => drive.NewMediaErrors > 0)
            .Select(drives =>
                (drives.Key ? New(drives) : Old(drives)) with
                {
                    Drives = [.. drives.Select(drive => drive.Target.Key)],
                }
            );

    private static Finding New(IEnumerable<DriveHealth> drives) =>
        new(
            Id,
            Severity.Error,
            $"Media errors rose during the campaign on {Display.List(drives.Select(drive => $"{drive.Target.Key} (by {Display.Number(drive.NewMediaErrors)})"))}.",
            "The drive counts data that it could not recover.",
            "Take it out of the test, and keep its logs for the vendor."
        );

    private static Finding Old(IEnumerable<DriveHealth> drives) =>
        new(
            Id,
            Severity.Warning,
            $"There are media errors on record for {Display.List(drives.Select(drive => $"{drive.Target.Key} ({Display.Number(drive.Latest!.MediaErrors)})"))}.",
            "The count covers the drive's whole life, and was not seen to rise.",
            "Check the drive's history before you rely on it."
        );
}
