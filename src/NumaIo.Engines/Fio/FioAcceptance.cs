using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Engines.Fio;

/// <summary>Decides whether each drive of a fio run counts. fio can exit 0, with error 0, having done no I/O at all.</summary>
public static class FioAcceptance
{
    public const string LostIos = "counted I/Os that were dropped or moved less than a block";

    // fio's totals can be off by the I/Os in flight at the ends of the window. Above this share of them, the logs give the rate.
    private const double InFlightShare = 0.01;
    private const int Signalled = 128;

    // fio times a run by its own clock, and dates it by the system's.
    private const double ClockSlackSeconds = 0.1;
    private const double ClockDriftShare = 0.005;

    /// <param name="logs">One per drive.</param>
    /// <param name="openedAt">When the gate was opened, if it was.</param>
    public static (IReadOnlyList<DriveResult> Drives, FioLatency? Latency) Judge(
        Load load,
        int? exitCode,
        LaunchOutput output,
        IReadOnlyList<FioIopsLog> logs,
        DateTimeOffset? openedAt = null
    )
    {
        var (stdout, stderr) = (Charset.Decode(output.Stdout), Charset.Decode(output.Stderr));
        FioReport? report = null;
        string? unreadable = null;
        try
        {
            report = FioJsonReader.Read(stdout) is [.., var last] ? last : null;
        }
        catch (FormatException error)
        {
            unreadable = $"wrote a report that cannot be read ({error.Message})";
        }

        var jobs = report?.Jobs ?? [];

        // When fio names the jobs that failed, its exit code is not held against the other drives.
        var blamed = jobs.Any(job => job.Error != 0);
        var shared = (
            blamed || (load.StoppedAfterSeconds is not null && exitCode == Signalled) ? null : Acceptance.Exit(exitCode)
        ) ?? unreadable;
        var messages = (stderr + "\n" + stdout)
            .Split('\n')
            .Where(line => line.StartsWith("fio:", StringComparison.Ordinal))
            .ToList();
        var drives = load
            .Drives.Select(
                (drive, position) =>
                {
                    var job = jobs.FirstOrDefault(job => job.Name == FioEngine.JobName(position));
                    if (blamed && job is { Error: 0, Directions.Count: 0 })
                    {
                        return new DriveResult(drive.Target.Key, null);
                    }

                    var cause = stderr.Contains(
                        $"{FioEngine.JobName(position)}: you need to specify size",
                        StringComparison.Ordinal
                    )
                        ? "the target is missing or empty."
                        : messages.Find(line => line.Contains(drive.Target.Path + ":", StringComparison.Ordinal))
                            ?? messages.FirstOrDefault()
                            ?? stderr;
                    DriveResult Failed(string reason) =>
                        new(drive.Target.Key, null, Acceptance.Sentence("fio", reason, cause));
                    if ((shared ?? Rejection(load, job)) is { } rejection)
                    {
                        return Failed(rejection);
                    }

                    var measured = Measure(load, job!, logs[position], report!.WrittenAt);
                    return WrongWindow(load, job!, measured.IopsSeries, report.WrittenAt, openedAt) is { } wrong
                        ? Failed(wrong)
                        : new(drive.Target.Key, measured);
                }
            )
            .ToList();

        var whole = drives.TrueForAll(drive => drive.Measurement is not null) && jobs.Count == drives.Count;
        return (drives, whole ? FioLatency.Of(jobs) : null);
    }

    private static string? Rejection(Load load, FioJob? job) =>
        job switch
        {
            null => "wrote no report for this drive",
            { Error: not 0 } => $"failed with error {job.Error}",
            { Directions.Count: 0 } => "completed no I/O",
            _ when job.Directions.Any(direction => direction.HasLostIos(load.Workload.BlockSize, InFlight(load))) =>
                LostIos,
            _ => null,
        };

    // The warm-up comes first, since a run that lost it may be too long for that reason.
    private static string? WrongWindow(
        Load load,
        FioJob job,
        IReadOnlyList<double> series,
        DateTimeOffset? writtenAt,
        DateTimeOffset? openedAt
    ) =>
        ShortWarmup(load, job, writtenAt, openedAt)
        ?? Acceptance.TooShort(Seconds(job), load)
        ?? Acceptance.TooLong(Seconds(job), series, load, DrainSeconds(job));

    private static double Seconds(FioJob job) => job.Directions.Max(direction => direction.Seconds);

    // A thread waits for one completion to see that its time is up, and then for its whole queue. A freeze does not move the median.
    private static double DrainSeconds(FioJob job)
    {
        var measured = job.Measure()!;
        return 2 * (measured.P50LatencyMs ?? measured.MeanLatencyMs ?? 0) / 1000;
    }

    // Newer versions say when the window opened. With any, it cannot have opened later than its length before the report.
    private static string? ShortWarmup(Load load, FioJob job, DateTimeOffset? writtenAt, DateTimeOffset? openedAt)
    {
        var windowAt = job.StartedAt ?? writtenAt?.AddSeconds(-Seconds(job));
        var timed = load.WarmupSeconds + (job.StartedAt is null ? Seconds(job) : 0);
        var warmed = (windowAt - openedAt)?.TotalSeconds;
        return load.WarmupSeconds > 0 && warmed < load.WarmupSeconds - ClockSlackSeconds - (timed * ClockDriftShare)
            ? FormattableString.Invariant(
                $"began measuring after at most {Math.Max(0, warmed.Value):0.#} s of its {load.WarmupSeconds} s warm-up"
            )
            : null;
    }

    private static double InFlight(Load load) => (double)load.Workload.Threads * load.Workload.QueueDepth;

    private static Measurement Measure(Load load, FioJob job, FioIopsLog log, DateTimeOffset? writtenAt)
    {
        var totals = job.Measure(load.Workload.BlockSize)!;
        var scale =
            load.Extents is null
            && InFlight(load) > InFlightShare * totals.Iops * totals.Seconds
            && log.SharedRate(load) is > 0 and var rate
                ? rate / totals.Iops
                : 1;
        return totals with
        {
            Iops = totals.Iops * scale,
            ReadIops = totals.ReadIops * scale,
            WriteIops = totals.WriteIops * scale,
            MibPerSecond = totals.MibPerSecond * scale,
            EngineCpus = job.CpuPercent * load.Workload.Threads / 100,
            IopsSeries = log.Series(SeriesSeconds(load, job), writtenAt?.AddSeconds(-Seconds(job))),
        };
    }

    // A stall can keep the window open past its time.
    private static int SeriesSeconds(Load load, FioJob job) =>
        load.StoppedAfterSeconds
        ?? Math.Max(load.DurationSeconds, (int)Math.Min(Seconds(job) - DrainSeconds(job), Acceptance.LongestSeries));
}
