using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Engines.Fio;

/// <summary>The latencies of fio jobs that ran together. fio ranks each job's reads and writes apart, and only json+ has the histograms that can join them.</summary>
/// <param name="All">The reads and the writes, and what <c>unified_rw_reporting</c> does not tell apart.</param>
public sealed record FioLatency(
    IReadOnlyList<FioDirection> Reads,
    IReadOnlyList<FioDirection> Writes,
    IReadOnlyList<FioDirection> All
)
{
    public IReadOnlyList<FioJob> Jobs { get; private init; } = [];

    public static FioLatency Of(IReadOnlyList<FioJob> jobs) =>
        new(
            [.. jobs.Select(job => job.Read).OfType<FioDirection>()],
            [.. jobs.Select(job => job.Write).OfType<FioDirection>()],
            [.. jobs.SelectMany(job => job.Directions)]
        )
        {
            Jobs = jobs,
        };

    public LatencyHistogram? Histogram() => Histogram(All);

    public MixedLatency? MixedHistograms() =>
        IsMixed && IsSplit ? MixedLatency.Of(Histogram(Reads), Histogram(Writes)) : null;

    public Latencies? ToLatencies()
    {
        var histogram = Histogram();

        // The worse of reads and writes can be far from the percentile of both, so it does not stand in for it.
        var all =
            IsMixed && histogram is null ? Tail.Merge([.. All.Select(TailOf)], _ => null) : TailOf(All, histogram);
        Tail? Part(IReadOnlyList<FioDirection> part) =>
            part.Count == All.Count ? all : TailOf(IsSplit ? part : [], Histogram(part));
        var latencies = Latencies.Of(direction =>
            direction switch
            {
                IoDirection.Read => Part(Reads),
                IoDirection.Write => Part(Writes),
                _ => all,
            }
        );
        return latencies is null ? null : latencies with { Basis = Basis(histogram) };
    }

    private bool IsSplit => Reads.Count + Writes.Count == All.Count;

    private bool IsMixed => Reads.Count > 0 && Writes.Count > 0;

    private PercentileBasis Basis(LatencyHistogram? histogram)
    {
        if (histogram is not null)
        {
            return PercentileBasis.Histogram;
        }

        var jobs = IsSplit ? Math.Max(Reads.Count, Writes.Count) : All.Count;
        return jobs > 1 ? PercentileBasis.WorstJob : PercentileBasis.Engine;
    }

    private static LatencyHistogram? Histogram(IEnumerable<FioDirection> parts) =>
        LatencyHistogram.OfAll(parts.Select(part => part.Histogram));

    private static Tail? TailOf(IReadOnlyList<FioDirection> parts, LatencyHistogram? merged) =>
        Tail.Merge([.. parts.Select(TailOf)], parts.Count > 1 && merged is not null ? merged.PercentileMs : null);

    private static Tail TailOf(FioDirection part) =>
        Tail.Of(
            (long)
                Math.Clamp(Math.Round(part.Histogram?.Total() ?? part.IssuedIos ?? part.Iops * part.Seconds), 0, 1e15),
            part.MeanLatencyMs,
            part.MaxLatencyMs,
            percentile =>
                part.PercentilesMs.GetValueOrDefault((decimal)percentile) is > 0 and var printed
                    ? printed
                    : part.Histogram?.PercentileMs(percentile)
        );
}
