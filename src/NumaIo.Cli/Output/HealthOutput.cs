using NumaIo.Analysis;
using NumaIo.Analysis.Health;
using NumaIo.Model.Text;

namespace NumaIo.Cli.Output;

internal static class HealthOutput
{
    // Scripts rely on these names.
    public static object Json(CampaignAnalysis analysis) => DriveHealth.Of(analysis.Record).Select(drive => new
    {
        Drive = drive.Target.Key,
        drive.Target.Model,
        drive.Status,
        Reason = drive.Unknown,
        TemperatureCelsius = drive.HottestCelsius,
        CriticalWarnings = drive.Latest is null ? null : drive.Warnings,
        drive.Latest?.MediaErrors,
        drive.NewMediaErrors,
        drive.ThrottleEvents,
        drive.ThrottleSeconds,
        drive.Latest?.PercentUsed,
        drive.Latest?.AvailableSpare,
        Events = drive.Events.Count == 0 && DriveHealth.LogUnknown(analysis.Record) is not null
            ? null
            : drive.Events.Select(entry => new { entry.Kind, entry.Source, entry.Message, entry.Count }),
    });

    public static void Print(CampaignAnalysis analysis)
    {
        if (DriveHealth.Of(analysis.Record) is not { Count: > 0 } drives)
        {
            return;
        }

        Terminal.Line();
        Terminal.Table(["Drive", "Health", ">Hottest C", ">Throttled s", ">New media errors", ">Worn"], drives.Select(drive => new[]
        {
            drive.Target.Key, drive.Status.Word(), Display.Number(drive.HottestCelsius), Display.Number(drive.ThrottleSeconds),
            Display.Number(drive.NewMediaErrors), Display.Percent(drive.Latest?.PercentUsed),
        }));
    }
}
