using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;

namespace NumaIo.Analysis.Profiles;

/// <summary>One workload and placement under several NUMA profiles.</summary>
/// <param name="Sweeps">One for each profile, in the campaign's order.</param>
/// <param name="Counts">Ascending: every drive count that has a figure under some profile.</param>
public sealed record ProfileComparison(
    Workload Workload,
    Placement Placement,
    IReadOnlyList<Sweep> Sweeps,
    IReadOnlyList<ProfileRanking> Counts
)
{
    public IReadOnlyList<string> Profiles => [.. Sweeps.Select(sweep => sweep.NumaProfile!)];

    /// <summary>Empty until two profiles have figures for the same workload and placement.</summary>
    public static IReadOnlyList<ProfileComparison> Of(CampaignFigures analysis)
    {
        var order = analysis.Record.Campaign.NumaProfiles.ToList();
        return
        [
            .. analysis
                .Sweeps.Where(sweep =>
                    sweep.NumaProfile is not null && sweep.Points.Any(point => point.Iops is not null)
                )
                .GroupBy(sweep => (sweep.Workload, sweep.Placement))
                .Where(sweeps => sweeps.Count() > 1)
                .Select(sweeps => new ProfileComparison(
                    sweeps.Key.Workload,
                    sweeps.Key.Placement,
                    [.. sweeps.OrderBy(sweep => order.IndexOf(sweep.NumaProfile!))],
                    Rankings(sweeps)
                )),
        ];
    }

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
