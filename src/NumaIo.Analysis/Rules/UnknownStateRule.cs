using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>Raw drives that were measured as they were found. NumaIo fills its own files, and knows nothing of what came before an imported run.</summary>
internal static class UnknownStateRule
{
    public const string Id = "unknown-state";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var unknown = analysis
            .Points.SelectMany(point => point.Runs)
            .Where(run => run.Imported is null)
            .SelectMany(run =>
                run.Drives.Zip(run.Point.Drives, (result, placed) => (run.Point, result.State, placed.Target))
            )
            .Where(item => item.State == DriveState.Unknown && item.Target.Kind == TargetKind.Raw)
            .ToList();
        if (unknown.Count == 0)
        {
            yield break;
        }

        var drives = unknown.Select(item => item.Target.Key).Distinct().ToList();
        yield return new Finding(
            Id,
            Severity.Info,
            $"{Display.Count(drives.Count, "drive")} {(drives.Count == 1 ? "was" : "were")} measured without preconditioning: {Display.List(drives)}.",
            "A new or trimmed drive answers reads without touching its flash, and takes writes faster than it can sustain.",
            analysis.Record.Campaign.Precondition is null
                ? "Before comparing with a data sheet, set \"precondition\": true, which destroys the drives' data."
                : "The fill did not finish there. Fix the cause of its failure, and measure again in a new folder."
        )
        {
            Points = [.. unknown.Select(item => item.Point.Id).Distinct()],
            Drives = drives,
        };
    }
}
