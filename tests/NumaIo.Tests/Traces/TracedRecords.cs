using NumaIo.Analysis.Figures;
using NumaIo.Model.Results;
using NumaIo.Model.Traces;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Traces;

/// <summary>Synthetic traced campaigns. A stack is written as in folded text: its context, then its callers first.</summary>
internal static class TracedRecords
{
    public const string Port = "dpc;ntoskrnl.exe;storport.sys;ntoskrnl.exe";
    public const string Miniport = "thread;ntoskrnl.exe;storport.sys;stornvme.sys";
    public const string Core = "thread;ntoskrnl.exe";

    /// <summary>3.6 microseconds per I/O.</summary>
    public static RunStep Low { get; } = Run([500], kernel: 45);

    /// <summary>14.4 microseconds per I/O.</summary>
    public static RunStep High { get; } = Run(Each(8, 250), kernel: 90);

    /// <summary>Of the rise of 10.8 microseconds, 9 go to storport.sys.</summary>
    public static RunStep[] StorportRises(string port = Port) =>
        [
            Low,
            High,
            Low.Traced((port, 1000), (Miniport, 1000), (Core, 1600)),
            High.Traced((port, 10_000), (Miniport, 1900), (Core, 2500)),
        ];

    /// <summary>The samples stand for exactly the run's kernel time.</summary>
    public static RunStep Traced(this RunStep run, params (string Stack, long Samples)[] stacks)
    {
        List<string> modules = [.. stacks.SelectMany(stack => stack.Stack.Split(';').Skip(1)).Distinct()];
        StackCount Count(string[] words, long samples) =>
            new(
                Enum.Parse<SampleContext>(words[0], ignoreCase: true),
                [.. words.Skip(1).Reverse().Select(module => modules.IndexOf(module))],
                samples
            );
        var kernel = stacks.Where(stack => stack.Stack != "thread;user").Sum(stack => stack.Samples);
        return run with
        {
            Purpose = RunPurpose.Trace,
            Trace = new()
            {
                Samples = stacks.Sum(stack => stack.Samples),
                Seconds = 10,
                IntervalSeconds = 10 * run.KernelMicrosecondsPerIo() * run.Iops() / 1e6 / Math.Max(kernel, 1),
                Frames = [.. modules.Select(module => new Frame(module))],
                Stacks = [.. stacks.Select(stack => Count(stack.Stack.Split(';'), stack.Samples))],
            },
        };
    }
}
