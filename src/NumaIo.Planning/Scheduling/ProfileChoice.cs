using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Scheduling;

/// <summary>The NUMA profile that a campaign's runs on this machine are filed under: never one that the topology contradicts.</summary>
public sealed record ProfileChoice(string? Name)
{
    public IReadOnlyList<string> Problems { get; init; } = [];

    /// <summary>What stops a run, but not a plan.</summary>
    public IReadOnlyList<string> RunProblems { get; init; } = [];

    public IReadOnlyList<string> Warnings { get; init; } = [];

    /// <param name="claimed">What the user says that the profile is.</param>
    /// <param name="bios">What the BMC says, when there is one.</param>
    public static ProfileChoice For(
        Campaign campaign,
        Machine machine,
        IReadOnlyList<NumaProfile> known,
        string? claimed,
        BiosState? bios = null
    )
    {
        var seen = FromTopology(campaign, machine, known, claimed);
        if (bios is null || seen.Problems.Count > 0)
        {
            return seen;
        }

        var possible = NumaDetector.Detect(machine, known).Candidates;
        var confirmed = bios.Confirmed(known)
            .Select(profile => profile.Name)
            .Where(possible.Contains)
            .OrderByDescending(campaign.NumaProfiles.Contains)
            .ToList();
        var ruledOut = known.Any(profile => profile.Name == seen.Name && bios.RulesOut(profile));
        if (claimed is not null)
        {
            return ruledOut && confirmed.Count > 0
                ? new(Name: null)
                {
                    Problems =
                    [
                        $"The BMC says that the NUMA profile is {confirmed[0]}, not {claimed}. Leave out --numa-profile.",
                    ],
                }
                : seen;
        }

        if (confirmed.Count > 0)
        {
            return confirmed[0] == seen.Name ? seen : FromTopology(campaign, machine, known, confirmed[0]);
        }

        string[] conflict =
        [
            $"The topology looks like {seen.Name}, but the BIOS attributes say {(bios.Confirmed(known) is [var other, ..] ? other.Name : "otherwise")}. "
                + "Firmware falls back like this when the CPU or the DIMMs do not suit a setting. Fix that, or say which it is with --numa-profile.",
        ];
        if (!ruledOut)
        {
            return seen;
        }

        return campaign.NumaProfiles.Count == 0
            ? new(Name: null) { Warnings = conflict }
            : new(Name: null) { RunProblems = conflict };
    }

    public static string NoSuchProfile(string name, IReadOnlyList<string> names) =>
        $"There is no NUMA profile \"{name}\". {(Suggestions.Nearest(name, names) is { } nearest ? $"Did you mean \"{nearest}\"? " : "")}The profiles are {string.Join(", ", names)}.";

    private static ProfileChoice FromTopology(
        Campaign campaign,
        Machine machine,
        IReadOnlyList<NumaProfile> known,
        string? claimed
    )
    {
        var names = known.Select(profile => profile.Name).ToList();
        claimed = claimed?.ToLowerInvariant();
        var unknown = campaign.NumaProfiles.Append(claimed).OfType<string>().Except(names).ToList();
        if (unknown.Count > 0)
        {
            return new(Name: null) { Problems = [.. unknown.Select(name => NoSuchProfile(name, names))] };
        }

        var anyProfile = NumaDetector.Detect(machine, known);
        if (claimed is not null)
        {
            return anyProfile.Candidates.Contains(claimed)
                ? new(claimed)
                : new(Name: null)
                {
                    Problems = [$"The machine cannot be in the NUMA profile {claimed}. {anyProfile.Explanation}"],
                };
        }

        if (campaign.NumaProfiles.Count == 0)
        {
            return new(anyProfile.Profile);
        }

        var listed = NumaDetector.Detect(
            machine,
            [.. known.Where(profile => campaign.NumaProfiles.Contains(profile.Name))]
        );
        return listed switch
        {
            { Candidates.Count: 0 } => new(anyProfile.Profile)
            {
                Warnings =
                [
                    $"{anyProfile.Explanation} The campaign asks for {string.Join(", ", campaign.NumaProfiles)}, so a run measures nothing until the BIOS is changed.",
                ],
            },
            { Profile: null } => new(Name: null) { RunProblems = [listed.Explanation] },
            { Candidates.Count: > 1 } => new(Name: null)
            {
                RunProblems =
                [
                    $"The topology cannot tell {string.Join(" from ", listed.Candidates)}, and the campaign asks for each. Say which the BIOS is set to with --numa-profile.",
                ],
            },
            _ => new(listed.Profile),
        };
    }
}
