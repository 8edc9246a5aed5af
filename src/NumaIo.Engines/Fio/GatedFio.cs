using System.Diagnostics;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Platform.Counters;

namespace NumaIo.Engines.Fio;

/// <summary>One fio, whose threads each wait for a line on its standard input. If NumaIo dies first, the read fails and they do no I/O.</summary>
internal sealed class GatedFio : GatedLoad
{
    private const string ReadyFile = "ready";

    // fio hands this to a shell, so it must stay a constant. The # drops the redirection that fio appends.
    private const string Gate = $"--exec_prerun=echo >>{ReadyFile}; read -r go #";

    private readonly int threads;
    private readonly FioFolder folder;
    private readonly bool needsStop;
    private Load load;
    private (DateTimeOffset At, long Timestamp)? opened;

    public GatedFio(FioEngine engine, Load load)
    {
        this.load = load;
        threads = load.Drives.Count * load.Workload.Threads;

        // fio runs in a folder of its own, where a relative path would mean another file.
        var drives = load.Drives.Select(drive =>
            drive with
            {
                Target = drive.Target with { Path = Path.GetFullPath(drive.Target.Path) },
            }
        );

        // Under a rate limit, fio 3.33 ends a job whose ramp outlasts its runtime, and reports the ramp as the run.
        // So it is given more time than it needs, and is stopped.
        var limited = load.Workload.Rate is not null || load.ExtraArguments.Any(IsRateLimit);
        needsStop = limited && load.WarmupSeconds >= load.DurationSeconds;
        Cooldown = TimeSpan.FromSeconds(needsStop ? 1 : 0);
        var runtime = load.DurationSeconds + (needsStop ? load.WarmupSeconds : 0);
        Commands =
        [
            engine.Command(
                load with
                {
                    Drives = [.. drives],
                    DurationSeconds = runtime,
                },
                [Gate, .. FioIopsLog.Arguments]
            ),
        ];
        folder = new();
        Folder = folder.Root;
    }

    private static ReadOnlySpan<byte> ThreadError => ", err="u8;

    public override IEnumerable<int> Waiting(IReadOnlyList<int> positions)
    {
        var process = Processes[0];

        // A thread that failed to set itself up will never arrive. Turning the others away makes fio end and say which it was.
        var output = process.OutputSoFar;
        if (output.Stdout.AsSpan().IndexOf(ThreadError) >= 0 || output.Stderr.AsSpan().IndexOf(ThreadError) >= 0)
        {
            process.SendAndCloseInput([]);
            return [];
        }

        return new FileInfo(Path.Combine(Folder!, ReadyFile)) is { Exists: true } ready && ready.Length >= threads
            ? positions
            : [];
    }

    public override void Open()
    {
        opened = (DateTimeOffset.UtcNow, Stopwatch.GetTimestamp());
        Processes[0].SendAndCloseInput([.. Enumerable.Repeat((byte)'\n', threads)]);
    }

    public override void EndCooldown()
    {
        if (needsStop && load.StoppedAfterSeconds is null && !Processes[0].HasExited)
        {
            StopEarly(load.DurationSeconds);
        }
    }

    public override IReadOnlyList<Func<long?>> Counters() =>
        IoCounters.OfLinuxTargets([.. load.Drives.Select(drive => drive.Target)], Processes[0].Id);

    public override IReadOnlyList<double?> IosSoFar(bool alone = true)
    {
        double? Ios(long? bytes) => (double?)bytes / load.Workload.BlockSize;
        if (alone && load.Drives.All(drive => drive.Target.Kind == TargetKind.Raw))
        {
            return [.. load.Drives.Select(drive => Ios(IoCounters.BytesOfLinuxDevice(drive.Target.Path)))];
        }

        var ofDrives = ThreadIo.OfWorkers(Processes[0].Id, threads)?.Chunk(load.Workload.Threads).ToList();
        return [.. load.Drives.Select((_, position) => Ios(ofDrives?[position].Sum()))];
    }

    public override void StopEarly(int measuredSeconds)
    {
        load = load with { StoppedAfterSeconds = measuredSeconds };
        Processes[0].AskToEnd();
    }

    public override LoadOutcome Judge(IReadOnlyList<Launch> launches, IReadOnlyList<LaunchOutput> outputs)
    {
        var logs = load.Drives.Select(
            (_, position) =>
                new FioIopsLog(
                    FioIopsLog
                        .FileNames(load, position)
                        .Select(file => Path.Combine(Folder!, file))
                        .Where(File.Exists)
                        .Select(File.ReadAllText)
                )
        );
        var (drives, latency) = FioAcceptance.Judge(load, launches[0].ExitCode, outputs[0], [.. logs], OpenedAt());
        return new()
        {
            Drives = drives,
            Latency = latency?.Histogram(),
            MixedLatency = latency?.MixedHistograms(),
            DriveLatency = latency
                ?.Jobs.Select(job => FioLatency.Of([job]))
                .Select(own => new Histograms(own.Histogram(), own.MixedHistograms()))
                .ToList(),
        };
    }

    public override void Dispose() => folder.Dispose();

    // A clock that was set back during the run must not pass for a short warm-up.
    private DateTimeOffset? OpenedAt() =>
        opened is var (at, timestamp)
            ? new[] { at, DateTimeOffset.UtcNow - Stopwatch.GetElapsedTime(timestamp) }.Min()
            : null;

    private static bool IsRateLimit(string argument) => argument.Split('=')[0] is "--rate" or "--rate_iops";
}
