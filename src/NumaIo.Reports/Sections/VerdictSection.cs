using NumaIo.Analysis;
using NumaIo.Analysis.Validation;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>The head of a validation report: the verdict, a table of drives, and then every drive's evidence.</summary>
internal static class VerdictSection
{
    public static Section? Of(CampaignAnalysis analysis) =>
        analysis.Verdicts is not { } verdicts
            ? null
            : Section.Of(
                "verdicts",
                "Verdicts",
                new
                {
                    Result = verdicts.Overall.Word(),
                    Summary = verdicts.Summary(),
                    Drives = verdicts
                        .Drives.OrderByDescending(drive => drive.Result)
                        .Select(drive => new
                        {
                            drive.Target.Key,
                            Model = Labels.Join(drive.Target.Model, Firmware(analysis, drive)),
                            Spec = drive.Spec?.Name ?? Display.Missing,
                            Result = drive.Result.Word(),
                            drive.Passed,
                            Reason = Reason(drive),
                            Verdicts = drive.Verdicts.Select(Row).ToList(),
                        })
                        .ToList(),
                    Server = verdicts.Server.Select(Row).ToList(),
                    Sources = verdicts
                        .Drives.Select(drive => drive.Spec)
                        .OfType<DriveSpec>()
                        .SelectMany(spec =>
                            spec.Ratings.Select(rating => $"{spec.Name}: {rating.Source ?? "no source given"}")
                        )
                        .Distinct()
                        .ToList(),
                }
            );

    private static string Reason(DriveVerdicts drive) =>
        drive.Reason switch
        {
            { } reason => $"{reason.Title}: {reason.Message}",
            _ when drive.Verdicts.Any(verdict => verdict.FarAboveRating) => "Far beyond a rating, so check the spec.",
            _ => "",
        };

    private static object Row(Verdict verdict) =>
        new
        {
            verdict.Title,
            Result = verdict.Result.Word(),
            verdict.Message,
        };

    private static string? Firmware(CampaignAnalysis analysis, DriveVerdicts drive) =>
        analysis
            .Record.Boots.SelectMany(boot => boot.Machine.Drives)
            .LastOrDefault(known => known.Serial == drive.Target.Key)
            ?.Firmware;
}
