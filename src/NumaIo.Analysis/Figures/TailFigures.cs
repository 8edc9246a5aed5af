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

    // A run that went one way keeps only the one histogram.
    private static LatencyHistogram? Histogram(RunStep run, IoDirection direction)
    {
        bool Without(Func<Measurement, double?> rate) =>
            run.Imported?.Total is { } total
                ? rate(total) == 0
                : run.Drives.All(drive => drive.Measurement is { } measured && rate(measured) == 0);
        return direction switch
        {
            IoDirection.Read => Without(measured => measured.WriteIops) ? run.Latency : run.MixedLatency?.Read,
            IoDirection.Write => Without(measured => measured.ReadIops) ? run.Latency : run.MixedLatency?.Write,
            _ => run.Latency,
        };
    }
}
