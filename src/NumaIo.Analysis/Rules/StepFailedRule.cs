using NumaIo.Analysis.Figures;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>Memory measurements and application runs that gave no figure.</summary>
internal static class StepFailedRule
{
    public const string MemoryId = "memory-failed";
    public const string ApplicationId = "application-failed";

    private const string Retry = "Fix the cause, then run again with --retry-failed.";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        foreach (
            var tries in analysis
                .Record.Steps.OfType<MemoryStep>()
                .GroupBy(step => step.NumaProfile)
                .Where(tries => !tries.Any(step => step.Counts))
        )
        {
            yield return new(
                MemoryId,
                Severity.Error,
                $"Memory could not be measured{(tries.Key is null ? "" : $" under {tries.Key}")}.",
                Advice: Retry
            )
            {
                Detail = tries.Last().Failure,
            };
        }

        foreach (var runs in analysis.Record.Steps.OfType<ApplicationStep>().GroupBy(step => step.Name))
        {
            if (runs.Where(run => !run.Counts).ToList() is [var first, ..] failed)
            {
                var open = runs.GroupBy(run => run.Slot()).Any(tries => !tries.Any(run => run.Counts));
                yield return new(
                    ApplicationId,
                    open ? Severity.Error : Severity.Warning,
                    $"The application {runs.Key} failed in {failed.Count} of {Display.Count(runs.Count(), "run")}, which gave no score.",
                    Advice: "The report has each command and the end of its output. "
                        + (open ? Retry : "Each has since been retried with success.")
                )
                {
                    Detail = $"{(failed.Count == 1 ? "The error" : "The first error")}: {first.Failure}",
                };
            }
        }
    }
}
