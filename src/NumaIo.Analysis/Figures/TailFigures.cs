using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>The latencies of runs: percentiles come from merged histograms, or else are the worst.</summary>
public static class TailFigures
{
    /// <summary>All drives of a run together.</summary>
    public static Latencies? LatencyMs(this RunStep run) =>
        run.Imported?.Total?.LatencyMs
        ?? Latencies
            .Merge(run.Drives.Select(drive => drive.Measurement?.LatencyMs), PercentileBasis.WorstDrive, direction =>
                Percentiles([run], direction)
            )
            ?.WithMean(run.MeanLatencyMs());

    internal static Latencies? LatencyMs(IReadOnlyList<RunStep> repeats) =>
        Latencies.Merge(repeats.Select(LatencyMs), PercentileBasis.WorstRun, direction =>
            Percentiles(repeats, direction)
        );

    private static Func<double, double?>? Percentiles(IEnumerable<RunStep> runs, IoDirection direction) =>
        LatencyHistogram.OfAll(runs.Select(run => Histogram(run, direction))) is { } merged
            ? merged.PercentileMs
            : null;

    private static LatencyHistogram? Histogram(RunStep run, IoDirection direction) =>
        LatencyHistogram.Of(direction, run.Latency, run.MixedLatency, [.. RunFigures.Parts(run)]);
}
