using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>Latency against IOPS, for workloads whose queue depth is swept.</summary>
internal static class DepthCharts
{
    public static IEnumerable<Chart?> Of(CampaignAnalysis analysis, Func<Sweep, int> style)
    {
        foreach (var family in analysis.Sweeps.GroupBy(sweep => sweep.Workload with { QueueDepth = 0 }))
        {
            var points = family.SelectMany(sweep => sweep.Points.Where(point => point.Iops is not null).Select(point => (Sweep: sweep, Point: point))).ToList();
            var swept = points.GroupBy(item => item.Point.DriveCount).Where(count => count.DistinctBy(item => item.Sweep.Workload).Count() > 1).ToList();
            foreach (var count in new[] { swept.MaxBy(count => count.Key), swept.MinBy(count => count.Key) }.Distinct().Where(count => count is not null))
            {
                var lines = count!.OrderBy(item => item.Sweep.Workload.QueueDepth).GroupBy(item => Labels.Of(item.Sweep)).Select(line => new Line(
                    line.Key,
                    style(line.First().Sweep),
                    [.. line.Select(item => item.Point).Where(point => point.MeanLatencyMs is not null).Select(Mark)]));
                var depths = string.Join(", ", count!.Select(item => item.Sweep.Workload.QueueDepth).Distinct().Order());
                var drives = Display.Count(count!.Key, Labels.Noun(count.First().Point.Point));
                yield return new LineChart($"Latency against IOPS, {drives}", "IOPS", "Mean latency, ms", [.. lines]).ToChart(
                    $"{Labels.Of(family.Key)[..^1]}{depths}",
                    "One marker for each queue depth, rising along the line. Where it turns upward, more depth only adds waiting.");
            }
        }
    }

    private static Mark Mark(PointSummary point) => new(point.Iops!.Mean, point.MeanLatencyMs!.Mean, point.MeanLatencyMs.Margin);
}
