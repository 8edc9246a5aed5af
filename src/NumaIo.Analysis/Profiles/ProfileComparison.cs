using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Profiles;

/// <summary>One workload and placement under several NUMA profiles.</summary>
/// <param name="Profiles">Every profile that has a figure anywhere, in the campaign's order, so that a gap shows.</param>
/// <param name="Sweeps">One for each profile that has a figure here.</param>
/// <param name="Counts">Ascending: every drive count that has a figure under some profile.</param>
public sealed record ProfileComparison(
    IReadOnlyList<string> Profiles,
    IReadOnlyList<Sweep> Sweeps,
    IReadOnlyList<ProfileRanking> Counts
)
{
    public Workload Workload => Sweeps[0].Workload;

    /// <summary>Unknown when the sweeps differ in it.</summary>
    public Placement Placement => IsMixed ? Placement.Unknown : Sweeps[0].Placement;

    /// <summary>Such as "local", or "placement local under nps1; unknown under nps2 and nps4".</summary>
    public string PlacementText =>
        IsMixed
            ? "placement "
                + string.Join(
                    "; ",
                    Sweeps
                        .GroupBy(sweep => sweep.Placement, sweep => sweep.NumaProfile!)
                        .Select(same => $"{same.Key.Word()} under {Display.Names(same)}")
                )
            : Placement.Word();

    private bool IsMixed => Sweeps.Any(sweep => sweep.Placement != Sweeps[0].Placement);

    /// <summary>Empty until two profiles have figures. From then on each of them is in at least one.</summary>
    public static IReadOnlyList<ProfileComparison> Of(CampaignFigures analysis)
    {
        var profiles = MeasuredProfiles(analysis);
        if (profiles.Count < 2)
        {
            return [];
        }

        var groups = MeasuredSweeps(analysis)
            .GroupBy(sweep => sweep.Workload)
            .SelectMany(sweeps => ByPlacement([.. sweeps], analysis.Record.Manifest.Imported))
            .ToList();
        var compared = ProfilesWithRivals(groups);
        return
        [
            .. from sweeps in groups
            where sweeps.Count > 1 || !compared.Contains(sweeps[0].NumaProfile)
            select new ProfileComparison(
                profiles,
                [.. sweeps.OrderBy(sweep => profiles.IndexOf(sweep.NumaProfile!))],
                Rankings(sweeps)
            ),
        ];
    }

    internal static List<string> MeasuredProfiles(CampaignFigures analysis) =>
        [
            .. MeasuredSweeps(analysis)
                .Select(sweep => sweep.NumaProfile!)
                .Distinct()
                .OrderBy(analysis.Record.Campaign.NumaProfiles.ToList().IndexOf),
        ];

    private static IEnumerable<Sweep> MeasuredSweeps(CampaignFigures analysis) =>
        analysis.Sweeps.Where(sweep =>
            sweep.NumaProfile is not null && sweep.Points.Any(point => point.Iops is not null)
        );

    // A report tells its placement only on a machine of one node, so the same pinning is local under nps1 and unknown under nps4.
    private static List<List<Sweep>> ByPlacement(List<Sweep> sweeps, bool imported)
    {
        var groups = sweeps.GroupBy(sweep => sweep.Placement).Select(same => same.ToList()).ToList();
        var local = groups.Find(group => group[0].Placement == Placement.Local);
        var unknown = groups.Find(group => group[0].Placement == Placement.Unknown);
        if (!imported || local is null || unknown is null)
        {
            return groups;
        }

        var joining = local.ExceptBy(unknown.Select(sweep => sweep.NumaProfile), sweep => sweep.NumaProfile).ToList();
        unknown.AddRange(joining);
        if (joining.Count == local.Count)
        {
            groups.Remove(local);
        }

        return groups;
    }

    private static HashSet<string?> ProfilesWithRivals(List<List<Sweep>> groups) =>
        [.. groups.Where(sweeps => sweeps.Count > 1).SelectMany(sweeps => sweeps).Select(sweep => sweep.NumaProfile)];

    private static List<ProfileRanking> Rankings(IEnumerable<Sweep> sweeps) =>
        [
            .. sweeps
                .SelectMany(sweep => sweep.Points)
                .Where(point => point.Iops is not null)
                .GroupBy(point => point.DriveCount)
                .OrderBy(points => points.Key)
                .Select(points => new ProfileRanking(
                    points.Key,
                    [.. points.OrderByDescending(point => point.Iops!.Mean)]
                )),
        ];
}
