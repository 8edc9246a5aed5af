using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Model.Traces;

namespace NumaIo.Analysis.Rules;

public enum AttributionKind
{
    /// <summary>One driver took most of the rise.</summary>
    Named,
    NoSingleDriver,
    TooFewSamples,

    /// <summary>The traced runs themselves show no rise.</summary>
    NotRepeated,
}

/// <summary>Which driver a rise in kernel time per I/O went to, by two traced runs.</summary>
/// <param name="Largest">The module that grew most. Null when the runs cannot tell.</param>
public sealed record RiseAttribution(KernelTime From, KernelTime To, AttributionKind Kind, ModuleChange? Largest = null)
{
    private const double LeastGrowth = 1.15;

    /// <summary>Of the rise. With a wider margin, a module that may have taken half cannot be ruled out.</summary>
    private const double WidestMargin = 0.15;

    /// <summary>When the rest grew nearly as fast, all code got slower, and the largest module is only the largest.</summary>
    private const double InStep = 0.75;

    public double Rise => To.Total - From.Total;

    public string? Module => Kind == AttributionKind.Named ? Largest!.Module : null;

    public static RiseAttribution Of(KernelTime from, KernelTime to)
    {
        if (Math.Min(from.Samples, to.Samples) < KernelTime.LeastSamples)
        {
            return new(from, to, AttributionKind.TooFewSamples);
        }

        if (to.Total < LeastGrowth * from.Total)
        {
            return new(from, to, AttributionKind.NotRepeated);
        }

        var rise = to.Total - from.Total;
        var changes = ModuleChange.Between(from, to);
        var drivers = changes.Where(change => ModuleNames.IsDriver(change.Module)).ToList();
        if (drivers is [var top, ..] && top.Change - top.Margin > rise / 2)
        {
            // Cross-multiplied: the module, or the rest, may have had no time before.
            var (before, restBefore) = (top.Before.MicrosecondsPerIo, from.Total - top.Before.MicrosecondsPerIo);
            var inStep = (rise - top.Change) * before > InStep * top.Change * restBefore;
            return new(from, to, inStep ? AttributionKind.NoSingleDriver : AttributionKind.Named, top);
        }

        return drivers.Exists(driver => driver.Change + driver.Margin > rise / 2 && driver.Margin > WidestMargin * rise)
            ? new(from, to, AttributionKind.TooFewSamples)
            : new(from, to, AttributionKind.NoSingleDriver, changes[0]);
    }

    /// <summary>It reads on from a sentence that says that kernel time per I/O rose.</summary>
    public string Sentence(OsKind? os) =>
        Kind switch
        {
            AttributionKind.Named => $"In traced runs, {Part()} went to {Largest!.Module}{Context(os)}.",
            AttributionKind.NoSingleDriver =>
                $"No single driver explains it: in traced runs, {Part()} went to {Place()}, and {Rest()}.",
            AttributionKind.TooFewSamples =>
                $"The traced runs hold too few kernel samples ({Display.Number(From.Samples)} and {Display.Number(To.Samples)}) to say which driver it went to.",
            _ => "The traced runs did not repeat the rise, so they name no driver.",
        };

    private string Part()
    {
        var part = Largest!.Change < Rise ? Display.Brief(Largest.Change) : "all";
        return $"{part} of the {Display.Brief(Rise)} added microseconds";
    }

    private string Place() =>
        Largest!.Module switch
        {
            ModuleNames.Unknown => "code that is unknown",
            var core when !ModuleNames.IsDriver(core) => $"{core} with no driver on the stack",
            var driver => driver,
        };

    private string Rest() =>
        ModuleNames.IsDriver(Largest!.Module) && Largest.Change - Largest.Margin > Rise / 2
            ? "the other modules grew in step"
            : "no driver clearly took half";

    private string Context(OsKind? os)
    {
        var (before, after, half) = (Largest!.Before, Largest.After, Largest.Change / 2);
        if (after.Dpc - before.Dpc > half)
        {
            return os == OsKind.Linux ? ", mostly in softirqs" : ", mostly in DPCs";
        }

        return after.Interrupt - before.Interrupt > half ? ", mostly in interrupts" : "";
    }
}
