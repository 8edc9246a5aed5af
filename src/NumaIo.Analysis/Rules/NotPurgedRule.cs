using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>Drives that the campaign was to purge, and could not trim.</summary>
internal static class NotPurgedRule
{
    public const string Id = "not-purged";

    public static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        from purge in PreconditionRecord.PurgesOf(analysis.Record)
        where purge.NotTrimmed is not null
        group purge.Key by purge.NotTrimmed into drives
        select new Finding(
            Id,
            Severity.Warning,
            $"{Display.List(drives)} could not be purged.",
            "The fill began on whatever the flash held, so earlier use may still show in the figures.",
            "For a known start, format the drive with its maker's tool, and measure again in a new folder."
        )
        {
            Detail = $"The reason: {drives.Key}.",
            Drives = [.. drives],
        };
}
