using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Tuning;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>The cores that drives need, the knee of the latency curve, and the map of what a search tried.</summary>
internal static class TuningCharts
{
    private const int Left = 90;
    private const int Top = Chart.Heading + 22;
    private const int RowHeight = 26;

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

    private static Mark Mark(PointSummary point) => new(point.Iops!.Mean, point.P99LatencyMs!.Value);

    private static Chart Map(TuningResult result)
    {
        List<int> threads = [.. result.Tried.Select(point => point.Point.Workload.Threads).Distinct().Order()];
        var height = Top + (threads.Count * RowHeight) + 14;
        return new(
            $"IOPS of each setting tried, {TuningText.Drives(result)}",
            TuningText.Series(result),
            Chart.HalfWidth,
            height,
            sketch => Draw(sketch, result, threads)
        )
        {
            Caption =
                "The frame is the best setting. Darkest is the highest; the lightest shade is half of that or less. A blank was not tried.",
        };
    }

    private static void Draw(Sketch sketch, TuningResult result, List<int> threads)
    {
        List<int> depths = [.. result.Tried.Select(point => point.Point.Workload.QueueDepth).Distinct().Order()];
        var cell = (Chart.HalfWidth - Left - 14) / depths.Count;
        var highest = result.Tried.Max(point => point.Iops?.Mean);
        for (var column = 0; column < depths.Count; column++)
        {
            sketch.Text(
                $"QD {depths[column]}",
                Left + ((column + 0.5f) * cell),
                Top - 6,
                cell,
                11,
                Palette.Muted,
                Anchor.Middle
            );
        }

        for (var row = 0; row < threads.Count; row++)
        {
            sketch.Text(
                Display.Count(threads[row], "thread"),
                Left - 8,
                Top + (row * RowHeight) + 17,
                Left - 16,
                anchor: Anchor.End
            );
        }

        foreach (var point in result.Tried)
        {
            var x = Left + (depths.IndexOf(point.Point.Workload.QueueDepth) * cell);
            var y = Top + (threads.IndexOf(point.Point.Workload.Threads) * RowHeight);
            var shade = highest > 0 ? (point.Iops?.Mean / highest * 2) - 1 ?? 0 : 0;
            if (point.Point.Id == result.Best?.Point.Id)
            {
                sketch.Box(x, y, cell, RowHeight, Palette.Series[4]);
            }

            sketch.Box(x + 3, y + 3, cell - 6, RowHeight - 6, Palette.HeatOf(shade));
            var text = point.Iops is null ? "failed" : Display.Brief(point.Iops.Mean);
            sketch.Text(
                text,
                x + (cell / 2f),
                y + 17,
                cell,
                11,
                shade >= 0.6 ? Palette.White : Palette.Ink,
                Anchor.Middle
            );
        }
    }
}
