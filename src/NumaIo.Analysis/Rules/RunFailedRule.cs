using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

internal static class RunFailedRule
{
    public const string Id = "run-failed";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var failed = analysis.Record.Runs.Where(run => !run.Counts).ToList();
        if (failed.Count == 0)
        {
            yield break;
        }

        var drives = failed
            .SelectMany(run => run.Drives)
            .Where(drive => drive.Failure is not null)
            .Select(drive => drive.Key)
            .Distinct()
            .ToList();
        yield return new Finding(
            Id,
            Severity.Error,
            $"{Display.Count(failed.Count, "run")} of {analysis.Record.Runs.Count()} failed and {(failed.Count == 1 ? "is" : "are")} in no figure.",
            Advice: analysis.Record.Manifest.Imported
                ? "Fix the cause, run it again and import the new report."
                : "The report has each command and its error output. Fix the cause, then run again with --retry-failed."
        )
        {
            Detail = $"The first: {failed[0].Failure?.TrimEnd('.')}.",
            Points = [.. failed.Select(run => run.Point.Id).Distinct()],
            Drives = drives,
        };
    }
}
