using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Rules;

internal static class DamagedFileRule
{
    public const string Id = "damaged-file";

    public static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        analysis
            .Record.Damaged.Select(file => new Finding(
                Id,
                Severity.Error,
                $"{file.Path} was left out: {file.Reason}.",
                "It was probably edited, or damaged in a copy.",
                "Restore it from a copy. A run that is left out is measured again when the campaign is resumed."
            ))
            .Concat(
                analysis.Record.Superseded.Select(file => new Finding(
                    Id,
                    Severity.Info,
                    $"{file.Path} was left out: {file.Reason}.",
                    "The campaign has since been completed without it, so no figure is missing.",
                    "Whatever that step saw, such as an I/O error, is in no verdict."
                ))
            );
}
