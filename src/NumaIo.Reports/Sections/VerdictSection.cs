using NumaIo.Analysis;
using NumaIo.Analysis.Validation;
using NumaIo.Model.Text;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>The head of a validation report: a sheet that can be signed, and then every drive's evidence.</summary>
internal static class VerdictSection
{
    public static Section? Of(CampaignAnalysis analysis)
    {
        if (analysis.Verdicts is not { } verdicts)
        {
            return null;
        }

        var evidence = verdicts
            .All.GroupBy(verdict => verdict.Drive ?? "Server")
            .Select(drive => new
            {
                drive.Key,
                Verdicts = Table.Of(
                    drive,
                    ("Verdict", verdict =>
                        Cell.Graded(verdict.Result, VerdictResult.Inconclusive) with
                        {
                            IsVerdict = true,
                        }
                    ),
                    ("Requirement", verdict => verdict.Title),
                    ("Evidence", verdict => verdict.Message)
                ),
            });
        return Section.Of(
            "verdicts",
            "Verdicts",
            new
            {
                Result = verdicts.Overall.Word(),
                Summary = verdicts.Summary(),
                NotPassed = verdicts
                    .Drives.Where(drive => drive.Result != VerdictResult.Pass)
                    .GroupBy(drive => drive.Result, drive => drive.Target.Key)
                    .OrderByDescending(same => same.Key)
                    .Select(same => new { Result = same.Key.Word(), Drives = Display.List(same) })
                    .ToList(),
                Marks = TestRecord.Marks(analysis.Record, verdicts).ToList(),
                Ratings = new RatingTable(verdicts),
                Facts = TestRecord.Facts(analysis, verdicts).ToList(),
                Evidence = evidence.ToList(),
            }
        );
    }
}
