using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Tuning;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>The cores that drives need, the knee of the latency curve, and the map of what a search tried.</summary>
internal static class TuningCharts
{
    // Far past the knee, latency is so high that it would flatten the rest of the curve.
    private const int MostTimesTheKnee = 8;

    public static IEnumerable<Chart> Of(IReadOnlyList<TuningResult> results)
    {
        var each = results
            .OrderByDescending(result => result.Point.Drives.Count)
            .SelectMany(result => new[] { Knee(result), Map(result) });
        return each.Append(Cores(results)).OfType<Chart>();
    }

    private static Chart? Cores(IReadOnlyList<TuningResult> results)
    {
        var lines = results
            .Where(result => result.Cores is not null)
            .OrderBy(result => result.Point.Drives.Count)
            .GroupBy(TuningText.Series, result => new Mark(result.Point.Drives.Count, result.Cores!.Value))
            .Where(marks => marks.Count() > 1)
            .Select((marks, style) => new Line(marks.Key, style, [.. marks]));
        var chart = new LineChart("Cores needed", Labels.CountHeading(results[0].Point), "Cores", [.. lines])
        {
            CountsOnX = true,
        };
        return chart.ToChart(
            "With the best setting for each count",
            "The cores that the load was pinned to, for all drives together."
        );
    }

    private static Chart? Knee(TuningResult result)
    {
        if (result.Best is not { P99LatencyMs: not null } best)
        {
            return null;
        }

        var winner = Setting.Of(best.Point);
        var curve =
            from point in result.Tried
            let setting = Setting.Of(point.Point)
            where point.P99LatencyMs is not null && setting.Threads >= winner.Threads
            where setting.Outstanding <= MostTimesTheKnee * winner.Outstanding
            orderby setting.Outstanding, setting.Threads
            select (setting.Outstanding, Mark: Mark(setting == winner ? best : point));
        Line[] lines =
        [
            new("Settings tried", 0, [.. curve.DistinctBy(item => item.Outstanding).Select(item => item.Mark)]),
            new($"Best: {winner}", 1, [Mark(best)]),
        ];
        return new LineChart($"The knee, {TuningText.Drives(result)}", "IOPS", "p99 latency, ms", lines).ToChart(
            TuningText.Series(result),
            "Settings with enough threads, by rising I/Os in flight. Where the line turns upward, more only adds waiting."
        );
    }

    private static Mark Mark(PointSummary point) =>
        new(point.Iops!.Mean, point.P99LatencyMs!.Value) { Name = Setting.Of(point.Point).ToString() };

    private static Chart? Map(TuningResult result)
    {
        List<int> threads = [.. result.Tried.Select(point => point.Point.Workload.Threads).Distinct().Order()];
        List<int> depths = [.. result.Tried.Select(point => point.Point.Workload.QueueDepth).Distinct().Order()];
        var highest = result.Tried.Max(point => point.Iops?.Mean);
        HeatCell Cell(PointSummary tried)
        {
            // The winner's figure is that of its fresh runs, as in the table and the headline.
            var point = tried.Point.Id == result.Best?.Point.Id ? result.Best : tried;
            var cell = HeatCell.OfIops(
                threads.IndexOf(point.Point.Workload.Threads),
                depths.IndexOf(point.Point.Workload.QueueDepth),
                point,
                highest
            ) with
            {
                Frame = point.Point.Id == result.Best?.Point.Id ? "The best setting" : null,
            };
            return result.IsOverLimit(point)
                ? cell with
                {
                    Text = cell.Text + "*",
                    Exact = Spot.Lines(cell.Exact, "Over the p99 limit"),
                }
                : cell;
        }

        return new HeatMap(
            $"IOPS of each setting tried, {TuningText.Drives(result)}",
            Axis.Depth.Name,
            [.. depths.Select(depth => $"{depth}")],
            [.. threads.Select(count => Display.Count(count, "thread"))],
            [.. result.Tried.Select(Cell)]
        ).ToChart(
            TuningText.Series(result),
            Display.Sentences(
                result.Best is null ? null : "The frame is the best setting.",
                result.Tried.Any(result.IsOverLimit)
                    ? $"A * is over the p99 limit of {Display.Brief(result.MaxP99Ms)} ms."
                    : null,
                "The strongest shade is the highest; the faintest is half of that or less. A blank was not tried."
            )
        );
    }
}
