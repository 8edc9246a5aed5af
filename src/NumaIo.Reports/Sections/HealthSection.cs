using NumaIo.Analysis;
using NumaIo.Analysis.Health;
using NumaIo.Model.Text;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

internal static class HealthSection
{
    public static Section? Of(CampaignAnalysis analysis)
    {
        var (drives, events) = (DriveHealth.Of(analysis.Record), DriveHealth.EventsOf(analysis.Record));
        return drives.Count + events.Count == 0 ? null : Section.Of("health", "Health", new
        {
            Drives = Table.Of(
                drives,
                ("Drive", drive => drive.Target.Key),
                ("Health", drive => Cell.Graded(drive.Status, HealthStatus.Warning)),
                ("Hottest °C", drive => Cell.Number(drive.HottestCelsius)),
                ("Throttling began", drive => Cell.Number(drive.ThrottleEvents)),
                ("Throttled s", drive => Cell.Number(drive.ThrottleSeconds)),
                ("New media errors", drive => Cell.Number(drive.NewMediaErrors)),
                ("All media errors", drive => Cell.Number(drive.Latest?.MediaErrors)),
                ("Written", drive => Cell.Of(drive.BytesWritten, Display.Capacity(drive.BytesWritten))),
                ("Worn", drive => Cell.Percent(drive.Latest?.PercentUsed)),
                ("Spare", drive => Cell.Percent(drive.Latest?.AvailableSpare)),
                ("Critical warnings", drive => string.Join(", ", drive.Warnings)),
                ("Why unknown", drive => drive.Unknown)),
            HasEvents = events.Count > 0,
            Events = Table.Of(
                events,
                ("Event", entry => entry.Counted()),
                ("Drive", entry => string.Join(", ", entry.Drives)),
                ("Source", entry => entry.Source),
                ("First entry", entry => entry.Message)),
            LogUnknown = DriveHealth.LogUnknown(analysis.Record),
        });
    }
}
