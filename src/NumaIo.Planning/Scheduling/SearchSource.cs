using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Planning.Searching;

namespace NumaIo.Planning.Scheduling;

/// <summary>The runs and decisions of <c>tune</c>: a search for each workload, placement and drive count.</summary>
public static class SearchSource
{
    // For the estimate, since only a search's next run is known.
    private const int UsualRuns = 28;

    // Figures that never settle must not keep a search going.
    private const int MostRuns = 100;

    /// <summary>A budget must hold one run of each search, and its confirmation.</summary>
    public static IEnumerable<string> Problems(Situation situation)
    {
        var oneOfEach = situation
            .Plan.Points.DistinctBy(point => point.SearchId())
            .Sum(point => SecondsPerRun(situation, point));
        var least = Math.Ceiling((1 + situation.Campaign.Repeats) * oneOfEach);
        if (situation.Campaign.Tuning?.BudgetSeconds < least)
        {
            yield return $"--budget is too small: to try one setting and confirm it, for each workload and drive count, takes {least} s. "
                + "Raise it, or lower --duration, --warmup, --repeats or --drive-counts.";
        }
    }

    internal static IEnumerable<MeasureWork> Runs(Situation situation) => Remaining(situation).OfType<MeasureWork>();

    internal static IEnumerable<Work> Decisions(Situation situation) => Remaining(situation).OfType<DecisionWork>();

    private static IEnumerable<Work> Remaining(Situation situation)
    {
        if (situation.Campaign is not { Tuning: { } tuning } campaign)
        {
            yield break;
        }

        var steps = situation.Settled<Step>().ToLookup(SearchOf);
        var searches = (
            from points in situation.Plan.Points.GroupBy(point => point.SearchId())
            let space = tuning with
            {
                Threads = [.. points.Select(point => point.Workload.Threads)],
            }
            select (
                Points: points,
                History: new SearchHistory(points.Key, space, campaign.Repeats, [.. steps[points.Key]])
            )
        ).ToLookup(search => search.History.HasEnded);

        // Time that one search leaves over goes to the others.
        var spent = searches[true]
            .Sum(search => search.History.Runs.Count * SecondsPerRun(situation, search.Points.First()));
        var oneOfEach = searches[false].Sum(search => SecondsPerRun(situation, search.Points.First()));
        var mostRuns = (int)
            Math.Min((tuning.BudgetSeconds - spent) / oneOfEach ?? double.MaxValue, MostRuns + campaign.Repeats);
        foreach (var (points, history) in searches[false])
        {
            var move = history.Next(mostRuns);
            if (move.Decision is { } decision)
            {
                yield return new DecisionWork(decision) { Seconds = 0 };
                continue;
            }

            var run = Run(campaign, points, history, move.Measure!);
            foreach (
                var expected in Enumerable.Repeat(run, Math.Max(1, Math.Min(mostRuns, UsualRuns) - history.Runs.Count))
            )
            {
                yield return expected;
            }
        }
    }

    private static MeasureWork Run(Campaign campaign, IEnumerable<Point> points, SearchHistory history, Setting setting)
    {
        var deepest = points.First(point => point.Workload.Threads == setting.Threads);
        var point = (deepest with { Workload = deepest.Workload with { QueueDepth = setting.QueueDepth } }).WithId("");
        return new(point, history.Runs.Count(run => run.Counts && run.Point.Id == point.Id) + 1)
        {
            Purpose = RunPurpose.Search,
            Seconds = campaign.TimingOf(point.Workload).Seconds,
        };
    }

    private static string? SearchOf(Step step) =>
        step switch
        {
            RunStep { Purpose: RunPurpose.Search } run => run.Point.SearchId(),
            SearchStep decision => decision.Subject,
            _ => null,
        };

    private static double SecondsPerRun(Situation situation, Point point) =>
        situation.Campaign.TimingOf(point.Workload).Seconds + situation.OverheadSeconds;
}
