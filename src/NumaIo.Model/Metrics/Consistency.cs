namespace NumaIo.Model.Metrics;

/// <summary>A time in which a drive did next to no I/O.</summary>
/// <param name="First">The index of its first stalled second.</param>
/// <param name="Count">Its whole stalled seconds.</param>
/// <param name="Start">In seconds from the start of the series, with its part of the second before.</param>
/// <param name="Seconds">Its length, with its parts of the seconds on either side.</param>
public sealed record Stall(int First, int Count, double Start, double Seconds)
{
    public double End => Start + Seconds;
}

/// <summary>How evenly a drive worked, from its IOPS in each second. A second that was not measured is NaN.</summary>
public static class Consistency
{
    /// <summary>Below this share of the usual IOPS, a second is stalled.</summary>
    public const double StalledShare = 0.05;

    // Below this share, a second beside a stall holds one of its ends. Above it, the difference may be noise.
    private const double EdgeShare = 0.85;

    // With fewer I/Os missing, an empty second may be chance.
    private const int FewestMissingIos = 30;

    // A drive that keeps working slowly for this long has changed its level, as at a write cliff.
    private const int LevelSeconds = 10;

    // Below this share of the usual IOPS, it is not working slowly but letting a stray I/O through.
    private const double LevelShare = 0.001;

    public static double? Percent(Measurement measured) => Percent(measured.IopsSeries);

    /// <summary>As in data sheets: the IOPS of the 99.9th percentile slowest second over the mean. 100 is even.</summary>
    public static double? Percent(IReadOnlyList<double> series)
    {
        var known = Known([.. series]);
        return known.Count > 0 && known.Average() is > 0 and var mean
            ? 100 * known[(known.Count - 1) / 1000] / mean
            : null;
    }

    /// <summary>0 when there was no stall, and null without a series.</summary>
    public static double? LongestStallSeconds(Measurement measured) =>
        measured.IopsSeries.Any(iops => iops > 0) ? Stalls(measured).Max(stall => (double?)stall.Seconds) ?? 0 : null;

    public static IReadOnlyList<Stall> Stalls(Measurement measured)
    {
        // I/Os that usually take seconds leave seconds empty.
        var pause = Math.Max(measured.PauseSeconds, 2 * (measured.P50LatencyMs ?? 0) / 1000);
        var stalls = Stalls(measured.IopsSeries, pause);
        if (measured.PauseSeconds == 0 || stalls.MaxBy(stall => stall.Seconds) is not { } longest)
        {
            return stalls;
        }

        // A paced load catches up within the second in which a stall ends, and so hides that end. The slowest I/O waited for it.
        var slowest = Math.Round((measured.MaxLatencyMs ?? 0) / 1000, 1);
        return slowest > longest.Seconds && slowest <= longest.Seconds + 1
            ? [.. stalls.Select(stall => stall == longest ? stall with { Seconds = slowest } : stall)]
            : stalls;
    }

    /// <param name="pauseSeconds">The longest pause that the load itself makes.</param>
    public static IReadOnlyList<Stall> Stalls(IReadOnlyList<double> series, double pauseSeconds = 0) =>
        [.. Within(series, 0, series.Count).Where(stall => stall.Count > pauseSeconds)];

    private static IEnumerable<Stall> Within(IReadOnlyList<double> series, int from, int count)
    {
        var known = Known([.. series.Skip(from).Take(count)]);
        var working = known.Count(iops => iops > 0);
        if (working == 0)
        {
            yield break;
        }

        // The upper quartile, since a stall with a trickle of I/O may take most of a short run.
        var (usual, mean) = (known[known.Count - working + (working * 3 / 4)], known.Average());
        foreach (var (first, length) in Below(series, from, from + count, usual * StalledShare))
        {
            var trickling = Enumerable.Range(first, length).Count(second => series[second] > usual * LevelShare);
            if (length >= LevelSeconds && trickling > length / 2)
            {
                foreach (var stall in Within(series, first, length))
                {
                    yield return stall;
                }
            }
            else if (length * mean >= FewestMissingIos)
            {
                var (before, after) = (Edge(series, first - 1, -1, usual), Edge(series, first + length, 1, usual));
                yield return new(first, length, Math.Round(first - before, 1), Math.Round(before + length + after, 1));
            }
        }
    }

    private static IEnumerable<(int First, int Length)> Below(
        IReadOnlyList<double> series,
        int from,
        int to,
        double limit
    )
    {
        for (var second = from; second < to; second++)
        {
            var first = second;
            while (second < to && series[second] < limit)
            {
                second++;
            }

            if (second > first)
            {
                yield return (first, second - first);
            }
        }
    }

    // The part of a second that belongs to the stall. The second beyond it tells what a whole one gave at that time.
    private static double Edge(IReadOnlyList<double> series, int second, int outwards, double usual)
    {
        double At(int index) => index >= 0 && index < series.Count ? series[index] : double.NaN;
        var beyond = At(second + outwards);
        var share = At(second) / (beyond >= usual * StalledShare ? Math.Min(beyond, usual) : usual);
        return share < EdgeShare ? 1 - share : 0;
    }

    // In ascending order.
    private static List<double> Known(List<double> seconds)
    {
        seconds.RemoveAll(iops => !double.IsFinite(iops));
        seconds.Sort();
        return seconds;
    }
}
