using NumaIo.Analysis.Stopping;
using NumaIo.Model.Campaigns;

namespace NumaIo.Runner.Measuring;

/// <summary>Samples the OS's I/O counters once a second through the window, until the stop rule is met or the window is over.</summary>
internal static class EarlyStopWatch
{
    /// <param name="now">The time since the window began.</param>
    /// <param name="waitUntil">Blocks until that time; true when the engines have ended first.</param>
    /// <returns>Only <see cref="StopReason.Precise"/> comes before the end of the window.</returns>
    public static Ending Watch(EarlyStop settings, int maxSeconds, IReadOnlyList<Func<long?>> counters, Func<TimeSpan> now, Func<TimeSpan, bool> waitUntil)
    {
        var rule = new StopRule(settings, maxSeconds);
        var rates = counters.Select(_ => new List<double>()).ToList();
        var (before, then) = (Read(counters), now());
        Ending? look = null;

        // Never in the last second, in which the engines are ending by themselves.
        for (var second = 1; second < maxSeconds - 1 && !waitUntil(TimeSpan.FromSeconds(second)); second++)
        {
            // After a stall of our own, samples taken back to back would be noise.
            if ((now() - then).TotalSeconds < 0.5)
            {
                continue;
            }

            var (after, time) = (Read(counters), now());
            if (before is null || after is null)
            {
                return new(StopReason.NoCounters, maxSeconds, null, null);
            }

            for (var drive = 0; drive < rates.Count; drive++)
            {
                rates[drive].Add((after[drive] - before[drive]) / (time - then).TotalSeconds);
            }

            (before, then, look) = (after, time, rule.Look(rates));
            if (look?.Reason == StopReason.Precise)
            {
                return look with { Seconds = second };
            }
        }

        return (look ?? new(StopReason.Noisy, 0, null, null)) with { Seconds = maxSeconds };
    }

    private static long[]? Read(IReadOnlyList<Func<long?>> counters) =>
        counters.Select(counter => counter()).OfType<long>().ToArray() is var values && values.Length == counters.Count ? values : null;
}
