using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;

namespace NumaIo.Analysis.Validation;

/// <summary>An imported folder has no campaign, so its trials come from the points that a drive is in.</summary>
internal static class ImportedTrials
{
    private const string Absence = "no imported run of it is known to be this load, without a cache";

    public static IEnumerable<Trial> Of(CampaignFigures analysis, string drive, IEnumerable<Rating> ratings)
    {
        var points = analysis
            .Points.Where(point => IsPlain(point.Point.Workload) && point.Drives.Any(one => one.Target.Key == drive))
            .ToList();
        var campaign = analysis.Record.Campaign with
        {
            Workloads = [.. points.Select(point => point.Point.Workload).Distinct()],
        };
        foreach (var rating in ratings)
        {
            var (goal, workloads) = (new Goal(rating.Metric, rating.Rated, rating), rating.Among(campaign));
            var trials = points
                .Where(point => workloads.Contains(point.Point.Workload))
                .GroupBy(point => (point.Point.Workload, point.Point.NumaProfile))
                .SelectMany(AloneAndTogether)
                .Select(point => new Trial(
                    drive,
                    goal,
                    point.Point.Workload,
                    point.DriveCount == 1 ? Scope.Alone : Scope.Together,
                    point.Point.NumaProfile,
                    point,
                    rating.IsPacedOtherwise(campaign, point.Point.Workload)
                ));
            foreach (var trial in trials.DefaultIfEmpty(new(drive, goal, null, null, null, null) { Absence = Absence }))
            {
                yield return trial;
            }
        }
    }

    // A report may leave out what a rating names, and a cache or a pool of threads makes it another load.
    private static bool IsPlain(Workload workload) =>
        workload.Known.IsComplete()
        && !workload.Known.Traits.All.Any(trait =>
            trait.Kind
                is TraitKind.Cached
                    or TraitKind.RandomPercent
                    or TraitKind.PoolDepth
                    or TraitKind.ThreadPool
                    or TraitKind.UnnamedJobs
        );

    private static IEnumerable<PointSummary> AloneAndTogether(IEnumerable<PointSummary> points) =>
        points
            .OrderByDescending(point => point.DriveCount)
            .ThenBy(point => ValidationSettings.Rank(point.Point.Placement))
            .DistinctBy(point => point.DriveCount == 1)
            .Reverse();
}
