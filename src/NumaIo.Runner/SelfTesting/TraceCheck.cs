using System.Diagnostics;
using NumaIo.Analysis.Doctor;
using NumaIo.Model.Text;
using NumaIo.Model.Traces;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Recording;
using NumaIo.Runner.Safety;
using NumaIo.Runner.Traces;

namespace NumaIo.Runner.SelfTesting;

/// <param name="Named">Kernel samples that fell in a known module.</param>
/// <param name="BusySeconds">The CPU time that NumaIo itself used in the window.</param>
internal sealed record TraceTrial(
    long Busy,
    long Named,
    double? IntervalSeconds,
    double BusySeconds,
    IReadOnlyList<string> Warnings
);

/// <summary>A trace of one second must hold the CPU time that NumaIo spent in it, and name the kernel's code.</summary>
internal static class TraceCheck
{
    private const string Id = "self-test-trace";

    private static readonly TimeSpan Window = TimeSpan.FromSeconds(1);

    public static Check Run(Subject subject) => Judge(subject.Probes.Record("self-test|trace", () => Record(subject)));

    private static TraceTrial Record(Subject subject)
    {
        using var alone = MachineLock.Take("running doctor");
        using var recording = TraceRecording.Start(subject.Machine.Cpus.Count, Window.Seconds, subject.Cancel);
        using var self = Process.GetCurrentProcess();
        recording.OpenWindow();
        var before = self.TotalProcessorTime;

        // Asking for the process's time keeps a CPU busy, much of it in the kernel.
        var used = TimeSpan.Zero;
        for (var clock = Stopwatch.StartNew(); clock.Elapsed < Window; )
        {
            used = self.TotalProcessorTime - before;
        }

        recording.CloseWindow();
        var trace = RecordedTrace.Read(recording, Window.TotalSeconds, subject.Cancel);
        var named = trace.Stacks.Where(stack => trace.ModuleOf(stack) is not (ModuleNames.User or ModuleNames.Unknown));
        return new(
            trace.BusySamples(),
            named.Sum(stack => stack.Samples),
            trace.IntervalSeconds,
            used.TotalSeconds,
            trace.Warnings
        );
    }

    private static Check Judge(Reading<TraceTrial> reading)
    {
        if (reading.Value is not { } trial)
        {
            return Outcomes.NotTried(Id, reading.Error, "Campaigns run all the same, and --trace adds nothing.");
        }

        var sampled = trial.Busy * trial.IntervalSeconds;
        var seen =
            $"A trace of one second held {Display.Number(trial.Busy)} busy samples ({Display.Brief(sampled)} s), "
            + $"{Display.Number(trial.Named)} of them in named kernel code, while NumaIo used {Display.Brief(trial.BusySeconds)} s of CPU time.";
        return trial is { Named: > 0, Warnings: [] } && sampled >= trial.BusySeconds / 2
            ? new(Id, CheckStatus.Pass, seen)
            : new(
                Id,
                CheckStatus.Warning,
                Display.Sentences([seen, .. trial.Warnings]),
                $"Do not rely on --trace here. {Outcomes.ReportIt}"
            );
    }
}
