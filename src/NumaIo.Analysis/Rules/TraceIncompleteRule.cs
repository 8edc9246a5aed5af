using NumaIo.Analysis.Figures;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>Says why a traced campaign lacks kernel time by module, or a verdict on it.</summary>
internal static class TraceIncompleteRule
{
    public const string Id = "trace-incomplete";

    private const string Stands = "The campaign's figures stand.";
    private const string Retry = "Once that is fixed, run again with --retry-failed.";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var lastTries = analysis.Record.RunsFor(RunPurpose.Trace).Reverse().DistinctBy(run => run.Point.Id).ToList();
        if (lastTries.FindAll(run => !run.Counts) is [var last, ..] failed)
        {
            var summary = last.TraceFailure is null
                ? $"{Display.Count(failed.Count, "traced run")} failed."
                : "No trace could be recorded, so tracing stopped.";
            yield return Of(Severity.Warning, summary, $"{last.Failure!.TrimEnd('.')}.", Retry, failed);
        }

        if (lastTries.FindAll(run => run.Trace?.Warnings.Count > 0) is [var latest, ..] flawed)
        {
            var summary = $"{Display.Count(flawed.Count, "trace")} of {lastTries.Count} had a flaw.";
            yield return Of(Severity.Warning, summary, latest.Trace!.Warnings[0], advice: null, flawed);
        }

        if (lastTries.FindAll(run => run.Trace?.KernelSamples() < KernelTime.LeastSamples) is [_, ..] thin)
        {
            var summary =
                $"{Display.Count(thin.Count, "trace")} of {lastTries.Count} held too few kernel samples for a verdict on any driver (under {KernelTime.LeastSamples}).";
            yield return Of(
                Severity.Info,
                summary,
                cause: null,
                "Trace a heavier load, with a duration of 10 s or more.",
                thin
            );
        }
    }

    private static Finding Of(Severity severity, string summary, string? cause, string? advice, List<RunStep> runs) =>
        new(Id, severity, summary, cause, advice)
        {
            Detail = Stands,
            Points = [.. runs.Select(run => run.Point.Id).Reverse()],
        };
}
