using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Health;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

internal static class ThermalThrottlingRule
{
    public const string Id = "thermal-throttling";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var hot = DriveHealth.Of(analysis.Record).Where(drive => drive.RanHot).ToList();
        if (hot.Count == 0)
        {
            yield break;
        }

        yield return new Finding(
            Id,
            Severity.Warning,
            $"{Display.List(hot.Select(Describe))} ran hot.",
            "A hot drive slows itself down, so its figures may be too low.",
            "Raise the fan speed, fit blanks in empty bays, and measure again."
        )
        {
            Points = [.. analysis.Record.Runs.Where(RanHot).Select(run => run.Point.Id).Distinct()],
            Drives = [.. hot.Select(drive => drive.Target.Key)],
        };
    }

    private static bool RanHot(RunStep run) =>
        run
            .Point.Drives.Zip(run.Drives)
            .Any(drive =>
                drive.Second is { HealthBefore: { } before, HealthAfter: { } after }
                && new DriveHealth(drive.First.Target, [before, after], []).RanHot
            );

    private static string Describe(DriveHealth drive)
    {
        var evidence = drive switch
        {
            { ThrottleSeconds: > 0 and var seconds } => $"throttled for {Display.Time(seconds)}",
            { ThrottleEvents: > 0 } => "began to throttle",
            { HotMinutes: > 0 } => $"{drive.HotMinutes} min above its warning temperature",
            _ => "temperature warning",
        };
        return $"{drive.Target.Key} ({evidence}{(drive.HottestCelsius is { } celsius ? $", up to {celsius} C" : "")})";
    }
}
