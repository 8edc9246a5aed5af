using NumaIo.Model.Text;
using NumaIo.Model.Traces;

namespace NumaIo.Cli.Output;

internal static class TraceOutput
{
    public static void Print(IReadOnlyList<(string File, CpuProfile Profile)> traces, string? folded, bool json)
    {
        if (json)
        {
            Terminal.Json(new { Traces = traces.Select(trace => Json(trace.File, trace.Profile)), Folded = folded });
            return;
        }

        foreach (var (file, profile) in traces)
        {
            PrintOne(file, profile);
        }

        Terminal.Line(
            "Samples fell in the module; Thread, DPC and Interrupt split them (on Linux a DPC is a softirq)."
        );
        Terminal.Line(
            "Innermost: it was the nearest driver on the stack. On stack: it was anywhere on it, so rows overlap."
        );
        if (folded is not null)
        {
            Terminal.Line($"Folded stacks: {folded}");
        }
    }

    private static object Json(string file, CpuProfile profile) =>
        new
        {
            File = file,
            profile.Samples,
            BusySamples = profile.BusySamples(),
            DpcSamples = profile.BusySamples(SampleContext.Dpc),
            InterruptSamples = profile.BusySamples(SampleContext.Interrupt),
            KernelSamples = profile.KernelSamples(),
            NoDriverSamples = profile.NoDriverSamples(),
            profile.IntervalSeconds,
            profile.Seconds,
            profile.Cpus,
            profile.LostEvents,
            profile.LostBuffers,
            profile.Warnings,
            Modules = ModuleSamples
                .Of(profile)
                .Select(module => new
                {
                    module.Name,
                    module.All.Samples,
                    module.All.InnermostSamples,
                    module.All.StackSamples,
                    module.Thread,
                    module.Dpc,
                    module.Interrupt,
                }),
        };

    private static void PrintOne(string file, CpuProfile profile)
    {
        var busy = profile.BusySamples();
        var cpus = profile.Cpus is { } count ? $" on {Display.Count(count, "CPU")}" : "";
        var interval = profile.IntervalSeconds is { } seconds ? $", each of {Display.Brief(seconds * 1000)} ms" : "";
        Terminal.Heading(file);
        Terminal.Line(
            $"{Display.Number(profile.Samples)} samples in {Display.Brief(profile.Seconds)} s{cpus}{interval}."
        );
        Terminal.Line(
            $"Busy: {Display.Number(busy)}. In the kernel: {Display.Number(profile.KernelSamples())}, of which {Display.Number(profile.NoDriverSamples())} with no driver on the stack."
        );
        Terminal.Line();
        Terminal.Table(
            ["Module", ">Samples", ">Of busy", ">Thread", ">DPC", ">Interrupt", ">Innermost", ">On stack"],
            ModuleSamples.Of(profile).Select(module => Row(module, busy))
        );
        Terminal.Line();
    }

    private static string?[] Row(ModuleSamples module, long busy) =>
        [
            module.Name,
            Display.Number(module.All.Samples),
            Display.Percent(100.0 * module.All.Samples / busy, 1),
            Display.Number(module.Thread.Samples),
            Display.Number(module.Dpc.Samples),
            Display.Number(module.Interrupt.Samples),
            ModuleNames.IsDriver(module.Name) ? Display.Number(module.All.InnermostSamples) : null,
            Display.Number(module.All.StackSamples),
        ];
}
