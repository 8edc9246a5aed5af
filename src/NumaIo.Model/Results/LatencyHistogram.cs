using NumaIo.Model.Metrics;

namespace NumaIo.Model.Results;

/// <summary>Counts of I/Os by latency, in ascending order. Unlike percentiles, histograms can be merged.</summary>
public sealed record LatencyHistogram(IReadOnlyList<long> Nanoseconds, IReadOnlyList<long> Counts)
{
    public static LatencyHistogram From(IEnumerable<(long Nanoseconds, long Count)> bins)
    {
        var merged = new Dictionary<long, long>();
        foreach (var (nanoseconds, count) in bins)
        {
            merged[nanoseconds] = merged.GetValueOrDefault(nanoseconds) + count;
        }

        var (keys, counts) = (merged.Keys.ToArray(), merged.Values.ToArray());
        Array.Sort(keys, counts);
        return new(keys, counts);
    }

    public static LatencyHistogram Merge(IEnumerable<LatencyHistogram> histograms)
    {
        var all = histograms.ToList();
        return all is [var only]
            ? only
            : From(all.SelectMany(histogram => histogram.Nanoseconds.Zip(histogram.Counts)));
    }

    /// <summary>Null unless every part has one.</summary>
    public static LatencyHistogram? OfAll(IEnumerable<LatencyHistogram?> parts) =>
        parts.ToList() is [_, ..] all && !all.Contains(null) ? Merge(all.OfType<LatencyHistogram>()) : null;

    /// <summary>One direction of a run. A run that went one way keeps only the histogram of all its I/O.</summary>
    /// <param name="parts">The run's total, or each of its drives.</param>
    public static LatencyHistogram? Of(
        IoDirection direction,
        LatencyHistogram? all,
        MixedLatency? mixed,
        IReadOnlyList<Measurement?> parts
    )
    {
        var (noReads, noWrites) = (parts.All(part => part?.ReadIops == 0), parts.All(part => part?.WriteIops == 0));
        return direction switch
        {
            IoDirection.Read when noReads => From([]),
            IoDirection.Write when noWrites => From([]),
            IoDirection.Read when !noWrites => mixed?.Read,
            IoDirection.Write when !noReads => mixed?.Write,
            _ => all,
        };
    }

    public double Total() => Counts.Sum(count => (double)count);

    public double? PercentileMs(double percentile)
    {
        var needed = percentile / 100 * Total();
        double seen = 0;
        for (var bin = 0; bin < Math.Min(Nanoseconds.Count, Counts.Count); bin++)
        {
            seen += Counts[bin];
            if (Counts[bin] > 0 && seen >= needed)
            {
                return Nanoseconds[bin] / 1e6;
            }
        }

        return null;
    }
}

/// <summary>The histograms of a run that both read and wrote.</summary>
public sealed record MixedLatency(LatencyHistogram Read, LatencyHistogram Write)
{
    /// <summary>Null unless both hold I/O.</summary>
    public static MixedLatency? Of(LatencyHistogram? read, LatencyHistogram? write) =>
        read is { Counts.Count: > 0 } && write is { Counts.Count: > 0 } ? new(read, write) : null;
}
