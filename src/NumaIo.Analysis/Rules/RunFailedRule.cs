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
        var all = analysis.Record.Runs.Count();
        var summary = failed[0].Part is null
            ? RunsFailed(failed.Count, all)
            : $"{Display.Count(failed.Count, "part")} of {all} failed. Only the drives that were measured in a failed part have it in their figures.";
        var advice = failed[0] switch
        {
            { Part: not null } => "The report has the commands and their error output.",
            _ when analysis.Record.Manifest.Imported => "Fix the cause, run it again and import the new report.",
            _ => "The report has each command and its error output. Fix the cause, then run again with --retry-failed.",
        };
        yield return new Finding(Id, Severity.Error, summary, Advice: advice)
        {
            Detail = $"{(failed.Count == 1 ? "The error" : "The first error")}: {failed[0].Failure?.TrimEnd('.')}.",
            Points = [.. failed.Select(run => run.Point.Id).Distinct()],
            Drives = drives,
        };
    }

    private static string RunsFailed(int failed, int all) =>
        (failed, all) switch
        {
            (1, 1) => "The only run failed.",
            (1, _) => $"1 run of {all} failed and is in no figure.",
            _ when failed == all => $"All {all} runs failed.",
            _ => $"{Display.Count(failed, "run")} of {all} failed and are in no figure.",
        };
}
