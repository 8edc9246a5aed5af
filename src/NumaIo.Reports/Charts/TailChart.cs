using NumaIo.Model.Metrics;
using NumaIo.Model.Points;

namespace NumaIo.Reports.Charts;

internal sealed record TailLine(string Label, Latencies? Latencies, Point Point);

/// <summary>Latency against nines, on a log scale: a chart for reads and one for writes.</summary>
internal static class TailChart
{
    private static readonly double MaxAt = Nines(Tail.Percentiles[^1]) + 1;

    /// <param name="noun">What a line stands for.</param>
    public static IEnumerable<Chart> Of(string subject, string noun, IReadOnlyList<TailLine> items)
    {
        var apart = items.Any(item => (item.Latencies?.Read ?? item.Latencies?.Write) is not null);
        IoDirection[] directions = apart ? [IoDirection.Read, IoDirection.Write] : [IoDirection.All];
        return directions.Select(direction => Of(subject, noun, direction, items)).OfType<Chart>();
    }

    private static Chart? Of(string subject, string noun, IoDirection direction, IReadOnlyList<TailLine> items)
    {
        var tails = items
            .Select(item => (item.Label, item.Point, Tail: item.Latencies?[direction]))
            .Where(item => item.Tail is not null && Tail.Percentiles.Any(rank => item.Tail.At(rank) > 0))
            .ToList();
        var shown = Spread(tails.ConvertAll(item => item.Tail!));
        var lines = shown.Select(
            (at, style) =>
                new Line(
                    tails[at].Label,
                    style,
                    Marks(tails[at].Tail!).ConvertAll(mark => mark with { Point = tails[at].Point })
                )
        );
        var caption = "A line ends at its last known percentile. The lone marker is the maximum.";
        if (shown.Count < tails.Count)
        {
            caption +=
                $" These are {shown.Count} of {tails.Count} {noun}s, evenly chosen from the shortest tail to the longest.";
        }

        var what = direction == IoDirection.All ? "Latency" : $"{direction} latency";
        return new LineChart($"{what} tail of each {noun}", "Percentile", "Latency, ms", [.. lines])
        {
            LogY = true,
            NamesOnX = [.. Tail.Percentiles.Select(rank => (Nines(rank), Tail.Label(rank))), (MaxAt, "max")],
        }.ToChart(subject, caption);
    }

    /// <summary>The positions of as many tails as there are colours, the shortest and the longest among them.</summary>
    internal static List<int> Spread(IReadOnlyList<Tail> tails)
    {
        var (count, most) = (tails.Count, Palette.Series.Count);
        if (count <= most)
        {
            return [.. Enumerable.Range(0, count)];
        }

        // A deeper percentile is always longer, so tails are ranked by the deepest that most of them have.
        var rank = Tail.Percentiles.LastOrDefault(
            rank => 2 * tails.Count(tail => tail.At(rank) is not null) > count,
            100
        );
        var ranked = Enumerable
            .Range(0, count)
            .OrderBy(at => Tail.Percentiles.Where(known => known <= rank).Max(tails[at].At))
            .ToList();
        return [.. Enumerable.Range(0, most).Select(step => ranked[step * (count - 1) / (most - 1)]).Order()];
    }

    private static List<Mark> Marks(Tail tail) =>
        [
            .. Tail
                .Percentiles.Where(rank => tail.At(rank) > 0)
                .Select(rank => new Mark(Nines(rank), tail.At(rank)!.Value)),
            new(MaxAt, double.NaN),
            new(MaxAt, tail.Max ?? double.NaN),
        ];

    private static double Nines(double percentile) => Math.Round(-Math.Log10(1 - (percentile / 100)), 3);
}
