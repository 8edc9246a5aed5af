using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>Latency against the load that was reached, for workloads whose rate is swept.</summary>
internal static class RateCharts
{
    private const string Caption =
        "One marker for each rate, at the load that all the drives reached together. Where the line turns upward, they are near their limit.";

    public static IEnumerable<Chart?> Of(CampaignAnalysis analysis, Func<Sweep, int> style)
    {
        foreach (var family in analysis.Sweeps.GroupBy(sweep => sweep.Workload with { Rate = null }))
        {
            var swept = family
                .OrderBy(sweep => sweep.Workload.RateIops ?? double.MaxValue)
                .SelectMany(sweep => sweep.Points, (sweep, point) => (Sweep: sweep, Point: point))
                .Where(item => item.Point.Iops is not null)
                .GroupBy(item => item.Point.DriveCount)
                .Where(count => count.DistinctBy(item => item.Sweep.Workload).Count() > 1)
                .OrderByDescending(count => count.Key)
                .ToList();
            foreach (var count in swept.Take(1).Union(swept.TakeLast(1)))
            {
                yield return Chart([.. count], "Mean", point => point.MeanLatencyMs, style);
                yield return Chart([.. count], "p99", point => Estimate.Of([point.P99LatencyMs]), style);
            }
        }
    }

    private static Chart? Chart(
        List<(Sweep Sweep, PointSummary Point)> items,
        string figure,
        Func<PointSummary, Estimate?> latency,
        Func<Sweep, int> style
    )
    {
        var (workload, first) = (items[0].Sweep.Workload, items[0].Point);
        var asked = workload.Rate!.Value.Asked();
        var perIops = asked.Value / workload.RateIops!.Value;
        var lines = items
            .GroupBy(item => Labels.Of(item.Sweep))
            .Select(line => new Line(
                line.Key,
                style(line.First().Sweep),
                [
                    .. from item in line
                    let value = latency(item.Point)
                    where value is not null
                    select new Mark(item.Point.Iops!.Mean * perIops, value.Mean, value.Margin),
                ]
            ));
        var rates = items.Select(item => item.Sweep.Workload.Rate?.Describe() ?? "unlimited").Distinct();
        var drives = Display.Count(first.DriveCount, Labels.Noun(first.Point));
        return new LineChart(
            $"{figure} latency against load, {drives}",
            $"{asked.Unit} reached",
            $"{figure} latency, ms",
            [.. lines]
        ).ToChart($"{Labels.Of(workload with { Rate = null })}; rates {string.Join("; ", rates)}", Caption);
    }
}
