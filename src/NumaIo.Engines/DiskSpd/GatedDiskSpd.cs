using System.Diagnostics;
using NumaIo.Model.Results;
using NumaIo.Platform.Counters;
using NumaIo.Platform.Processes;

namespace NumaIo.Engines.DiskSpd;

/// <summary>One DiskSpd per drive, all released by one named event and stopped by another.</summary>
internal sealed class GatedDiskSpd : GatedLoad
{
    // A worker that cannot open its target ends. Its process is let through after this long, because only then will it say why.
    private static readonly TimeSpan LongestSetUp = TimeSpan.FromSeconds(5);

    // DiskSpd never resets an event, so every run needs new names.
    private readonly string name = $"NumaIo-{Guid.NewGuid():N}";
    private readonly NamedEvent start;
    private readonly NamedEvent stop;
    private readonly (TimeSpan? CpuTime, long ParsedAt)?[] seen;
    private Load load;

    public GatedDiskSpd(DiskSpdEngine engine, Load load)
    {
        this.load = load;
        start = new(name + "-start");
        stop = new(name + "-stop");
        seen = new (TimeSpan?, long)?[load.Drives.Count];

        // A process that began later than this is still measuring when all are stopped, so its window comes out short
        // and is rejected. One that began sooner was loading its drive before the others' warm-up ended.
        Cooldown = TimeSpan.FromSeconds(Math.Clamp(load.WarmupSeconds, 1, DiskSpdEngine.CooldownSeconds));
        Commands =
        [
            .. load.Drives.Select(
                (_, position) =>
                    engine.Command(load, position, [$"-yr{name}-start", $"-yp{name}-stop", $"-ys{name}-{position}"])
            ),
        ];
    }

    public override int? PreferredNode(int process) => load.MemoryNodes?[process];

    /// <summary>DiskSpd has no ready signal. It creates its -ys event while parsing, then starts its workers, then goes quiet.</summary>
    public override IEnumerable<int> Waiting(IReadOnlyList<int> positions)
    {
        // Windows tells one process's threads only by listing those of all, so that is done once a look.
        var threads = new Lazy<Dictionary<int, int>>(ChildProcess.ThreadCounts);
        return positions.Where(position => IsWaiting(position, Processes[position], threads));
    }

    public override void Open() => start.Set();

    public override void EndCooldown() => stop.Set();

    public override IReadOnlyList<Func<long?>> Counters() =>
        [.. Processes.Select(process => (Func<long?>)(() => IoCounters.OfWindowsProcess(process.Id)))];

    public override IReadOnlyList<double?> IosSoFar(bool alone = true) =>
        [.. Counters().Select(counter => (double?)counter())];

    public override void StopEarly(int measuredSeconds)
    {
        load = load with { StoppedAfterSeconds = measuredSeconds };
        stop.Set();
    }

    public override LoadOutcome Judge(IReadOnlyList<Launch> launches, IReadOnlyList<LaunchOutput> outputs)
    {
        var judged = launches
            .Select((launch, position) => DiskSpdAcceptance.Judge(load, position, launch.ExitCode, outputs[position]))
            .ToList();

        // Every process reports the whole machine's CPUs, so one copy is taken and they are never added.
        return new()
        {
            Drives = [.. judged.Select(one => one.Drive)],
            EngineCpu = judged.Select(one => one.Cpu).FirstOrDefault(cpu => cpu?.Count > 0),
        };
    }

    public override void Dispose()
    {
        start.Dispose();
        stop.Dispose();
    }

    private bool IsWaiting(int position, ChildProcess process, Lazy<Dictionary<int, int>> threads)
    {
        if (!NamedEvent.Exists($"{name}-{position}"))
        {
            return false;
        }

        var (before, now) = (seen[position], process.CpuTime());
        var parsedAt = before?.ParsedAt ?? Stopwatch.GetTimestamp();
        seen[position] = (now, parsedAt);
        return (
                now is not null
                && now == before?.CpuTime
                && threads.Value.GetValueOrDefault(process.Id) > load.Workload.Threads
            )
            || Stopwatch.GetElapsedTime(parsedAt) > LongestSetUp;
    }
}
