using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <param name="Seconds">The time for which it was measured.</param>
/// <param name="FailedParts">The parts in which its own job failed.</param>
public sealed record DriveInSoak(string Key, int Seconds, int FailedParts);

/// <summary>How much of one soak was measured, and where it was not.</summary>
public sealed record SoakSummary(Soak Soak, int PlannedSeconds)
{
    // Starting the next part takes a few seconds.
    private const int LongestSeamSeconds = 60;

    public Point Point => Soak.Parts[^1].Point;

    public int Repeat => Soak.Parts[0].Repeat;

    /// <summary>In the parts that count.</summary>
    public int MeasuredSeconds => Soak.CountedSeconds;

    public int FailedParts => Soak.Parts.Count(part => !part.Counts);

    public double GapSeconds => Soak.Gaps.Sum(gap => gap.Seconds);

    /// <summary>The gaps that were more than one part following another.</summary>
    public IReadOnlyList<SoakGap> Breaks =>
        [.. Soak.Gaps.Where(gap => gap.Resumed || gap.FailedParts > 0 || gap.Seconds > LongestSeamSeconds)];

    public IReadOnlyList<DriveInSoak> Drives =>
        [
            .. Point.Drives.Select(
                (drive, position) =>
                    new DriveInSoak(
                        drive.Target.Key,
                        Soak.Parts.Where(part => part.Drives[position].Measurement is not null)
                            .Sum(part => part.Part!.Seconds),
                        Soak.Parts.Count(part => part.Drives[position].Failure is not null)
                    )
            ),
        ];

    public static IReadOnlyList<SoakSummary> Of(CampaignRecord record) =>
        [
            .. record
                .Runs.Where(run => run.Part is not null)
                .GroupBy(part => (part.Point.Id, part.Repeat))
                .Select(parts => new Soak([.. parts]))
                .Select(soak => new SoakSummary(soak, Planned(record, soak))),
        ];

    public static string Reason(SoakGap gap) =>
        gap switch
        {
            { Resumed: true } => "stopped and resumed",
            { FailedParts: > 0 } => "a part failed",
            _ => "the next part began late",
        };

    // A folder whose manifest is damaged no longer tells.
    private static int Planned(CampaignRecord record, Soak soak) =>
        record.Campaign.Soak is null
            ? soak.CountedSeconds
            : record.Campaign.WholeSecondsOf(soak.Parts[0].Point.Workload);
}
