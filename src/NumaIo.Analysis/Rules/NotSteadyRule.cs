using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>Drives that were measured although their rounds ran out before the SNIA criteria held.</summary>
internal static class NotSteadyRule
{
    public const string Id = "not-steady";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var unsteady = analysis
            .Record.Runs.Where(run => run.Counts)
            .SelectMany(run =>
                run.Drives.Where(drive => drive.State == DriveState.NotSteady).Select(drive => (run.Point, drive.Key))
            );
        foreach (var workload in unsteady.GroupBy(item => item.Point.Workload.Name))
        {
            var drives = workload.Select(item => item.Key).Distinct().ToList();
            var series = PreconditionRecord
                .Of(analysis.Record)
                ?.Series.LastOrDefault(series =>
                    series.Key == drives[0]
                    && series.State == DriveState.NotSteady
                    && Access.Of(series.Workload) == Access.Of(workload.First().Point.Workload)
                );
            var figures = series?.Window is { } window
                ? $"After {series.MaxRounds} rounds, the last five of {series.Key} ranged over {Display.Percent(window.RangePercent, 1)} of their mean "
                    + $"and drifted by {Display.Percent(window.SlopePercent, 1)}; the limits are {SteadyState.MostRangePercent}% and {SteadyState.MostSlopePercent}%."
                : null;
            yield return new Finding(
                Id,
                Severity.Warning,
                $"{Display.List(drives)} did not reach steady state for {workload.Key}.",
                "The drive was still settling or throttling, or something else disturbed the machine.",
                "Check the steady-state plot and the temperatures, or give \"precondition\" a longer \"roundTime\"."
            )
            {
                Detail = figures,
                Points = [.. workload.Select(item => item.Point.Id).Distinct()],
                Drives = drives,
            };
        }
    }
}
