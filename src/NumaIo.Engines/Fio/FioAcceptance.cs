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

    /// <param name="logs">One per drive.</param>
    public static (IReadOnlyList<DriveResult> Drives, LatencyHistogram? Latency) Judge(
        Load load,
        int? exitCode,
        LaunchOutput output,
        IReadOnlyList<FioIopsLog> logs
    )
    {
        var (stdout, stderr) = (Charset.Decode(output.Stdout), Charset.Decode(output.Stderr));
        IReadOnlyList<FioJob> jobs = [];
        string? unreadable = null;
        try
        {
            jobs = FioJsonReader.Read(stdout) is [.., var report] ? report.Jobs : [];
        }
        catch (FormatException error)
        {
            unreadable = $"wrote a report that cannot be read ({error.Message})";
        }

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
                    return (shared ?? Rejection(load, job)) is { } reason
                        ? new DriveResult(drive.Target.Key, null, Acceptance.Sentence("fio", reason, cause))
                        : new DriveResult(drive.Target.Key, Measure(load, job!, logs[position]));
                }
            )
            .ToList();

        var histograms = jobs.Select(job => job.Histogram).OfType<LatencyHistogram>().ToList();
        return (
            drives,
            drives.All(drive => drive.Measurement is not null) && histograms.Count == drives.Count
                ? LatencyHistogram.Merge(histograms)
                : null
        );
    }

    // There is no upper limit on the time, because fio counts the draining of its queues.
    private static string? Rejection(Load load, FioJob? job) =>
        job switch
        {
            null => "wrote no report for this drive",
            { Error: not 0 } => $"failed with error {job.Error}",
            { Directions.Count: 0 } => "completed no I/O",
            _ when job.Directions.Any(direction => direction.HasLostIos(load.Workload.BlockSize, InFlight(load))) =>
                LostIos,
            _ => Acceptance.TooShort(job.Directions.Max(direction => direction.Seconds), load),
        };

    private static double InFlight(Load load) => (double)load.Workload.Threads * load.Workload.QueueDepth;

    private static Measurement Measure(Load load, FioJob job, FioIopsLog log)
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
            IopsSeries = log.Series(load.StoppedAfterSeconds ?? load.DurationSeconds),
        };
    }
}
