using System.Text.Json;
using System.Text.RegularExpressions;
using NumaIo.Model.Traces;

namespace NumaIo.Tracing.Perf;

/// <summary>What perf's symbol and file say of a frame.</summary>
internal static partial class LinuxFrames
{
    // Each subsystem with the starts of its functions' names, leading underscores aside.
    private static readonly Dictionary<string, string[]> Subsystems = JsonSerializer.Deserialize<
        Dictionary<string, string[]>
    >(typeof(LinuxFrames).Assembly.GetManifestResourceStream("subsystems.json")!)!;

    private static readonly string[] InterruptEntries =
    [
        "asm_common_interrupt",
        "asm_sysvec_",
        "el1h_64_irq",
        "el0t_64_irq",
    ];

    private static readonly (SampleContext Context, string[] Functions)[] Markers =
    [
        (SampleContext.Dpc, ["do_softirq", "handle_softirqs"]),
        (SampleContext.Interrupt, [.. InterruptEntries, "handle_irq_event", "do_IRQ", "smp_apic_timer_interrupt"]),
        // A thread that is preempted on its way out of an interrupt still has the entry on its stack.
        (SampleContext.Thread, ["irqentry_exit", "preempt_schedule_irq", "exit_to_user_mode"]),
    ];

    /// <summary>Null in user mode. The address alone does not tell, as perf prints some relative to their file.</summary>
    public static Frame? InKernel(ulong address, string symbol, string file)
    {
        var module = LoadableModule().Match(file);
        if (module.Success)
        {
            return new(module.Groups["name"].Value.Replace('-', '_').ToLowerInvariant(), FunctionOf(symbol));
        }

        var high = (long)address < 0 && file != "[vsyscall]";
        if (
            file.StartsWith("[kernel.", StringComparison.Ordinal)
            || (high && file.Contains("vmlinux", StringComparison.Ordinal))
        )
        {
            return FunctionOf(symbol) is { } function ? new(SubsystemOf(function), function) : new(ModuleNames.Unknown);
        }

        return high ? new(ModuleNames.Unknown) : null;
    }

    /// <summary>The context of the code inside this frame; null when it does not tell.</summary>
    public static SampleContext? ContextInside(Frame frame) =>
        Markers
            .Where(marker => Matches(frame.Function, marker.Functions))
            .Select(marker => (SampleContext?)marker.Context)
            .FirstOrDefault();

    public static bool IsInterruptEntry(Frame frame) => Matches(frame.Function, InterruptEntries);

    private static string SubsystemOf(string function) =>
        Subsystems.FirstOrDefault(subsystem => Matches(function, subsystem.Value)).Key ?? ModuleNames.Kernel;

    // The compiler's copies, such as .isra.0 and .cold, are the same function.
    private static string? FunctionOf(string symbol) => symbol is "" or "[unknown]" ? null : symbol.Split('.', '+')[0];

    private static bool Matches(string? function, string[] starts) =>
        Array.Exists(starts, start => function.AsSpan().TrimStart('_').StartsWith(start, StringComparison.Ordinal));

    [GeneratedRegex(
        @"^\[(?!(unknown|vdso\w*|vsyscall|vvar|heap|stack|anon|uprobes)\])(?<name>[\w-]+)\]$|(^|/)(?<name>[\w-]+)\.ko(\.(gz|xz|zst|debug))?$"
    )]
    private static partial Regex LoadableModule();
}
