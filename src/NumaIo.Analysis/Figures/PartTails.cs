using NumaIo.Model.Metrics;

namespace NumaIo.Analysis.Figures;

/// <summary>
/// A drive's percentiles over a whole soak, from those of its parts. Each I/O is taken to be as slow as the next percentile of its part.
/// That is an upper bound, as the worst part's is, but one bad part in hundreds weighs only as much as its I/Os.
/// </summary>
internal static class PartTails
{
    public static Latencies? Join(IReadOnlyList<Latencies?> parts)
    {
        var worst = Latencies.Merge(parts, PercentileBasis.SoakParts);
        if (worst is null || parts.Count == 1)
        {
            return worst;
        }

        Tail? Whole(IoDirection direction) =>
            worst[direction] is { } merged
                ? Bounded(merged, [.. parts.Select(part => part![direction]).OfType<Tail>()])
                : null;
        return Latencies.Of(Whole) is { } whole ? whole with { Basis = worst.Basis } : null;
    }

    private static Tail Bounded(Tail worst, List<Tail> parts)
    {
        if (worst is not { Count: > 0 and var count, Max: not null })
        {
            return worst;
        }

        var steps = parts.SelectMany(Steps).OrderByDescending(step => step.Ms).ToList();
        double? Bound(double rank)
        {
            var beyond = count * (100 - (decimal)rank) / 100;
            return steps.First(step => (beyond -= step.Ios) < 0).Ms;
        }

        // Where most parts are too short for a percentile, its bound would only be their maximum.
        var support = parts.Select(part => part.Support).Order().ElementAt(parts.Count / 2);
        return Tail.Of(count, worst.Mean, worst.Max, rank => support >= Tail.IosNeeded(rank) ? Bound(rank) : null) with
        {
            SmallestCount = support,
        };
    }

    private static IEnumerable<(double Ms, decimal Ios)> Steps(Tail part)
    {
        decimal below = 0;
        foreach (var rank in Tail.Percentiles.Append(100))
        {
            if (part.At(rank) is { } ms)
            {
                yield return (ms, part.Count!.Value * ((decimal)rank - below) / 100);
                below = (decimal)rank;
            }
        }
    }
}
