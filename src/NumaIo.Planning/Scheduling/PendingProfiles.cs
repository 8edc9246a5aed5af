using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;

namespace NumaIo.Planning.Scheduling;

/// <summary>The campaign's NUMA profiles that still have work, in the campaign's order.</summary>
public static class PendingProfiles
{
    /// <returns>A campaign that lists no profiles gives one null while it waits for its SMT state.</returns>
    public static IReadOnlyList<string?> Of(Situation situation, IReadOnlyList<Boot> boots) => situation.Campaign.NumaProfiles.Count == 0
        ? situation.SmtIsWrong() && Schedule.Remaining(situation).Count > 0 ? [null] : []
        : [.. situation.Campaign.NumaProfiles.Where(profile => In(profile, situation, boots) is not { } there || Schedule.Remaining(there).Count > 0)];

    public static bool SmtIsWrong(this Situation situation) =>
        situation.Campaign.Smt is { } wanted && situation.Machine.Cpus.Count > 0 && wanted != situation.Machine.HasSmt();

    /// <summary>The work that can be done without a BIOS change.</summary>
    public static IReadOnlyList<Work> WorkNow(this Situation situation) => situation.SmtIsWrong() ? [] : Schedule.Remaining(situation);

    // Another profile's points follow from the machine as it was under that profile.
    private static Situation? In(string profile, Situation now, IReadOnlyList<Boot> boots)
    {
        if (profile == now.Plan.NumaProfile)
        {
            return now;
        }

        if (boots.LastOrDefault(boot => boot.NumaProfile == profile) is not { } boot)
        {
            return null;
        }

        var plan = Planner.Create(now.Campaign, boot.Machine, new PlanContext
        {
            NumaProfile = profile,
            KnownProfiles = now.Campaign.OwnNumaProfiles,
            Files = [.. now.Plan.Targets.Where(target => target.Kind != TargetKind.Raw)],
            FixedOrder = [.. now.Plan.Targets.Select(target => target.Key)],
        });
        return plan.Problems.Count == 0 ? now with { Machine = boot.Machine, Plan = plan } : null;
    }
}
