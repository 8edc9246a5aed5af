using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Profiles;

/// <summary>One figure under each NUMA profile that has it.</summary>
public sealed record ScorecardColumn(
    string Label,
    string Unit,
    bool HigherIsBetter,
    IReadOnlyDictionary<string, Estimate> ByProfile
)
{
    /// <summary>The profile with the best mean, whether or not that is more than noise. Null under two profiles.</summary>
    public string? Leader =>
        ByProfile.Count < 2
            ? null
            : ByProfile.MaxBy(entry => HigherIsBetter ? entry.Value.Mean : -entry.Value.Mean).Key;

    /// <summary>The leader, if it is clearly better than every other profile.</summary>
    public string? Best =>
        Leader is { } leader && ByProfile.Keys.All(other => other == leader || Beats(leader, other)) ? leader : null;

    /// <summary>Whether the 95% intervals lie apart. A single run has none, so it separates nothing.</summary>
    public bool Beats(string profile, string other) =>
        (HigherIsBetter ? 1 : -1) * (ByProfile[profile].Mean - ByProfile[other].Mean)
        > ByProfile[profile].Margin + ByProfile[other].Margin;
}

/// <summary>NUMA profiles side by side on storage, memory and applications.</summary>
/// <param name="Storage">The figure that the most profiles have: of the first such workload, at the most drives.</param>
public sealed record Scorecard(
    IReadOnlyList<string> Profiles,
    ScorecardColumn? Storage,
    IReadOnlyList<ScorecardColumn> Others
)
{
    public IReadOnlyList<ScorecardColumn> Columns => Storage is null ? Others : [Storage, .. Others];

    /// <summary>Whether the profile that leads on storage leads on the rest. Null when there is nothing to set against it.</summary>
    public string? Sentence
    {
        get
        {
            if (
                Storage?.Leader is not { } storage
                || Others.Where(column => column.Leader is not null && column.ByProfile.ContainsKey(storage)).ToList()
                    is not [_, ..] rest
            )
            {
                return null;
            }

            var opening = Storage.Best is null
                ? $"{storage} leads on storage, though not clearly"
                : $"{storage} is best for storage";
            var rivals = rest.FindAll(column =>
                column.ByProfile[column.Leader!].Mean != column.ByProfile[storage].Mean
            );
            var list = string.Join(
                "; ",
                rivals
                    .OrderByDescending(column => column.Beats(column.Leader!, storage))
                    .Select(column => Rival(column, storage))
            );
            return rivals switch
            {
                [] =>
                    $"{opening}, and no other profile leads on {string.Join("; ", rest.Select(column => column.Label))}.",
                _ when rivals.Exists(column => column.Beats(column.Leader!, storage)) =>
                    $"{opening}, but it is not the best for the rest: {list}.",
                _ => $"{opening}, but it may not be the best for the rest: {list}.",
            };
        }
    }

    /// <summary>Null until two profiles have a memory or application figure.</summary>
    public static Scorecard? Of(CampaignFigures analysis)
    {
        var others = Scores
            .Of(analysis.Record)
            .Where(score => score is { NumaProfile: not null, Estimate: not null })
            .GroupBy(score => score.Id)
            .Select(same => new ScorecardColumn(
                same.First().Label,
                same.First().Unit,
                same.First().HigherIsBetter,
                same.ToDictionary(score => score.NumaProfile!, score => score.Estimate!)
            ))
            .ToList();
        var storage = StorageColumn(analysis);
        var order = analysis.Record.Campaign.NumaProfiles.ToList();
        var profiles = others
            .Append(storage)
            .SelectMany(column => column?.ByProfile.Keys ?? [])
            .Union(ProfileComparison.MeasuredProfiles(analysis))
            .OrderBy(order.IndexOf);
        return others.Exists(column => column.Leader is not null) ? new([.. profiles], storage, others) : null;
    }

    private static ScorecardColumn? StorageColumn(CampaignFigures analysis)
    {
        var ranking = ProfileComparison
            .Of(analysis)
            .SelectMany(comparison => comparison.Counts.Reverse())
            .MaxBy(count => count.Points.Count);
        return ranking is { Points: [var first, _, ..] }
            ? new(
                $"{first.Point.Workload.Name}, {Display.Count(ranking.DriveCount, "drive")}",
                "IOPS",
                HigherIsBetter: true,
                ranking.Points.ToDictionary(point => point.Point.NumaProfile!, point => point.Iops!)
            )
            : null;
    }

    private static string Rival(ScorecardColumn column, string storage)
    {
        var (leader, behind) = (column.ByProfile[column.Leader!], column.ByProfile[storage]);
        var noise = leader.Margin is null || behind.Margin is null ? ", from one run" : ", within the noise";
        var caveat = column.Beats(column.Leader!, storage) ? "" : noise;
        return $"{column.Leader} leads on {column.Label} ({Scores.Show(leader.Mean)} against {Scores.Show(behind.Mean)} {column.Unit}{caveat})";
    }
}
