namespace NumaIo.Model.Results;

/// <summary>Counts of I/Os by latency, in ascending order. Unlike percentiles, histograms can be merged.</summary>
public sealed record LatencyHistogram(IReadOnlyList<long> Nanoseconds, IReadOnlyList<long> Counts)
{
    public static LatencyHistogram From(IEnumerable<(long Nanoseconds, long Count)> bins)
    {
        var merged = new SortedDictionary<long, long>();
        foreach (var (nanoseconds, count) in bins)
        {
            merged[nanoseconds] = merged.GetValueOrDefault(nanoseconds) + count;
        }

        return new([.. merged.Keys], [.. merged.Values]);
    }

    public static LatencyHistogram Merge(IEnumerable<LatencyHistogram> histograms) =>
        From(histograms.SelectMany(histogram => histogram.Nanoseconds.Zip(histogram.Counts)));

    /// <summary>Null unless every part has one.</summary>
    public static LatencyHistogram? OfAll(IEnumerable<LatencyHistogram?> parts) =>
        parts.ToList() is [_, ..] all && !all.Contains(null) ? Merge(all.OfType<LatencyHistogram>()) : null;

    public double? PercentileMs(double percentile)
    {
        var needed = percentile / 100 * Counts.Sum(count => (double)count);
        double seen = 0;
        foreach (var (nanoseconds, count) in Nanoseconds.Zip(Counts))
        {
            seen += count;
            if (count > 0 && seen >= needed)
            {
                return nanoseconds / 1e6;
            }
        }

        return null;
    }
}

/// <summary>The histograms of a run that both read and wrote.</summary>
public sealed record MixedLatency(LatencyHistogram Read, LatencyHistogram Write)
{
    /// <summary>Null unless both are there.</summary>
    public static MixedLatency? Of(LatencyHistogram? read, LatencyHistogram? write) =>
        read is null || write is null ? null : new(read, write);
}
