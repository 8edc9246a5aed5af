using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>Each drive's IOPS over time where that tells something: in a run that stalled, dipped or was long.</summary>
internal static class OverTimeSection
{
    public const int MostCharts = 6;

    private const int MostStalls = 20;
    private const int LongSeconds = 600;
    private const int FewestSeconds = 10;
    private const double DipPercent = 50;

    public static Section? Of(CampaignAnalysis analysis, bool withCharts)
    {
        var stalls = Longest(analysis.Points.SelectMany(StallEvent.Of));
        var points = withCharts ? Telling(analysis) : [];
        if (stalls.Count == 0 && points.Count == 0)
        {
            return null;
        }

        return Section.Of(
            "over-time",
            "IOPS over time",
            new
            {
                Charts = Charts(analysis, points.Take(MostCharts)).ToList(),
                LeftOut = points.Count - MostCharts,
                StallCount = stalls.Count,
                Stalls = Listed(stalls.Take(MostStalls), withPoint: analysis.Points.Count > 1),
                Unlisted = stalls.Count - MostStalls,
            }
        );
    }

    public static IEnumerable<Chart> Charts(CampaignAnalysis analysis) => Charts(analysis, Telling(analysis));

    private static IEnumerable<Chart> Charts(CampaignAnalysis analysis, IEnumerable<PointSummary> points) =>
        points.Select(WorstRun).OfType<Chart>().Select(chart => chart with { Synthetic = analysis.Record.IsSynthetic });

    private static Chart? WorstRun(PointSummary point)
    {
        var stalls = Longest(StallEvent.Of(point));
        var run = stalls.FirstOrDefault()?.Run ?? point.Runs.MinBy(LeastConsistency)!;
        return OverTimeChart.Of(point, run, stalls.FindAll(stall => ReferenceEquals(stall.Run, run)));
    }

    private static List<PointSummary> Telling(CampaignAnalysis analysis)
    {
        bool Tells(PointSummary point)
        {
            var seconds = point.Runs.SelectMany(run => run.Drives).Max(drive => drive.Measurement?.IopsSeries.Count);
            var dipped = point.ConsistencyPercent < DipPercent && !analysis.Record.Campaign.Paces(point.Point.Workload);
            return point.LongestStallSeconds > 0
                || point.Runs.Any(run => run.Soak is not null)
                || seconds >= (dipped ? FewestSeconds : LongSeconds);
        }

        return
        [
            .. analysis
                .Points.Where(Tells)
                .OrderByDescending(point => point.LongestStallSeconds)
                .ThenBy(point => point.ConsistencyPercent),
        ];
    }

    private static double? LeastConsistency(RunStep run) =>
        run.Drives.Select(drive => drive.Measurement).OfType<Measurement>().Min(Consistency.Percent);

    private static List<StallEvent> Longest(IEnumerable<StallEvent> stalls) =>
        [.. stalls.OrderByDescending(stall => stall.Stall.Seconds)];

    private static Table Listed(IEnumerable<StallEvent> stalls, bool withPoint) =>
        Table.Of(
            stalls,
            ("Stalled", stall => StallText.Who(stall)),
            ("Length", stall => Cell.Of(stall.Stall.Seconds, StallText.Length(stall.Stall.Seconds))),
            ("Began after", stall => Cell.Of(stall.Stall.Start, StallText.Length(stall.Stall.Start))),
            ("Time", stall => StallText.Clock(stall)),
            ("Point", stall => withPoint ? Labels.Of(stall.Point.Point) : null),
            ("Repeat", stall => Cell.Number(stall.Point.Runs.Count > 1 ? stall.Run.Repeat : null)),
            ("Around it", stall => StallEvidence.Of(stall))
        );
}
