using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>The words for a stall that its finding and the report share.</summary>
public static class StallText
{
    public static string Who(StallEvent stall)
    {
        var drives = stall.IsOfAll
            ? $"all {Target.NounOf(stall.Point.Drives.Select(drive => drive.Target))}s"
            : Display.Names(stall.Keys);
        return stall.Stream is null ? drives : $"stream '{stall.Stream}' on {drives}";
    }

    public static string Length(double seconds) =>
        seconds < 60 ? FormattableString.Invariant($"{seconds:0.#} s") : Display.Time(seconds);

    public static string When(StallEvent stall)
    {
        var run = stall.Run.Soak is null ? "the measured window" : "the soak";
        var repeat = stall.Point.Runs.Count > 1 ? $" of repeat {stall.Run.Repeat}" : "";
        var clock = Clock(stall) is { } time ? $" ({time})" : "";
        return $"{Length(stall.Stall.Start)} into {run}{repeat}{clock}";
    }

    /// <summary>Only a soak records when its windows opened.</summary>
    public static string? Clock(StallEvent stall) =>
        stall.Run.Soak?.TimeAt(stall.Stall.Start) is { } time ? Display.Clock(time) : null;
}
