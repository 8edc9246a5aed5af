using NumaIo.Analysis.Figures;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>What a soak did not see: time that is missing, drives that failed or were left out, and breaks.</summary>
internal static class SoakRule
{
    public const string IncompleteId = "soak-incomplete";
    public const string GapId = "soak-gap";

    public static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        SoakSummary
            .Of(analysis.Record)
            .SelectMany(soak => new[] { LostDrives(soak), Short(soak, analysis.Record.State) })
            .OfType<Finding>();

    public static IEnumerable<Finding> CheckBreaks(CampaignFigures analysis) =>
        SoakSummary.Of(analysis.Record).Select(Breaks).OfType<Finding>();

    /// <summary>Whether a soak lacks time of this drive, or of any when it is null. What it lacks may hold the worst.</summary>
    public static bool LeftUnseen(IEnumerable<Finding> findings, PointSummary point, string? drive) =>
        findings.Any(finding =>
            finding.Id == IncompleteId
            && finding.Points.Contains(point.Point.Id)
            && (drive is null || finding.Drives.Contains(drive))
        );

    /// <summary>For the headline, in place of scaling. Null for any other point, and for one that can tell of scaling.</summary>
    public static string? Length(PointSummary point)
    {
        if (
            point is not { Runs: [{ Soak: { } soak }], SharesOneDevice: false }
            || (point.DriveCount > 1 && point.ScalingEfficiency is not null)
        )
        {
            return null;
        }

        var clean =
            point.FailedRuns.Count == 0 && point.Streams.Prepend(point).All(part => part.LongestStallSeconds == 0);
        var stalled = clean ? ", in which no stall was seen" : "";
        return $"That is the mean of a soak of {Display.Time(soak.CountedSeconds)}{stalled}.";
    }

    private static Finding? LostDrives(SoakSummary soak)
    {
        var lost = soak.Drives.Where(drive => drive.FailedParts > 0).ToList();
        if (lost.Count == 0)
        {
            return null;
        }

        string Describe(DriveInSoak drive)
        {
            var failed = $"{drive.Key} failed in {Display.Count(drive.FailedParts, "part")}";
            return drive.Seconds < soak.MeasuredSeconds
                ? $"{failed} and was left out, so it has {Display.Time(drive.Seconds)} of {Display.Time(soak.MeasuredSeconds)}"
                : failed;
        }

        return new(
            IncompleteId,
            Severity.Error,
            $"In the soak of {soak.Point.Workload.Name}, {Display.List(lost.Select(Describe))}.",
            "A drive's figures are of the parts that measured it, so they may lack its worst stall, and the total takes it as present throughout."
        )
        {
            Points = [soak.Point.Id],
            Drives = [.. lost.Select(drive => drive.Key)],
        };
    }

    private static Finding? Short(SoakSummary soak, CampaignState state)
    {
        if (soak.MeasuredSeconds >= soak.PlannedSeconds)
        {
            return null;
        }

        var gaveUp = state == CampaignState.Complete;
        return new(
            IncompleteId,
            gaveUp ? Severity.Error : Severity.Info,
            $"The soak of {soak.Point.Workload.Name} {(gaveUp ? "ended after" : "has measured")} {Display.Time(soak.MeasuredSeconds)} of its {Display.Time(soak.PlannedSeconds)}.",
            gaveUp ? "Its parts kept failing." : null,
            gaveUp ? "Fix the cause, then run again with --retry-failed." : null
        )
        {
            Points = [soak.Point.Id],
            Drives = [.. soak.Drives.Select(drive => drive.Key)],
        };
    }

    private static Finding? Breaks(SoakSummary soak) =>
        soak.Breaks.MaxBy(gap => gap.Seconds) is { } longest
            ? new(
                GapId,
                Severity.Warning,
                $"The soak of {soak.Point.Workload.Name} had {(soak.Breaks.Count == 1 ? "a break" : $"{Display.Count(soak.Breaks.Count, "break")}, the longest")} of {Display.Time(longest.Seconds)} from {Display.Clock(longest.At)} ({SoakSummary.Reason(longest)}).",
                "Nothing was measured in a break, so it is no stall. The drives may have cooled or recovered in it."
            )
            {
                Points = [soak.Point.Id],
            }
            : null;
}
