namespace NumaIo.Model.Metrics;

public enum IoDirection
{
    Read,
    Write,
    All,
}

/// <summary>Where percentiles come from. Each "worst" is an upper bound.</summary>
public enum PercentileBasis
{
    /// <summary>The engine's own, for exactly these I/Os.</summary>
    Engine,

    Histogram,

    /// <summary>The highest of the drives' own percentiles in any repeat.</summary>
    WorstDrive,

    /// <summary>The highest of the percentiles that the engine gave for whole runs.</summary>
    WorstRun,

    /// <summary>The highest of the percentiles of fio's jobs.</summary>
    WorstJob,

    /// <summary>An upper bound for a whole soak, from the percentiles of its parts.</summary>
    SoakParts,

    /// <summary>The highest of the streams' own percentiles. A direction that only one stream takes is that stream's.</summary>
    WorstStream,
}

/// <summary>Latency by direction. A direction is null when it had no I/O, or the report does not tell it apart.</summary>
public sealed record Latencies(Tail? Read, Tail? Write, Tail? All)
{
    public PercentileBasis Basis { get; init; }

    public Tail? this[IoDirection direction] =>
        direction switch
        {
            IoDirection.Read => Read,
            IoDirection.Write => Write,
            _ => All,
        };

    /// <summary>Null when no direction has a latency.</summary>
    public static Latencies? Of(Func<IoDirection, Tail?> tail)
    {
        Tail? Timed(IoDirection direction) =>
            tail(direction) is { } one && (one.Mean ?? one.Max ?? one.P50 ?? one.P99) is not null ? one : null;
        var latencies = new Latencies(Timed(IoDirection.Read), Timed(IoDirection.Write), Timed(IoDirection.All));
        return latencies is { Read: null, Write: null, All: null } ? null : latencies;
    }

    /// <summary>Drives or repeats as one. Null unless every part has latencies.</summary>
    /// <param name="worst">What the parts are, for when there are no histograms.</param>
    /// <param name="histograms">For a direction, the percentiles of all the parts' histograms merged, if they have them.</param>
    public static Latencies? Merge(
        IEnumerable<Latencies?> parts,
        PercentileBasis worst,
        Func<IoDirection, Func<double, double?>?>? histograms = null
    )
    {
        var all = parts.ToList();
        if (all.Count <= 1 || all.Contains(null))
        {
            return all is [var only] ? only : null;
        }

        var exact = true;
        Tail? Merged(IoDirection direction)
        {
            var tails = all.Select(part => part![direction]).OfType<Tail>().ToList();
            if (tails.Count == 0 || !all.TrueForAll(part => part!.Tells(direction)))
            {
                return null;
            }

            var percentile = histograms?.Invoke(direction);
            exact &= percentile is not null;
            return Tail.Merge(tails, percentile);
        }

        if (Of(Merged) is not { } merged)
        {
            return null;
        }

        // The worst of bounds is the worst of what those were bounds on.
        var bound = all.Find(part => part!.Basis is not (PercentileBasis.Engine or PercentileBasis.Histogram));
        return merged with { Basis = exact ? PercentileBasis.Histogram : bound?.Basis ?? worst };
    }

    /// <summary>With the mean of all I/O as it is given elsewhere, where it is weighted by rate and not by count.</summary>
    public Latencies WithMean(double? mean)
    {
        Tail? Whole(Tail? tail) =>
            tail?.Mean is not null && tail.Count == All?.Count ? tail with { Mean = mean ?? tail.Mean } : tail;
        return this with { Read = Whole(Read), Write = Whole(Write), All = Whole(All) };
    }

    // A direction that is absent had no I/O only if the other one accounts for all of it.
    private bool Tells(IoDirection direction) =>
        this[direction] is not null
        || (direction != IoDirection.All && All is not null && (Read ?? Write)?.Count == All.Count);
}
