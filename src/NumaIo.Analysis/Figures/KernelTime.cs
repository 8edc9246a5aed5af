using NumaIo.Model.Results;
using NumaIo.Model.Traces;

namespace NumaIo.Analysis.Figures;

/// <summary>The kernel time that is charged to one module, in microseconds per I/O.</summary>
/// <param name="Functions">Where its samples fell, the largest first. Only Linux names them.</param>
public sealed record ModuleTime(
    string Module,
    double MicrosecondsPerIo,
    long Samples = 0,
    double Dpc = 0,
    double Interrupt = 0,
    IReadOnlyList<(string Name, double MicrosecondsPerIo)>? Functions = null
);

/// <summary>A traced run's measured kernel time per I/O, shared out by its samples.</summary>
/// <param name="Modules">They add up to the total. The largest comes first.</param>
/// <param name="PerSample">The microseconds per I/O that one sample stands for.</param>
public sealed record KernelTime(CpuProfile Trace, double Total, double PerSample, IReadOnlyList<ModuleTime> Modules)
{
    /// <summary>With fewer kernel samples than this, no share is known to better than a fifth of the whole.</summary>
    public const int LeastSamples = 200;

    /// <summary>Samples and the OS's own accounts differ by less than this. A wider gap is time that was not sampled.</summary>
    private const double MostStretch = 1.25;

    /// <summary>Three standard errors, since each of many modules is tested.</summary>
    private const double Errors = 3;

    public long Samples { get; } = Trace.KernelSamples();

    public ModuleTime this[string module] => Modules.FirstOrDefault(time => time.Module == module) ?? new(module, 0);

    /// <summary>Null unless the run has a trace, CPU times and I/Os.</summary>
    public static KernelTime? Of(RunStep run)
    {
        if (run is not { Counts: true, Trace: { } trace } || run.KernelMicrosecondsPerIo() is not ({ } total and > 0))
        {
            return null;
        }

        var samples = trace.KernelSamples();
        var stretch = trace.LostEvents + trace.LostBuffers > 0 ? 1 : MostStretch;
        var longest = stretch * 1e6 * trace.IntervalSeconds / (trace.Seconds * run.Iops());
        var perSample = Math.Min(total / Math.Max(samples, 1), longest ?? double.PositiveInfinity);
        var modules = trace
            .Stacks.Where(stack => trace.ModuleOf(stack) != ModuleNames.User)
            .GroupBy(stack => ChargedTo(trace, stack))
            .ToDictionary(stacks => stacks.Key, stacks => Sum(trace, stacks, perSample));
        if (total - (samples * perSample) is var unsampled && unsampled > 1e-9 * total)
        {
            var unknown = modules.GetValueOrDefault(ModuleNames.Unknown, new(ModuleNames.Unknown, 0));
            modules[ModuleNames.Unknown] = unknown with { MicrosecondsPerIo = unknown.MicrosecondsPerIo + unsampled };
        }

        return new(trace, total, perSample, [.. modules.Values.OrderByDescending(time => time.MicrosecondsPerIo)]);
    }

    /// <summary>The modules that take the largest share of any of these runs.</summary>
    public static IReadOnlyList<string> Largest(IEnumerable<KernelTime> runs, int most) =>
        [
            .. runs.SelectMany(run =>
                    run.Modules.Select(time => (time.Module, Share: time.MicrosecondsPerIo / run.Total))
                )
                .OrderByDescending(module => module.Share)
                .Select(module => module.Module)
                .Distinct()
                .Take(most),
        ];

    /// <summary>The time of each of these modules, and last that of all the others.</summary>
    public IEnumerable<double> Split(IReadOnlyList<string> modules) =>
        modules
            .Select(module => this[module].MicrosecondsPerIo)
            .Append(Modules.ExceptBy(modules, time => time.Module).Sum(time => time.MicrosecondsPerIo));

    /// <summary>How far sampling alone could put a module's time out. A module with no sample could have had one.</summary>
    public double Margin(string module) => Errors * PerSample * Math.Sqrt(this[module].Samples + 1);

    // With no driver on the stack it is the kernel's own. Windows 10 2004 moved the HAL into the kernel's file.
    private static string ChargedTo(CpuProfile trace, StackCount stack) =>
        trace
            .FramesOf(stack)
            .Select(frame => frame.Module)
            .Where(ModuleNames.IsDriver)
            .MinBy(module => KernelModule.Named(module)?.Role == ModuleRole.Library)
        ?? trace.ModuleOf(stack) switch
        {
            "hal.dll" or "ntkrnlmp.exe" => "ntoskrnl.exe",
            var core => core,
        };

    private static ModuleTime Sum(CpuProfile trace, IGrouping<string, StackCount> stacks, double perSample)
    {
        double Time(IEnumerable<StackCount> some) => perSample * some.Sum(stack => stack.Samples);
        var functions =
            from stack in stacks
            group stack by trace.FramesOf(stack).First().Function into same
            where same.Key is not null
            orderby Time(same) descending
            select (same.Key!, Time(same));
        return new(
            stacks.Key,
            Time(stacks),
            stacks.Sum(stack => stack.Samples),
            Time(stacks.Where(stack => stack.Context == SampleContext.Dpc)),
            Time(stacks.Where(stack => stack.Context == SampleContext.Interrupt)),
            [.. functions]
        );
    }
}
