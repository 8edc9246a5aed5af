using NumaIo.Analysis;
using NumaIo.Analysis.Investigating;
using NumaIo.Model.Results;

namespace NumaIo.Cli.Output;

/// <summary>A folder's experiments, on the console and in JSON. Scripts rely on these names.</summary>
internal static class TrailOutput
{
    public static object? Json(CampaignAnalysis analysis) =>
        analysis.Trail is { } trail ? new { Experiments = trail.Experiments.Select(Json), trail.OutOfBudget } : null;

    public static object Json(ExperimentStep step) =>
        new
        {
            step.Change,
            step.ControlIops,
            step.TreatmentIops,
            step.ChangePercent,
            step.LowPercent,
            step.HighPercent,
            step.Effect,
            step.Pairs,
            step.Finding,
            Point = step.PointId,
            step.Drives,
            step.Flags,
        };

    public static void Print(CampaignAnalysis analysis)
    {
        if (analysis.Trail is not { Experiments.Count: > 0 } trail)
        {
            return;
        }

        Terminal.Line();
        Terminal.Table(
            ["Suspected", "Tried", "Seen", "Answer"],
            trail.Experiments.Select(step =>
                new[] { step.Suspected, step.Change, Trail.Seen(step), Trail.Answer(step) }
            )
        );
    }
}
