using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Figures;

/// <summary>The I/Os behind a percentile in one repeat, and the time that they took.</summary>
public sealed record IoCount(double Ios, double? Seconds, bool OfSoakPart = false)
{
    // The next run will not give quite the same rate.
    private const double Headroom = 1.1;

    /// <summary>Of one drive in a run. Null when the count is unknown.</summary>
    public static IoCount? OfDrive(Metric metric, RunStep run, int position) =>
        run.Drives.ElementAtOrDefault(position)?.Measurement is { } measured
            ? Of(metric, run, measured.LatencyMs, measured.Iops, measured.Seconds)
            : null;

    /// <param name="latencies">Those of the whole run.</param>
    public static IoCount? OfRun(Metric metric, RunStep run, Latencies? latencies) =>
        Of(
            metric,
            run,
            latencies,
            run.Iops(),
            run.Imported?.Total?.Seconds ?? run.Drives.Min(drive => drive.Measurement?.Seconds)
        );

    /// <summary>What a percentile lacks and how long to run for it, or null when every repeat supports it.</summary>
    public static string? Shortfall(Metric metric, IEnumerable<IoCount?> repeats)
    {
        var few = repeats.OfType<IoCount>().Where(repeat => repeat.Ios < metric.IosNeeded).ToList();
        if (few.Count == 0)
        {
            return null;
        }

        var rate = few.Min(repeat => repeat.Ios / repeat.Seconds);
        var (piece, remedy) = few[0].OfSoakPart ? ("part of the soak", "make each part") : ("run", "run for");
        var advice =
            rate > 0
                ? $"At {Display.Brief(rate)} {metric.Ios} a second, {remedy} at least {TimeFor(metric, rate.Value)}"
                : "Run for longer";
        return $"{metric.Label} needs {Display.Number(metric.IosNeeded)} {metric.Ios}, and a {piece} gave {Display.Number(few.Min(repeat => repeat.Ios))}. {advice}";
    }

    public static string TimeFor(Metric metric, double iosPerSecond) =>
        Display.Time(Math.Ceiling(Math.Round(Headroom * (metric.IosNeeded ?? 0) / iosPerSecond, 6)));

    private static IoCount? Of(Metric metric, RunStep run, Latencies? latencies, double? iops, double? seconds)
    {
        if (latencies?[metric.Direction]?.Support is not { } support)
        {
            return metric.Direction == IoDirection.All && iops * seconds is { } ios ? new(ios, seconds) : null;
        }

        return run.Soak is { } soak && (latencies.Basis != PercentileBasis.Histogram || soak.Measured.Count == 1)
            ? new(support, soak.Parts[0].Part?.Seconds, OfSoakPart: true)
            : new(support, seconds);
    }
}
