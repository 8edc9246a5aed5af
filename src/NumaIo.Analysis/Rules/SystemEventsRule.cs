using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Health;
using NumaIo.Model.Health;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>What the system log gained during the runs, and which evidence of health is missing.</summary>
internal static class SystemEventsRule
{
    public const string Id = "system-events";
    public const string UnknownId = "health-unknown";

    public static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        [
            .. DriveHealth
                .EventsOf(analysis.Record)
                .GroupBy(entry => (entry.Kind, Named: entry.Drives.Count > 0))
                .Select(events => Logged(analysis, [.. events])),
            .. Unknowns(analysis),
        ];

    private static Finding Logged(CampaignFigures analysis, List<SystemEvent> events)
    {
        var first = events[0] with { Count = events.Sum(entry => entry.Count) };
        var drives = events.SelectMany(entry => entry.Drives).Distinct().ToList();
        var runs = analysis.Record.Runs.Where(run =>
            run.SystemLog?.Events.Any(entry =>
                entry.Kind == first.Kind && (entry.Drives.Count > 0) == (drives.Count > 0)
            ) == true
        );
        return new Finding(
            Id,
            first.FailsItsDrive() && drives.Count > 0 ? Severity.Error : Severity.Warning,
            $"The system log gained {first.Counted()} during the runs, {(drives.Count > 0 ? $"for {Display.List(drives)}" : "tied to no drive under test")}.",
            first.Kind == SystemEventKind.HardwareError
                ? "A PCIe link, memory or a CPU reported a fault."
                : "A drive, its firmware, its cable or its slot is at fault.",
            "Read the whole log. To tell a drive from its slot, swap two drives and measure again."
        )
        {
            Detail = $"The first, from {first.Source}: {first.Message.TrimEnd('.')}.",
            Points = [.. runs.Select(run => run.Point.Id).Distinct()],
            Drives = drives,
        };
    }

    private static IEnumerable<Finding> Unknowns(CampaignFigures analysis)
    {
        var drives = DriveHealth.Of(analysis.Record);
        if (drives.Where(drive => drive.Unknown is not null).ToList() is [var first, ..] silent)
        {
            yield return new Finding(
                UnknownId,
                Severity.Warning,
                $"The health of {Display.List(silent.Select(drive => drive.Target.Key))} is unknown: {first.Unknown}.",
                "Some drivers and RAID layers do not pass the request on, and on Linux it needs root.",
                "Read the drive's health with the vendor's tool."
            )
            {
                Drives = [.. silent.Select(drive => drive.Target.Key)],
            };
        }

        if (drives.Count > 0 && DriveHealth.LogUnknown(analysis.Record) is { } reason)
        {
            yield return new Finding(
                UnknownId,
                Severity.Info,
                $"Resets may have gone unseen, since the system log is unknown: {reason}.",
                Advice: "Run as an administrator or root."
            );
        }
    }
}
