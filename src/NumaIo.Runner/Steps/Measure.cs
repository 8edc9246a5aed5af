using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Engines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner.Collectors;

namespace NumaIo.Runner.Steps;

/// <summary>Carries out one run and commits it, failed or not.</summary>
internal static class Measure
{
    public static void Run(RunContext context, MeasureWork work, CancellationToken cancel)
    {
        var load = Load.For(context.Situation.Campaign, work.Point, Random.Shared.Next(Load.SeedLimit));
        if (work.Timing is var (warmup, duration))
        {
            load = load with { WarmupSeconds = warmup, DurationSeconds = duration, EarlyStop = null };
        }

        var startedAt = DateTimeOffset.UtcNow;
        var part = work.Part is null ? null : new SoakPartRun(context, work.Part, load);
        var outcome =
            work.Purpose == RunPurpose.Trace
                ? LaunchTraced(context, load, cancel)
                : context.Launch(load, cancel, part?.Collectors() ?? []);
        var run = new RunStep
        {
            Point = work.Point,
            Purpose = work.Purpose,
            Repeat = work.Repeat,
            Seed = load.Seed,
            StartedAt = startedAt,
            Failure = outcome.Failure ?? outcome.TraceFailure,
            Trace = outcome.Trace,
            TraceFailure = outcome.TraceFailure,
            Drives = outcome.Drives,
            Cpu = outcome.Cpu,
            EngineCpu = outcome.EngineCpu,
            Latency = outcome.Latency,
            MixedLatency = outcome.MixedLatency,
            StreamLatency = outcome.StreamLatency,
            Ending = outcome.Ending,
            Launches = outcome.Launches,
            SystemLog = outcome.SystemLog,
        };
        var states = DriveStates.Of(context.Situation, work.Point);
        run = run with { Drives = [.. run.Drives.Zip(states, (drive, state) => drive with { State = state })] };
        context.Commit(part?.Marked(run) ?? run, outcome.Outputs);
        foreach (var warning in run.Trace?.Warnings ?? [])
        {
            context.Warn(warning);
        }

        if (run.TraceFailure is not null)
        {
            var again = context.Request.Reboot ? "run again with --retry-failed" : "run the same command again";
            context.Say($"      No more runs are traced. Once that is fixed, {again}.");
        }
        else if (run.Counts)
        {
            var ended = run.Ending is { } ending ? $"; ended after {ending.Seconds} s ({ending.Reason.Word()})" : "";
            context.Say(
                $"      {Display.Number(run.Iops())} IOPS, {Display.Brief(run.MeanLatencyMs())} ms, {Display.Brief(run.KernelMicrosecondsPerIo())} kernel us per I/O{ended}"
            );
            if (StallRule.Notice(run, context.Situation.Campaign) is { } stalled)
            {
                context.Warn(stalled);
            }
        }
        else
        {
            context.Warn(FailureText.Of($"The run failed and is not counted: {run.Failure}", run.Launches));
            part?.SayWhatFollows(work.Repeat);
        }
    }

    private static LoadOutcome LaunchTraced(RunContext context, Load load, CancellationToken cancel)
    {
        Action<string>? keep = context.Situation.Campaign.KeepTrace ? context.KeepTrace : null;
        var cpus = Math.Max(context.Situation.Machine.Cpus.Count, Environment.ProcessorCount);
        var outcome = context.Launch(load, cancel, new TraceCollector(load, cpus, keep, cancel));

        // A stop while the trace is read must not be recorded as a machine that cannot trace.
        cancel.ThrowIfCancellationRequested();
        return outcome;
    }
}
