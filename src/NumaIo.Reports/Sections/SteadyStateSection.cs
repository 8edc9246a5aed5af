using NumaIo.Analysis;
using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>How each drive was filled, and how its rounds settled.</summary>
internal static class SteadyStateSection
{
    /// <summary>Keeps the file small enough to mail.</summary>
    private const int MostCharts = 12;

    public static Section? Of(CampaignAnalysis analysis, bool withCharts)
    {
        if (PreconditionRecord.Of(analysis.Record) is not { Fills.Count: > 0 } record)
        {
            return null;
        }

        var charts = withCharts ? Charts(analysis).ToList() : [];
        return Section.Of(
            "steady-state",
            "Steady state",
            new
            {
                Charts = charts.Take(MostCharts).ToList(),
                LeftOut = charts.Count - MostCharts,
                Fills = Table.Of(
                    record.Fills,
                    ("Drive", fill => fill.Key),
                    ("Size, bytes", fill => Cell.Number(fill.Progress.SizeBytes)),
                    ("Covered, bytes", fill => Cell.Number(fill.Progress.CoveredBytes)),
                    ("Written twice over", fill => fill.Progress.IsComplete ? "yes" : "no"),
                    ("Failure", fill => fill.Progress.Failure)
                ),
                HasRounds = record.Series.Count > 0,
                Rounds = Table.Of(
                    record.Series,
                    ("Drive", series => series.Key),
                    ("Workload", series => series.Workload.Name),
                    ("From step", series => Cell.Number(series.FirstStep)),
                    ("Rounds", series => Cell.Number(series.Iops.Count)),
                    ("Outcome", series => Outcome(series)),
                    ("Mean IOPS", series => Cell.Number(series.Window?.Mean)),
                    ("Range", series => Cell.Percent(series.Window?.RangePercent, 1)),
                    ("Drift", series => Cell.Percent(series.Window?.SlopePercent, 1))
                ),
            }
        );
    }

    /// <summary>For each workload, every drive's first series, which shows it settling, and any later one that ended unsteady.</summary>
    public static IEnumerable<Chart> Charts(CampaignAnalysis analysis)
    {
        var record = PreconditionRecord.Of(analysis.Record);
        var keys = record?.Fills.Select(fill => fill.Key).ToList() ?? [];
        foreach (var workload in (record?.Series ?? []).GroupBy(series => series.Workload))
        {
            var lines = workload
                .GroupBy(series => series.Key)
                .SelectMany(drive =>
                    drive
                        .Where(series =>
                            series.State != DriveState.Filled || drive.All(other => other.State == DriveState.Filled)
                        )
                        .Where((series, position) => position == 0 || series.State == DriveState.NotSteady)
                        .Select(series => new Line(
                            $"{series.Key[(series.Key.LastIndexOfAny(['/', '\\']) + 1)..]}{(series.State == DriveState.NotSteady ? " (not steady)" : "")}",
                            Math.Max(0, keys.IndexOf(series.Key)),
                            [.. series.Iops.Select((iops, round) => new Mark(round + 1, iops))]
                        ))
                );
            var chart = new LineChart($"Rounds of {workload.Key.Name}", "Round", "IOPS", [.. lines])
            {
                CountsOnX = true,
            }.ToChart(
                workload.Key.Describe(),
                "A line for each drive. It is steady once five rounds in a row are level."
            );
            if (chart is not null)
            {
                yield return chart with
                {
                    Synthetic = analysis.Record.IsSynthetic,
                };
            }
        }
    }

    private static string Outcome(RoundSeries series) =>
        series switch
        {
            { Failure: { } failure } => $"failed: {failure}",
            { SteadyAfter: { } rounds } => $"steady after {Display.Count(rounds, "round")}",
            { State: DriveState.NotSteady } => "not steady",
            _ => "unfinished",
        };
}
