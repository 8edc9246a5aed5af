using NumaIo.Model.Traces;

namespace NumaIo.Tracing.Perf;

/// <summary>Folds the samples of a recording, which come one frame at a time, innermost first.</summary>
internal sealed class PerfSamples(TimeRange range, StackTree tree, ModuleRanges modules)
{
    private const int MostCachedLines = 100_000;

    private readonly Dictionary<string, KernelFrame?> kernelLines = [];
    private readonly List<KernelFrame> stack = [];
    private SampleLine? open;
    private bool reachedUser;
    private bool? byClock;
    private double? origin;
    private double first = double.MaxValue;
    private double last = double.MinValue;
    private double periods;

    public long Count { get; private set; }

    /// <summary>Samples of tracepoints and counters, which do not stand for CPU time, or would count it twice.</summary>
    public long OtherEvents { get; private set; }

    public double Seconds => last - first;

    /// <summary>A clock's period is in nanoseconds.</summary>
    public double? IntervalSeconds => byClock == true && periods > 0 ? periods / Count / 1e9 : null;

    public void Open(SampleLine sample)
    {
        Close();
        var clock =
            sample.Event.Contains("cpu-clock", StringComparison.Ordinal)
            || sample.Event.Contains("task-clock", StringComparison.Ordinal);
        var time =
            clock
            || (
                sample.Event.Contains("cycles", StringComparison.Ordinal)
                && !sample.Event.Contains("stall", StringComparison.Ordinal)
            );
        if (!time || clock != (byClock ??= clock))
        {
            OtherEvents++;
            return;
        }

        origin ??= sample.Time;
        if (range.Contains(sample.Time - origin.Value))
        {
            (open, first, last) = (sample, Math.Min(first, sample.Time), Math.Max(last, sample.Time));
            periods += sample.Period;
            Count++;
            AddFrame(sample.Frame);
        }
    }

    /// <summary>False when the line is no frame.</summary>
    public bool AddFrame(string line)
    {
        if (!kernelLines.TryGetValue(line, out var frame))
        {
            if (PerfLines.Frame(line) is not var (address, symbol, file))
            {
                return false;
            }

            frame = LinuxFrames.InKernel(address, symbol, modules.FileAt(address) ?? file) is { } named
                ? new(tree.Number(named), LinuxFrames.ContextInside(named), LinuxFrames.IsInterruptEntry(named))
                : null;
            if (frame is not null && kernelLines.Count < MostCachedLines)
            {
                kernelLines[line] = frame;
            }
        }

        reachedUser |= frame is null;
        if (frame is not null && !reachedUser && stack.Count < StackTree.DeepestStack)
        {
            stack.Add(frame);
        }

        return true;
    }

    public void Close()
    {
        var context = stack.Find(frame => frame.Context is not null)?.Context ?? SampleContext.Thread;
        if (open is not null && !(open.IdleThread && context == SampleContext.Thread))
        {
            CountBusy(context);
        }

        (open, reachedUser) = (null, false);
        stack.Clear();
    }

    private void CountBusy(SampleContext context)
    {
        if (stack.Count == 0)
        {
            var module = reachedUser ? ModuleNames.User : ModuleNames.Unknown;
            tree.Count(StackTree.Head(tree.Number(new(module)), context), StackTree.Empty);
            return;
        }

        var folded = StackTree.Empty;
        foreach (var frame in stack)
        {
            folded = tree.Extend(folded, frame.Number);

            // What was interrupted did not ask for this work.
            if (frame.IsInterruptEntry && context != SampleContext.Thread)
            {
                break;
            }
        }

        tree.Count(StackTree.Head(stack[0].Number, context), folded);
    }

    private sealed record KernelFrame(int Number, SampleContext? Context, bool IsInterruptEntry);
}
