using NumaIo.Model.Metrics;

namespace NumaIo.Engines;

/// <summary>The parts of the acceptance rule that both engines share. Each gives a reason to reject, or null. A fill may take any time.</summary>
public static class Acceptance
{
    /// <summary>In seconds, whatever a damaged report says.</summary>
    internal const int LongestSeries = 1_000_000;

    // A timer may fire a tick early. A busy machine may end a window late, which is harmless since rates use the true length.
    private const double ShortfallSeconds = 0.1;
    private const double OverrunSeconds = 2;
    private const double OverrunShare = 0.05;
    private const int ReasonLength = 300;

    // An engine opens its window a little after NumaIo does, and an early stop closes both at once.
    private const double StopLagSeconds = 1.5;

    public static string? TooShort(double seconds, Load load) =>
        load.Extents is null
        && seconds < (load.StoppedAfterSeconds - StopLagSeconds ?? load.DurationSeconds - ShortfallSeconds)
            ? FormattableString.Invariant(
                $"measured for only {seconds:0.##} s of {load.StoppedAfterSeconds ?? load.DurationSeconds} s: it was stopped early or started late"
            )
            : null;

    /// <summary>A window cannot close during a stall. Such a run counts, or the stall would go unseen.</summary>
    /// <param name="series">Up to the true end of the window.</param>
    /// <param name="drainSeconds">For an engine that counts the time in which its queues empty.</param>
    public static string? TooLong(double seconds, IReadOnlyList<double> series, Load load, double drainSeconds = 0) =>
        load.Extents is null
        && seconds - drainSeconds - StalledOvertime(series, load)
            > load.DurationSeconds + Math.Max(OverrunSeconds, load.DurationSeconds * OverrunShare)
            ? FormattableString.Invariant(
                $"measured for {seconds:0.##} s instead of {load.DurationSeconds} s: the machine stalled or slept"
            )
            : null;

    public static string? Exit(int? exitCode) =>
        exitCode switch
        {
            0 => null,
            null => "was stopped before it reported",
            _ => $"exited with code {exitCode}",
        };

    /// <summary>A reason as a sentence, with the engine's own first words, which usually hold the cause.</summary>
    public static string Sentence(string engine, string reason, string messages)
    {
        var line = messages
            .Split('\n', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries)
            .FirstOrDefault();
        return line is null
            ? $"{engine} {reason}."
            : $"{engine} {reason}: {line[..Math.Min(line.Length, ReasonLength)]}";
    }

    private static double StalledOvertime(IReadOnlyList<double> series, Load load) =>
        Consistency.Stalls(series).Sum(stall => Math.Clamp(stall.End - load.DurationSeconds, 0, stall.Seconds));
}
