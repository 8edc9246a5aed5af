using NumaIo.Analysis;
using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Cli.Output;

/// <summary>The fill and the rounds, as JSON and as text.</summary>
internal static class PreconditionOutput
{
    public static object? Json(CampaignAnalysis analysis) => PreconditionRecord.Of(analysis.Record) is not { } record ? null : new
    {
        Fills = record.Fills.Select(fill => new
        {
            Drive = fill.Key,
            fill.Progress.SizeBytes,
            fill.Progress.CoveredBytes,
            Complete = fill.Progress.IsComplete,
            fill.Progress.Failure,
            Purged = fill.Purge is { NotTrimmed: null },
            PurgeFailure = fill.Purge?.NotTrimmed,
            WrittenBytes = fill.Writes.PreconditioningBytes,
            fill.Writes.RandomBytes,
            RandomFillFailure = fill.Writes.Failure,
            fill.WriteCache,
        }),
        Rounds = record.Series.Select(series => new
        {
            Drive = series.Key,
            Workload = series.Workload.Name,
            series.State,
            series.Iops,
            SteadyAfterRound = series.SteadyAfter,
            series.Window?.RangePercent,
            series.Window?.SlopePercent,
            series.Failure,
        }),
    };

    public static void Print(CampaignAnalysis analysis)
    {
        if (PreconditionRecord.Of(analysis.Record) is not { Fills.Count: > 0 } record)
        {
            return;
        }

        Terminal.Line();
        Terminal.Heading("Preconditioning");
        if (record.Fills.Any(fill => fill.Purge is not null))
        {
            Terminal.Line($"  Trimmed first: {record.Fills.Count(fill => fill.Purge is { NotTrimmed: null })} of {record.Fills.Count}");
        }

        Terminal.Line($"  Written twice over: {record.Fills.Count(fill => fill.Progress.IsComplete)} of {record.Fills.Count}");
        foreach (var (key, progress, _, _, _) in record.Fills.Where(fill => !fill.Progress.IsComplete))
        {
            Terminal.Line($"    {key}: {Display.Percent(Math.Floor(progress.Percent))}{(progress.Failure is null ? "" : $", then failed: {progress.Failure}")}");
        }

        if (record.Fills.Any(fill => fill.Writes.RandomBytes > 0))
        {
            Terminal.Line($"  Written at random since: at least {Display.Percent(Math.Floor(100 * record.Fills.Min(fill => fill.RandomPasses)))} of the capacity");
        }

        foreach (var fill in record.Fills.Where(fill => fill.Writes.Failure is not null))
        {
            Terminal.Line($"    {fill.Key}: the random fill failed: {fill.Writes.Failure}");
        }

        foreach (var workload in record.Series.GroupBy(series => series.Workload))
        {
            var latest = workload.GroupBy(series => series.Key).Select(drive => drive.Last()).ToList();
            Terminal.Line($"  {workload.Key.Name}: {latest.Count(series => series.State == DriveState.Steady)} of {latest.Count} steady "
                + $"after {Display.Count(latest.Max(series => series.Iops.Count), "round")}");
        }
    }
}
