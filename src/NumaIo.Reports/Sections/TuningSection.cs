using NumaIo.Analysis;
using NumaIo.Analysis.Tuning;
using NumaIo.Model.Results;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;
using NumaIo.Reports.Points;

namespace NumaIo.Reports.Sections;

/// <summary>The best settings that <c>tune</c> found, and how it came to them.</summary>
internal static class TuningSection
{
    /// <summary>Keeps the file small enough to mail.</summary>
    private const int MostCharts = 12;

    public static Section? Of(CampaignAnalysis analysis, bool withCharts)
    {
        if (analysis.Tuning.Count == 0)
        {
            return null;
        }

        var charts = withCharts ? Charts(analysis).ToList() : [];
        return Section.Of(
            "tuning",
            "Best settings",
            new
            {
                Goal = TuningText.Goal(analysis.Record.Campaign.Tuning),
                Series = analysis
                    .Tuning.GroupBy(TuningText.Series)
                    .Select(series => new
                    {
                        Title = series.Key,
                        Winners = Winners(series),
                        Notes = series
                            .SelectMany(result =>
                                TuningText.Notes(result).Select(note => $"{TuningText.Drives(result)}: {note}")
                            )
                            .ToList(),
                    })
                    .ToList(),
                Charts = charts.Take(MostCharts).ToList(),
                LeftOut = charts.Count - MostCharts,
                Searches = analysis.Tuning.Select(result => Trail(result, analysis.Record)).ToList(),
            }
        );
    }

    public static IEnumerable<Chart> Charts(CampaignAnalysis analysis) =>
        analysis.Tuning.Count == 0
            ? []
            : TuningCharts.Of(analysis.Tuning).Select(chart => chart with { Synthetic = analysis.Record.IsSynthetic });

    private static Table Winners(IEnumerable<TuningResult> results) =>
        Table.Of(
            results,
            (Labels.CountHeading(results.First().Point), result => Cell.Number(result.Point.Drives.Count)),
            ("Cores", result => Cell.Number(result.Cores)),
            ("IOPS", result => Cell.Number(result.Best?.Iops?.Mean)),
            ("95%", result => Cell.Interval(result.Best?.Iops)),
            ("IOPS per core", result => Cell.Number(result.IopsPerCore)),
            ("p99, ms", result => Cell.Number(result.Best?.P99LatencyMs, 3)),
            (results.First().MaxP99Ms is null ? "Peak IOPS" : "Peak IOPS within the limit", result =>
                Cell.Number(result.PeakIops)
            ),
            ("Flags for numaio run", result => result.Flags)
        );

    private static object Trail(TuningResult result, CampaignRecord record) =>
        new
        {
            Title = Labels.Join(TuningText.Series(result), TuningText.Drives(result)),
            Tried = Table.Of(
                result.Tried,
                ("Threads", point => Cell.Number(point.Point.Workload.Threads)),
                ("Depth", point => Cell.Number(point.Point.Workload.QueueDepth)),
                ("Runs", point => Cell.Number(point.Runs.Count)),
                ("IOPS", point => Cell.Number(point.Iops?.Mean)),
                ("p99, ms", point => Cell.Number(point.P99LatencyMs, 3)),
                ("Failure", point => point.FailedRuns is [var first, ..] ? first.Failure : null)
            ),
            Decisions = result.Decisions.Select(step => step.Reason).ToList(),
            Commands = result.Best is { } best ? RunCommands.Of(best.Runs[0], record.Shell) : null,
        };
}
