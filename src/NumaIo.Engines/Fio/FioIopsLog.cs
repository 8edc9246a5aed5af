using System.Globalization;
using NumaIo.Model.Text;

namespace NumaIo.Engines.Fio;

/// <summary>The IOPS logs of one drive's threads, laid on one time axis.</summary>
public sealed class FioIopsLog
{
    private const int IntervalMs = 250;
    private const int TimerSlackMs = 5;
    private const string Prefix = "series";
    private const double LineBytes = 40;
    private const long MostBytes = 1L << 30;

    private readonly List<List<Sample>> threads;

    /// <param name="logs">The text of each thread's log.</param>
    public FioIopsLog(IEnumerable<string> logs) =>
        threads = [.. logs.Select(Parse).Where(samples => samples.Count > 0)];

    /// <summary>Each thread's own clock starts at its first completion after the ramp, so the logs need a shared epoch.</summary>
    public static IReadOnlyList<string> Arguments { get; } =
    [$"--write_iops_log={Prefix}", $"--log_avg_msec={IntervalMs}", "--log_unix_epoch=1"];

    /// <summary>fio numbers threads from 1, across all jobs.</summary>
    public static IEnumerable<string> FileNames(Load load, int position) =>
        Enumerable
            .Range((position * load.Workload.Threads) + 1, load.Workload.Threads)
            .Select(thread => $"{Prefix}_iops.{thread}.log");

    /// <summary>The logs are held in fio's memory, then in the temporary folder, then in NumaIo's memory.</summary>
    public static DurationLimit Limit(Load load)
    {
        var directions = load.Workload.WritePercent is 0 or 100 ? 1 : 2;
        var linesPerSecond = 1000.0 / IntervalMs * directions * load.Workload.Threads * load.Drives.Count;
        return DurationLimit.Of(
            MostBytes,
            linesPerSecond * LineBytes,
            $"fio's IOPS logs would pass {Display.Size(MostBytes)}"
        );
    }

    /// <summary>IOPS in each second in which every thread was measuring.</summary>
    /// <param name="openedBy">The latest time at which the window can have opened.</param>
    public IReadOnlyList<double> Series(int seconds, DateTimeOffset? openedBy = null)
    {
        if (threads.Count == 0)
        {
            return [];
        }

        // fio does not log the fraction of an interval in which a thread ends. That is no stall, but a longer silence is.
        double Silence(List<Sample> samples) =>
            samples[0].Start + (seconds * 1000.0) - samples[^1].End is >= 2 * IntervalMs and var silence ? silence : 0;

        // A stall before the first line leaves the same silence as one after the last.
        double Start(List<Sample> samples) =>
            samples[0].Start - openedBy?.ToUnixTimeMilliseconds() is >= 2 * IntervalMs and var late
                ? samples[0].Start - Math.Min(late, Silence(samples))
                : samples[0].Start;
        double KnownUntil(List<Sample> samples) =>
            Silence(samples) > 0 ? Start(samples) + (seconds * 1000.0) : samples[^1].End;
        var (from, to) = (threads.Max(Start), threads.Min(KnownUntil));
        var ios = new double[Math.Clamp((int)Math.Ceiling((to - from - IntervalMs) / 1000), 0, seconds)];
        double Edge(int second) => Math.Min(to, from + (second * 1000.0));
        foreach (var sample in threads.SelectMany(samples => samples))
        {
            for (
                var second = Math.Max(0, (int)((sample.Start - from) / 1000));
                second < ios.Length && Edge(second) < sample.End;
                second++
            )
            {
                ios[second] += sample.IosBetween(Edge(second), Edge(second + 1));
            }
        }

        return [.. ios.Select((count, second) => Math.Round(count * 1000 / (Edge(second + 1) - Edge(second)), 1))];
    }

    /// <summary>IOPS over the time in which every thread was both measuring and submitting; null when that is under a second.</summary>
    public double? SharedRate(Load load)
    {
        if (threads.Count != load.Workload.Threads)
        {
            return null;
        }

        // The first sample is left out, because the log does not say when it began.
        var from = threads.Max(samples => samples[0].End);
        var to = threads.Min(samples => Math.Min(samples[^1].End, samples[0].Start + (load.DurationSeconds * 1000.0)));
        return to - from < 1000
            ? null
            : threads.Sum(samples => samples.Sum(sample => sample.IosBetween(from, to))) * 1000 / (to - from);
    }

    private static List<Sample> Parse(string log)
    {
        // Lines are "time, IOPS, direction, ...". Reads and writes have a line each.
        var rates = new SortedDictionary<long, double>();
        foreach (var fields in log.Split('\n').Select(line => line.Split(',')))
        {
            if (
                fields.Length > 2
                && long.TryParse(fields[0], CultureInfo.InvariantCulture, out var time)
                && long.TryParse(fields[1], CultureInfo.InvariantCulture, out var iops)
            )
            {
                rates[time] = rates.GetValueOrDefault(time) + iops;
            }
        }

        var samples = new List<Sample>();
        foreach (var (time, iops) in rates)
        {
            var gap = samples.Count == 0 ? IntervalMs : time - samples[^1].End;
            if (samples is [.., var last] && WasStopped(last, gap, iops))
            {
                samples.Add(new(last.End, last.End + IntervalMs, iops * gap / IntervalMs));
                samples.Add(new(last.End + IntervalMs, time, 0));
                continue;
            }

            // An interval without I/O has no line, so a long gap is idle time and then one interval.
            samples.Add(new(time - (gap / Math.Max(1, Math.Round(gap / IntervalMs))), time, iops));
        }

        return samples;
    }

    // When fio itself is stopped its timer is too. It wakes out of step, and logs the interval that it had begun as a mean over the gap.
    private static bool WasStopped(Sample last, double gap, double iops) =>
        gap >= 1000
        && Math.Abs(Math.IEEERemainder(gap, IntervalMs)) > TimerSlackMs
        && iops * gap <= 1.5 * last.Iops * IntervalMs;

    private readonly record struct Sample(double Start, double End, double Iops)
    {
        public double IosBetween(double from, double to) =>
            Math.Max(0, Math.Min(End, to) - Math.Max(Start, from)) * Iops / 1000;
    }
}
