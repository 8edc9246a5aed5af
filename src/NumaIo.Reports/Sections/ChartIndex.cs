using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Points;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Points;

namespace NumaIo.Reports.Sections;

/// <summary>Tells which chart of the page shows a point or a finding. It gives only charts that the page holds.</summary>
internal sealed class ChartIndex
{
    private readonly CampaignAnalysis? _analysis;
    private readonly List<Chart> _charts;
    private readonly Lazy<List<Chart>> _overTime;

    private ChartIndex(CampaignAnalysis analysis, ChartSet charts)
    {
        _analysis = ReferenceEquals(charts, ChartSet.None) ? null : analysis;
        _charts = [.. new[] { charts.Lead }.OfType<Chart>(), .. ChartSections.Shown(charts)];
        _overTime = new(() => [.. OverTimeSection.Charts(analysis).Take(OverTimeSection.MostCharts)]);
    }

    /// <param name="charts">As the page has them.</param>
    public static ChartIndex Of(CampaignAnalysis analysis, ChartSet charts) => new(analysis, charts);

    public Chart? Showing(Point point) =>
        First([.. About(Topic.Iops, Topic.Load, Topic.Nodes), .. _charts], [point.Id]);

    /// <summary>Null for a finding that no chart bears out, such as one about a host setting.</summary>
    public Chart? Showing(Finding finding)
    {
        if (_analysis is not { } analysis)
        {
            return null;
        }

        if (finding.Id == "not-steady")
        {
            return SteadyStateSection.ChartOfUnsteady(analysis, finding.Drives);
        }

        IEnumerable<Chart> candidates = finding.Id switch
        {
            "stall" or "soak-gap" or "soak-incomplete" => _overTime.Value,
            "thermal-throttling" => [.. SoakSection.Charts(analysis).Take(SoakSection.MostCharts), .. _overTime.Value],
            "kernel-hotspot" =>
            [
                .. KernelSection.Charts(analysis, KernelSection.MostSweeps),
                .. About(Topic.KernelTime),
            ],
            "kernel-cost-rising" => About(Topic.KernelTime, Topic.Iops),
            "cpu-saturated" => About(Topic.PinnedLoad, Topic.EachCpu, Topic.Iops),
            "interrupt-hotspot" or "background-load" => About(Topic.EachCpu),
            "firmware-node" => About(Topic.Nodes),
            "remote-placement" => About(Topic.EachDrive, Topic.Topology, Topic.Iops),
            "rate-not-reached" or "rate-exceeded" => About(Topic.Load, Topic.Iops),
            "unstable" or "implausible" or "cached-io" => About(Topic.Iops),
            _ => finding.Suspicion is null ? [] : About(Topic.EachDrive, Topic.Iops),
        };
        return FindingLinks.PointOf(analysis, finding) is { } quoted
            ? First(candidates, [quoted.Point.Id]) ?? First(candidates, finding.Points)
            : null;
    }

    private static Chart? First(IEnumerable<Chart> charts, IReadOnlyList<string> points) =>
        charts.FirstOrDefault(chart => chart.Points.Intersect(points).Any());

    private IEnumerable<Chart> About(params Topic[] topics) =>
        topics.SelectMany(topic => _charts.Where(chart => chart.Topic == topic));
}
