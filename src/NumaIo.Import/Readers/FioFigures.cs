using NumaIo.Engines.Fio;
using NumaIo.Model.Metrics;

namespace NumaIo.Import.Readers;

/// <summary>Adds up fio jobs that ran together as fio's own group reporting does: all their I/O over the longest time.</summary>
internal static class FioFigures
{
    // Reads and writes that are mixed end within this share of each other's time.
    private const double SameWindow = 0.02;

    public static double Seconds(FioJob job) =>
        Directions(job).Select(direction => direction.Seconds).DefaultIfEmpty().Max();

    public static double Bytes(FioJob job) => Directions(job).Sum(direction => (double)direction.Bytes);

    public static List<FioDirection> Directions(FioJob job) =>
        job.Directions.Count == 0 && job.Mixed is { } mixed
            ? [mixed]
            : [.. new[] { Reads(job), job.Write }.OfType<FioDirection>()];

    public static FioLatency Latency(IReadOnlyList<FioJob> jobs) =>
        new(
            [.. jobs.Select(Reads).OfType<FioDirection>()],
            [.. jobs.Select(job => job.Write).OfType<FioDirection>()],
            [.. jobs.SelectMany(Directions)]
        );

    public static Measurement? Measure(IReadOnlyList<FioJob> jobs)
    {
        var all = jobs.SelectMany(Directions).ToList();
        if (all.Count == 0)
        {
            return null;
        }

        var seconds = all.Max(direction => direction.Seconds);
        double Rate(FioDirection? direction) => direction is null ? 0 : direction.Iops * (direction.Seconds / seconds);
        var iops = all.Sum(Rate);
        var split = jobs.All(job => job.Mixed is null || job.Directions.Count > 0);
        var latency = Latency(jobs);
        var histogram = latency.Histogram();
        var mean =
            iops > 0 && all.TrueForAll(direction => direction.MeanLatencyMs is not null)
                ? all.Sum(direction => direction.MeanLatencyMs * (Rate(direction) / iops))
                : null;

        // Percentiles of different jobs, or of reads and writes, cannot be merged.
        double? Percentile(decimal rank) =>
            all is [var only] && only.PercentilesMs.TryGetValue(rank, out var value) && value > 0
                ? value
                : histogram?.PercentileMs((double)rank);
        return new()
        {
            Seconds = seconds,
            Iops = iops,
            ReadIops = split ? jobs.Sum(job => Rate(Reads(job))) : null,
            WriteIops = split ? jobs.Sum(job => Rate(job.Write)) : null,
            MibPerSecond = all.Sum(direction => (double)direction.Bytes) / (1 << 20) / seconds,
            MeanLatencyMs = mean,
            P50LatencyMs = Percentile(50),
            P99LatencyMs = Percentile(99),
            P999LatencyMs = Percentile(99.9m),
            MaxLatencyMs = all.TrueForAll(direction => direction.MaxLatencyMs is not null)
                ? all.Max(direction => direction.MaxLatencyMs)
                : null,
            LatencyMs = latency.ToLatencies()?.WithMean(mean),
        };
    }

    /// <summary>The part of a measurement that one of its drives did. Its latency is unknown.</summary>
    public static Measurement Share(Measurement total, double share) =>
        new()
        {
            Seconds = total.Seconds,
            Iops = total.Iops * share,
            ReadIops = total.ReadIops * share,
            WriteIops = total.WriteIops * share,
            MibPerSecond = total.MibPerSecond * share,
        };

    public static double Ios(FioJob job) => Directions(job).Sum(direction => direction.Iops * direction.Seconds);

    /// <summary>The mean number of I/Os in flight, by Little's law.</summary>
    public static double InFlight(FioJob job) =>
        Directions(job).Sum(direction => direction.Iops * direction.MeanLatencyMs / 1000) ?? 0;

    public static bool ReadsWhileWriting(FioJob job) =>
        job is { Read: { } read, Write: { } write }
        && Math.Abs(read.Seconds - write.Seconds) <= SameWindow * write.Seconds;

    // A write job that verifies reads its data back afterwards. That pass has a time of its own, and is not the workload.
    private static FioDirection? Reads(FioJob job)
    {
        var verified = FioOptions.Mode(job) switch
        {
            null => !ReadsWhileWriting(job),
            "write" or "randwrite" => !job.Options.ContainsKey("verify_backlog"),
            _ => false,
        };
        return verified && job.Write is not null ? null : job.Read;
    }
}
