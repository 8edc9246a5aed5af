namespace NumaIo.Planning.Scheduling;

/// <summary>The work left in the current NUMA profile. It follows from the history alone, so resuming is no special case.</summary>
public static class Schedule
{
    public static IReadOnlyList<Work> Remaining(Situation situation) =>
        situation.Campaign.NumaProfiles.Count == 0
        || situation.Campaign.NumaProfiles.Contains(situation.Plan.NumaProfile)
            ? InAnyProfile(situation)
            : [];

    /// <summary>The work, whether or not the campaign lists the profile that the machine is in.</summary>
    public static IReadOnlyList<Work> InAnyProfile(Situation situation) =>
        [
            .. SearchSource.Decisions(situation),
            .. DriveSchedule.Remaining(situation),
            .. MemorySchedule.Remaining(situation),
            .. ApplicationSchedule.Remaining(situation),
        ];
}
