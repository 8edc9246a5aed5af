namespace NumaIo.Model.Traces;

/// <summary>The CPU samples of a trace, as folded stacks. Its only names are those of kernel modules and functions.</summary>
public sealed record CpuProfile
{
    /// <summary>Idle ones included.</summary>
    public required long Samples { get; init; }

    /// <summary>The CPU time that one sample stands for. Null when the trace does not say, or counts cycles.</summary>
    public double? IntervalSeconds { get; init; }

    /// <summary>From the first sample to the last.</summary>
    public required double Seconds { get; init; }

    public int? Cpus { get; init; }

    public long LostEvents { get; init; }

    public long LostBuffers { get; init; }

    public required IReadOnlyList<Frame> Frames { get; init; }

    /// <summary>Every busy sample is in exactly one. The largest comes first.</summary>
    public required IReadOnlyList<StackCount> Stacks { get; init; }

    public IReadOnlyList<string> Warnings { get; init; } = [];

    public long BusySamples(SampleContext? context = null) =>
        Stacks.Where(stack => context is null || stack.Context == context).Sum(stack => stack.Samples);

    public long KernelSamples() => Stacks.Where(InKernel).Sum(stack => stack.Samples);

    /// <summary>Kernel samples with no driver on their stack.</summary>
    public long NoDriverSamples() =>
        Stacks.Where(stack => InKernel(stack) && InnermostDriver(stack) is null).Sum(stack => stack.Samples);

    /// <summary>Innermost first.</summary>
    public IEnumerable<Frame> FramesOf(StackCount stack) => stack.Frames.Select(index => Frames[index]);

    /// <summary>Where the samples fell.</summary>
    public string ModuleOf(StackCount stack) => Frames[stack.Frames[0]].Module;

    public string? InnermostDriver(StackCount stack) =>
        FramesOf(stack).Select(frame => frame.Module).FirstOrDefault(ModuleNames.IsDriver);

    /// <summary>Keeps the largest stacks whole. Each of the others keeps where it fell and the drivers that it passed through.</summary>
    public CpuProfile WithAtMost(int wholeStacks)
    {
        List<Frame> frames = [.. Frames.Union(Frames.Select(frame => new Frame(frame.Module)))];
        var bare = Enumerable
            .Range(0, frames.Count)
            .Where(index => frames[index].Function is null)
            .ToDictionary(index => frames[index].Module);
        var shortened = Stacks
            .Skip(wholeStacks)
            .Select(stack =>
                stack with
                {
                    Frames = [stack.Frames[0], .. CallersOf(stack).Select(module => bare[module])],
                }
            )
            .GroupBy(stack => (stack.Context, string.Join(',', stack.Frames)))
            .Select(same => same.First() with { Samples = same.Sum(stack => stack.Samples) });
        return Stacks.Count <= wholeStacks
            ? this
            : this with
            {
                Frames = frames,
                Stacks = [.. Stacks.Take(wholeStacks).Concat(shortened).OrderByDescending(stack => stack.Samples)],
            };
    }

    private IEnumerable<string> CallersOf(StackCount stack) =>
        FramesOf(stack).Select(frame => frame.Module).Distinct().Skip(1).Where(ModuleNames.IsDriver);

    private bool InKernel(StackCount stack) => ModuleOf(stack) != ModuleNames.User;
}

/// <summary>On Linux, <see cref="Dpc"/> is a softirq and <see cref="Interrupt"/> a hardirq.</summary>
public enum SampleContext
{
    Thread,
    Dpc,
    Interrupt,
}

/// <param name="Function">Known only on Linux.</param>
public sealed record Frame(string Module, string? Function = null);

/// <param name="Frames">
/// Indexes into the profile's frames, innermost first, with neighbouring repeats as one. The first is where the samples
/// fell. A kernel stack has no user frames, and a user-mode sample has the one frame <c>user</c>.
/// </param>
public sealed record StackCount(SampleContext Context, IReadOnlyList<int> Frames, long Samples);
