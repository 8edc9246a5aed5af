using NumaIo.Model.Results;
using NumaIo.Platform.Counters;
using NumaIo.Platform.Processes;

namespace NumaIo.Engines.Fio;

/// <summary>One fio, whose threads each wait for a line on its standard input. If NumaIo dies first, the read fails and they do no I/O.</summary>
internal sealed class GatedFio : IGatedLoad
{
    private const string ReadyFile = "ready";

    // fio hands this to a shell, so it must stay a constant. The # drops the redirection that fio appends.
    private const string Gate = $"--exec_prerun=echo >>{ReadyFile}; read -r go #";

    private readonly int threads;
    private Load load;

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
        Commands = [engine.Command(load with { Drives = [.. drives] }, [Gate, .. FioIopsLog.Arguments])];
        Folder = Directory.CreateTempSubdirectory("numaio-fio-").FullName;
    }

    public IReadOnlyList<IReadOnlyList<string>> Commands { get; }

    public string Folder { get; }

    public TimeSpan Cooldown => TimeSpan.Zero;

    private static ReadOnlySpan<byte> ThreadError => ", err="u8;

    public IEnumerable<int> Waiting(IReadOnlyList<int> positions, IReadOnlyList<ChildProcess> processes)
    {
        var process = processes[0];

        // A thread that failed to set itself up will never arrive. Turning the others away makes fio end and say which it was.
        var output = process.OutputSoFar;
        if (output.Stdout.AsSpan().IndexOf(ThreadError) >= 0 || output.Stderr.AsSpan().IndexOf(ThreadError) >= 0)
        {
            process.SendAndCloseInput([]);
            return [];
        }

        return new FileInfo(Path.Combine(Folder, ReadyFile)) is { Exists: true } ready && ready.Length >= threads
            ? positions
            : [];
    }

    public void Open(IReadOnlyList<ChildProcess> processes) =>
        processes[0].SendAndCloseInput([.. Enumerable.Repeat((byte)'\n', threads)]);

    public void EndCooldown()
    {
        // One process runs every drive, and it ends by itself.
    }

    public IReadOnlyList<Func<long?>> Counters(IReadOnlyList<ChildProcess> processes) =>
        IoCounters.OfLinuxTargets([.. load.Drives.Select(drive => drive.Target)], processes[0].Id);

    public void StopEarly(IReadOnlyList<ChildProcess> processes, int measuredSeconds)
    {
        load = load with { StoppedAfterSeconds = measuredSeconds };
        processes[0].AskToEnd();
    }

    public LoadOutcome Judge(IReadOnlyList<Launch> launches, IReadOnlyList<LaunchOutput> outputs)
    {
        var logs = load.Drives.Select(
            (_, position) =>
                new FioIopsLog(
                    FioIopsLog
                        .FileNames(load, position)
                        .Select(file => Path.Combine(Folder, file))
                        .Where(File.Exists)
                        .Select(File.ReadAllText)
                )
        );
        var (drives, latency) = FioAcceptance.Judge(load, launches[0].ExitCode, outputs[0], [.. logs]);
        return new() { Drives = drives, Latency = latency };
    }

    public void Dispose()
    {
        try
        {
            Directory.Delete(Folder, recursive: true);
        }
        catch (IOException)
        {
            // A few stray logs in the temporary folder are no reason to lose a measurement.
        }
    }
}
