using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Engines;

/// <summary>Adds up what a load's streams gave. A drive counts only if all its streams do.</summary>
public static class StreamOutcomes
{
    /// <param name="streams">In the order of the workload's.</param>
    public static LoadOutcome Combine(Load load, IReadOnlyList<LoadOutcome> streams)
    {
        var own = streams.Select(stream => new Histograms(stream.Latency, stream.MixedLatency)).ToList();
        LatencyHistogram? Merged(IoDirection direction) =>
            LatencyHistogram.OfAll(
                streams.Select(stream =>
                    LatencyHistogram.Of(
                        direction,
                        stream.Latency,
                        stream.MixedLatency,
                        [.. stream.Drives.Select(drive => drive.Measurement)]
                    )
                )
            );
        return new()
        {
            Drives = [.. load.Drives.Select((_, position) => Drive(load, streams, position))],
            EngineCpu = streams.Select(stream => stream.EngineCpu).FirstOrDefault(cpu => cpu is not null),
            Latency = Merged(IoDirection.All),
            MixedLatency = MixedLatency.Of(Merged(IoDirection.Read), Merged(IoDirection.Write)),
            StreamLatency = own.Exists(stream => stream.Latency is not null) ? own : null,
        };
    }

    private static DriveResult Drive(Load load, IReadOnlyList<LoadOutcome> streams, int position)
    {
        var results = streams.Select(stream => stream.Drives[position]).ToList();
        var key = results[0].Key;
        var failures = results
            .Zip(load.Workload.Streams!)
            .Where(one => one.First.Failure is not null)
            .Select(one => $"Stream {one.Second.Name}: {one.First.Failure}")
            .ToList();
        if (results.Exists(result => result.Measurement is null))
        {
            return new(key, null, failures.Count == 0 ? null : string.Join(' ', failures));
        }

        var parts = results.ConvertAll(result => result.Measurement!);
        var histograms = streams.Select(stream => stream.DriveLatency?[position]).ToList();
        Func<double, double?>? Percentiles(IoDirection direction) =>
            LatencyHistogram.OfAll(
                histograms.Zip(parts, (own, part) =>
                    LatencyHistogram.Of(direction, own?.Latency, own?.MixedLatency, [part])
                )
            )
                is { } merged
                ? merged.PercentileMs
                : null;
        return new(key, Total(parts, Percentiles)) { Streams = parts };
    }

    private static Measurement Total(List<Measurement> parts, Func<IoDirection, Func<double, double?>?> percentiles)
    {
        double? Sum(Func<Measurement, double?> figure) =>
            parts.Aggregate((double?)0, (sum, part) => sum + figure(part));
        double? Worst(Func<Measurement, double?> figure) => Sum(figure) is null ? null : parts.Max(figure);
        var iops = parts.Sum(part => part.Iops);
        var mean = Sum(part => part.MeanLatencyMs * part.Iops) / iops;
        var merged = percentiles(IoDirection.All);
        var seconds = parts.Min(part => part.IopsSeries.Count);
        return new()
        {
            Seconds = Worst(part => part.Seconds),
            Iops = iops,
            ReadIops = Sum(part => part.ReadIops),
            WriteIops = Sum(part => part.WriteIops),
            MibPerSecond = Sum(part => part.MibPerSecond),
            EngineCpus = Sum(part => part.EngineCpus),
            MeanLatencyMs = mean,
            P50LatencyMs = merged?.Invoke(50) ?? Worst(part => part.P50LatencyMs),
            P99LatencyMs = merged?.Invoke(99) ?? Worst(part => part.P99LatencyMs),
            P999LatencyMs = merged?.Invoke(99.9) ?? Worst(part => part.P999LatencyMs),
            MaxLatencyMs = Worst(part => part.MaxLatencyMs),
            LatencyMs = Latencies
                .Merge(parts.Select(part => part.LatencyMs), PercentileBasis.WorstStream, percentiles)
                ?.WithMean(mean),
            LatencyUnknown = parts.Find(part => part.LatencyUnknown is not null)?.LatencyUnknown,
            IopsSeries = [.. Enumerable.Range(0, seconds).Select(second => parts.Sum(part => part.IopsSeries[second]))],
        };
    }
}
