using NumaIo.Analysis;

namespace NumaIo.Reports.Charts;

internal sealed record ChartGroup(string Title, IReadOnlyList<Chart> Charts)
{
    /// <summary>True for a group that would only lengthen a printed report.</summary>
    public bool ScreenOnly { get; init; }
}

/// <summary>The charts of a campaign's points. In each list the part that the headline quotes comes first.</summary>
internal sealed record ChartSet
{
    /// <summary>For a machine that cannot draw.</summary>
    public static ChartSet None { get; } = new();

    /// <summary>It shows the headline's point.</summary>
    public Chart? Lead { get; private init; }

    /// <summary>Whether the number of drives varied.</summary>
    public bool Scales { get; private init; }

    public IReadOnlyList<ChartGroup> Sweeps { get; private init; } = [];

    public IReadOnlyList<Chart> Depth { get; private init; } = [];

    public IReadOnlyList<Chart> Rate { get; private init; } = [];

    public IReadOnlyList<Chart> Cpu { get; private init; } = [];

    public IReadOnlyList<Chart> Nodes { get; private init; } = [];

    public IReadOnlyList<Chart> Topology { get; private init; } = [];

    public IEnumerable<Chart> All =>
        [.. Sweeps.SelectMany(group => group.Charts), .. Depth, .. Rate, .. Cpu, .. Nodes, .. Topology];

    /// <summary>The lead chart is on the first screen, so the sections below leave it out.</summary>
    public ChartSet WithoutLead()
    {
        List<Chart> Rest(IEnumerable<Chart> charts) => [.. charts.Where(chart => chart != Lead)];
        return this with
        {
            Sweeps = NotEmpty(Sweeps.Select(group => group with { Charts = Rest(group.Charts) })),
            Depth = Rest(Depth),
            Rate = Rest(Rate),
            Nodes = Rest(Nodes),
        };
    }

    public static ChartSet Of(CampaignAnalysis analysis)
    {
        List<Chart> Drawn(IEnumerable<Chart?> charts) =>
            [.. charts.OfType<Chart>().Select(chart => chart with { Synthetic = analysis.Record.IsSynthetic })];

        var families = Family.Of(analysis);
        var lead = analysis.Lead?.Point;
        var topology = analysis
            .Points.GroupBy(point => (point.Point.NumaProfile, point.Point.Placement))
            .OrderByDescending(points => points.Key == (lead?.NumaProfile, lead?.Placement))
            .Select(points =>
                TopologyPicture.Of(points.MaxBy(point => (point.DriveCount, point.Point.Workload.Threads))!)
            );
        var set = new ChartSet
        {
            Scales = families.Exists(family => family.Along == Axis.Count),
            Sweeps = NotEmpty(Groups(analysis, families, Drawn)),
            Depth = Drawn(families.SelectMany(LatencyCurves.OfDepth)),
            Rate = Drawn(families.SelectMany(LatencyCurves.OfRate)),
            Cpu = Drawn(families.Take(1).SelectMany(CpuHeatMap.Of)),
            Nodes = Drawn(NodeMatrix.Of(analysis)),
            Topology = Drawn(topology),
        };
        return set with { Lead = set.Leading(analysis, families.Find(family => family.HasLead)) };
    }

    private static IEnumerable<ChartGroup> Groups(
        CampaignAnalysis analysis,
        List<Family> families,
        Func<IEnumerable<Chart?>, List<Chart>> drawn
    )
    {
        var lone = families.FindAll(family => family.Varied.Count == 0);
        List<ChartGroup> further = [];
        foreach (var family in families)
        {
            var overTime = family.HasLead ? SweepCharts.OverTime(family) : null;
            if (family.Varied.Count > 0)
            {
                var maps = SweepMaps.Of(family).ToList();
                var first = maps.Take(1).SelectMany(part => part.Charts);
                yield return new(
                    family.Title,
                    drawn([.. SweepCharts.Of(family), overTime, .. first, .. DriveBars.Of(analysis, family)])
                );
                further.AddRange(
                    maps.Skip(1).Select(part => new ChartGroup(part.Title, drawn(part.Charts)) { ScreenOnly = true })
                );
            }
            else if (family == lone[0])
            {
                var bars = SweepCharts.OfLonePoints(lone.ConvertAll(one => one.Focus));
                var drives = lone.SelectMany(one => DriveBars.Of(analysis, one));
                yield return new(
                    lone.Count > 1 ? "Workloads of one point" : family.Title,
                    drawn([.. bars, overTime, .. drives])
                );
            }
        }

        foreach (var group in further)
        {
            yield return group;
        }
    }

    private static List<ChartGroup> NotEmpty(IEnumerable<ChartGroup> groups) =>
        [.. groups.Where(group => group.Charts.Count > 0)];

    // Scaling comes first. Without it, a latency curve tells more than IOPS alone.
    private Chart? Leading(CampaignAnalysis analysis, Family? family)
    {
        IEnumerable<Chart> sweeps = [.. Sweeps.SelectMany(group => group.Charts)];
        IEnumerable<Chart> candidates = family?.Along == Axis.Count ? sweeps : [.. Rate, .. Depth, .. Nodes, .. sweeps];
        return candidates.FirstOrDefault(chart => chart.Points.Contains(analysis.Lead?.Point.Id));
    }
}
