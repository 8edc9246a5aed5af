using System.Diagnostics;
using NumaIo.Engines;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform;
using NumaIo.Platform.Processes;
using NumaIo.Runner.Collectors;

namespace NumaIo.Runner.Measuring;

/// <summary>Measures one load: starts the engines behind a gate, releases them together, and tells the collectors of the window.</summary>
public sealed class LoadRunner(
    IHost host,
    IEngine engine,
    TimeProvider? timeProvider = null,
    CollectorList? collectors = null
)
{
    // Longer than a Windows clock tick, so that a busy process shows a change in its CPU time.
    private static readonly TimeSpan GatePoll = TimeSpan.FromMilliseconds(25);

    // A console's Ctrl-C also reaches DiskSpd, which may end before NumaIo's own handler has run.
    private static readonly TimeSpan CtrlCLag = TimeSpan.FromMilliseconds(250);

    /// <summary>How long an engine may take to reach the gate, and the least that it gets to report. NUMAIO_ENGINE_TIMEOUT sets it, in seconds.</summary>
    public TimeSpan Patience { get; init; } =
        TimeSpan.FromSeconds(
            int.TryParse(Environment.GetEnvironmentVariable("NUMAIO_ENGINE_TIMEOUT"), out var seconds) && seconds > 0
                ? seconds
                : 60
        );

    /// <summary>An engine that fails, hangs or cannot start gives a failed outcome. Cancelling kills the engines and throws.</summary>
    /// <param name="beforeLaunch">Called once, just before the first process starts. What it throws is passed on.</param>
    public LoadOutcome Run(Load load, Action beforeLaunch, CancellationToken cancel)
    {
        cancel.ThrowIfCancellationRequested();
        NumaIoException.ThrowIfAny(
            "engine-arguments",
            "The engine's command",
            [.. load.PerStream().SelectMany(engine.Problems)]
        );
        using var gated = Gate(load);
        try
        {
            beforeLaunch();
            var outcome = Launch(load, gated) ?? Measure(load, gated, cancel);
            cancel.WaitHandle.WaitOne(outcome.Failure is null ? TimeSpan.Zero : CtrlCLag);
            cancel.ThrowIfCancellationRequested();
            return outcome;
        }
        finally
        {
            gated.Processes.ForEach(process => process.Kill());
            gated.Processes.ForEach(process => process.Dispose());
        }
    }

    private GatedLoad Gate(Load load)
    {
        try
        {
            return load.Workload.Streams is null ? engine.Gate(load) : new GatedStreams(engine, load);
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            throw new NumaIoException(
                "temp-unwritable",
                $"Cannot prepare the run in {Path.GetTempPath()}: {error.Message} Point TMPDIR at a writable folder.",
                ExitCode.Failed,
                error
            );
        }
    }

    /// <summary>Null when all have started.</summary>
    private static LoadOutcome? Launch(Load load, GatedLoad gated)
    {
        foreach (var command in gated.Commands)
        {
            try
            {
                gated.Start(gated.Processes.Count);
            }
            catch (NumaIoException error)
            {
                return new()
                {
                    Failure = error.Message,
                    Drives = Unmeasured(load),
                    Launches = [new(command, null, error.Message)],
                    Outputs = [new([], [])],
                };
            }
        }

        return null;
    }

    private LoadOutcome Measure(Load load, GatedLoad gated, CancellationToken cancel)
    {
        // Only now: a child inherits the CPUs that its parent may use.
        using var keptOff = host.KeepOff([.. load.Drives.SelectMany(drive => drive.Cpus).Distinct()]);
        if (AwaitGate(gated, cancel) is { Count: > 0 } absent)
        {
            var late = absent.Any(position => gated.Processes[position].HasExited)
                ? null
                : $"The engine was not ready to start within {Display.Time(Patience.TotalSeconds)}.";
            return Collect(gated, [.. gated.Processes.Select((_, process) => absent.Contains(process))])
                .WithFailure(late);
        }

        var counters = load.EarlyStop is null ? [] : gated.Counters();
        collectors?.Each(collector => collector.AtGate(gated));
        var clock = timeProvider ?? TimeProvider.System;
        var opened = clock.GetTimestamp();
        gated.Open();
        bool WaitUntil(TimeSpan time) =>
            ChildProcess.WaitForAll(gated.Processes, time - clock.GetElapsedTime(opened), cancel);
        var windowStart = TimeSpan.FromSeconds(load.WarmupSeconds);

        WaitUntil(windowStart);
        collectors?.Each(collector => collector.WindowOpened(gated.Processes));
        var ending = load.EarlyStop is { } settings
            ? EarlyStopWatch.Watch(
                settings,
                load.DurationSeconds,
                counters,
                () => clock.GetElapsedTime(opened) - windowStart,
                time => WaitUntil(windowStart + time)
            )
            : null;
        var windowEnd = windowStart + TimeSpan.FromSeconds(ending?.Seconds ?? load.DurationSeconds);
        WaitUntil(windowEnd);
        collectors?.Each(collector => collector.WindowClosed());
        if (ending?.Reason == StopReason.Precise)
        {
            gated.StopEarly(ending.Seconds);
        }

        WaitUntil(windowEnd + gated.Cooldown);
        gated.EndCooldown();

        // Sorting latencies can take DiskSpd as long as the run itself did.
        var reportTime = Patience + TimeSpan.FromSeconds(2.0 * load.DurationSeconds);
        var hung = WaitUntil(windowEnd + gated.Cooldown + reportTime)
            ? null
            : $"The engine hung: it had not reported {Display.Time(reportTime.TotalSeconds)} after the run, and was killed.";
        return (Collect(gated) with { Ending = ending }).WithFailure(hung);
    }

    /// <summary>The positions of the processes that ended, or else of those that did not arrive in time. Empty when all are waiting.</summary>
    private List<int> AwaitGate(GatedLoad gated, CancellationToken cancel)
    {
        var positions = Enumerable.Range(0, gated.Processes.Count).ToList();
        var pending = positions.ToList();
        for (var clock = Stopwatch.StartNew(); pending.Count > 0 && clock.Elapsed < Patience; )
        {
            ChildProcess.WaitForAll(gated.Processes, GatePoll, cancel);
            if (positions.FindAll(position => gated.Processes[position].HasExited) is { Count: > 0 } ended)
            {
                return ended;
            }

            pending = [.. pending.Except(gated.Waiting(pending))];
        }

        return pending;
    }

    private static LoadOutcome Collect(GatedLoad gated, List<bool>? absent = null)
    {
        gated.Processes.ForEach(process => process.Kill());
        var finished = gated.Processes.ConvertAll(process => process.Finish());
        var (launches, outputs) = (finished.ConvertAll(one => one.Launch), finished.ConvertAll(one => one.Output));
        var judged = absent is null ? gated.Judge(launches, outputs) : gated.JudgeAtGate(launches, outputs, absent);
        return judged with { Launches = launches, Outputs = outputs };
    }

    private static List<DriveResult> Unmeasured(Load load) =>
        [.. load.Drives.Select(drive => new DriveResult(drive.Target.Key, null))];
}
