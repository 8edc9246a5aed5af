using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>The state of a point's drives, in their order, if it were run now.</summary>
public static class DriveStates
{
    public static IReadOnlyList<DriveState> Of(Situation situation, Point point) =>
    [
        .. point.Drives.Select(drive => situation.Campaign.Precondition is { } settings && FillSchedule.ProgressOf(situation, drive.Target).IsComplete
            ? new DriveCondition(situation, settings, drive.Target, point.Workload).State
            : DriveState.Unknown),
    ];
}
