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
    private const int MostMarks = 120;
    private const int MostMarkedRounds = 30;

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
                    ("Trimmed first", fill => Trimmed(fill.Purge)),
                    ("Written in preconditioning", fill =>
                        Cell.Of(fill.Writes.PreconditioningBytes, Display.Capacity(fill.Writes.PreconditioningBytes))
                    ),
                    ("At random since the fill, of its capacity", fill =>
                        Cell.Percent(Math.Floor(100 * fill.RandomPasses))
                    ),
                    ("Write cache", fill => fill.WriteCache?.Word() ?? "unknown"),
                    ("Failure", fill => fill.Progress.Failure ?? fill.Writes.Failure)
                ),
                Purged = record.Fills.Any(fill => fill.Purge is { NotTrimmed: null }),
                RandomFill = analysis.Record.Steps.OfType<RandomFillStep>().Any()
                    ? Display.Percent(100 * analysis.Record.Campaign.Precondition!.RandomPasses)
                    : null,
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

    public static IEnumerable<Chart> Charts(CampaignAnalysis analysis) =>
        PreconditionRecord.Of(analysis.Record) is { } record
            ? RoundCharts(record)
                .Prepend(RandomFillChart(analysis.Record, record))
                .OfType<Chart>()
                .Select(chart => chart with { Synthetic = analysis.Record.IsSynthetic })
            : [];

    /// <summary>The rounds in which one of these drives did not settle.</summary>
    public static Chart? ChartOfUnsteady(CampaignAnalysis analysis, IReadOnlyList<string> drives)
    {
        var unsteady = PreconditionRecord
            .Of(analysis.Record)
            ?.Series.FirstOrDefault(series => series.State == DriveState.NotSteady && drives.Contains(series.Key));
        return Charts(analysis).FirstOrDefault(chart => chart.Subject == unsteady?.Workload.Describe());
    }

    private static Chart? RandomFillChart(CampaignRecord campaign, PreconditionRecord record)
    {
        Line LineOf(FilledDrive drive, int position)
        {
            var curve = RandomFillCurve.Of(campaign.Steps, drive.Key).ToList();
            var marks = curve
                .Chunk((curve.Count / MostMarks) + 1)
                .Select(chunks => new Mark(
                    100.0 * chunks[^1].Bytes / drive.Progress.SizeBytes,
                    chunks.Average(chunk => chunk.BytesPerSecond) / (1 << 20)
                ));
            return new(ShortName(drive.Key), position, [.. marks]);
        }

        var lines = record.Fills.Select(LineOf).ToList();
        return new LineChart("Random fill", "Written at random, % of capacity", "MiB/s", lines)
        {
            Dense = lines.Exists(line => line.Marks.Count > MostMarkedRounds),
        }.ToChart("Random writes before the rounds", "A line for each drive. Its write cliff is where the line falls.");
    }

    /// <summary>For each workload, every drive's first series, which shows it settling, and any later one that ended unsteady.</summary>
    private static IEnumerable<Chart?> RoundCharts(PreconditionRecord record)
    {
        var keys = record.Fills.Select(fill => fill.Key).ToList();
        foreach (var workload in record.Series.GroupBy(series => series.Workload))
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
                            $"{ShortName(series.Key)}{(series.State == DriveState.NotSteady ? " (not steady)" : "")}",
                            Math.Max(0, keys.IndexOf(series.Key)),
                            [.. series.Iops.Select((iops, round) => new Mark(round + 1, iops))]
                        ))
                );
            var many = workload.Any(series => series.Iops.Count > MostMarkedRounds);
            yield return new LineChart($"Rounds of {workload.Key.Name}", "Round", "IOPS", [.. lines])
            {
                CountsOnX = !many,
                Dense = many,
            }.ToChart(
                workload.Key.Describe(),
                "A line for each drive. It is steady once five rounds in a row are level."
            );
        }
    }

    private static string ShortName(string key) => key[(key.LastIndexOfAny(['/', '\\']) + 1)..];

    private static string Trimmed(PurgeStep? purge) =>
        purge switch
        {
            null => "no",
            { NotTrimmed: { } reason } => $"no: {reason}",
            _ => "yes",
        };

    private static Cell Outcome(RoundSeries series) =>
        series switch
        {
            { Failure: { } failure } => Cell.Ranked(null, $"failed: {failure}", bad: true),
            { SteadyAfter: { } rounds } => Cell.Ranked(rounds, $"steady after {Display.Count(rounds, "round")}"),
            { State: DriveState.NotSteady } => Cell.Ranked(null, "not steady", bad: true),
            _ => "unfinished",
        };
}
