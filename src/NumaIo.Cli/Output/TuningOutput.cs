using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Tuning;
using NumaIo.Model.Text;

namespace NumaIo.Cli.Output;

/// <summary>What <c>tune</c> found, as JSON and as text.</summary>
internal static class TuningOutput
{
    public static IEnumerable<object> Json(CampaignAnalysis analysis) =>
        analysis.Tuning.Select(result => new
        {
            Workload = result.Point.Workload.Name,
            result.Point.Workload.BlockSize,
            result.Point.Workload.WritePercent,
            result.Point.NumaProfile,
            result.Point.Placement,
            DriveCount = result.Point.Drives.Count,
            result.PeakIops,
            PeakAtEdge = result.PeakNeedsAllThreads,
            PointsTried = result.Tried.Count,
            Best = Best(result),
            Notes = TuningText.Notes(result),
            Tried = result.Tried.Select(Tried),
            Decisions = result.Decisions.Select(step => new { step.Decision.Action, step.Reason }),
        });

    public static void Print(CampaignAnalysis analysis)
    {
        if (analysis.Tuning.Count == 0)
        {
            return;
        }

        Terminal.Line(TuningText.Goal(analysis.Record.Campaign.Tuning));
        foreach (var series in analysis.Tuning.GroupBy(TuningText.Series))
        {
            Terminal.Line();
            Terminal.Line(series.Key);
            Terminal.Table(
                ["Drives", ">Threads", ">Depth", ">Cores", ">IOPS", ">Per core", ">p99 ms", ">Peak", ">Tried"],
                series.Select(Row)
            );
            foreach (var result in series)
            {
                var lines = TuningText.Notes(result).Prepend(result.Flags).OfType<string>().ToList();
                lines.ForEach(line => Terminal.Line($"  {TuningText.Drives(result)}: {line}"));
            }
        }
    }

    private static object? Best(TuningResult result) =>
        result.Best is { } best
            ? new
            {
                best.Point.Workload.Threads,
                best.Point.Workload.QueueDepth,
                result.Cores,
                Iops = best.Iops?.Mean,
                IopsLow = best.Iops?.Low,
                IopsHigh = best.Iops?.High,
                result.IopsPerCore,
                best.P99LatencyMs,
                Confirmed = result.IsConfirmed,
                result.Flags,
            }
            : null;

    private static object Tried(PointSummary point) =>
        new
        {
            point.Point.Workload.Threads,
            point.Point.Workload.QueueDepth,
            Runs = point.Runs.Count,
            FailedRuns = point.FailedRuns.Count,
            Iops = point.Iops?.Mean,
            point.P99LatencyMs,
        };

    private static string[] Row(TuningResult result) =>
        [
            Display.Number(result.Point.Drives.Count),
            Display.Number(result.Best?.Point.Workload.Threads),
            Display.Number(result.Best?.Point.Workload.QueueDepth),
            Display.Number(result.Cores),
            Display.Number(result.Best?.Iops?.Mean),
            Display.Number(result.IopsPerCore),
            Display.Brief(result.Best?.P99LatencyMs),
            Display.Number(result.PeakIops),
            Display.Number(result.Tried.Count),
        ];
}
