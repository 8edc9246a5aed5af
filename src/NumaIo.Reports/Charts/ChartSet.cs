using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

internal sealed record ChartGroup(string Title, IReadOnlyList<Chart> Charts);

/// <summary>Every chart that a campaign has data for. In each list the part that the headline quotes comes first.</summary>
internal sealed record ChartSet(
    Chart? Lead,
    IReadOnlyList<ChartGroup> Scaling,
    IReadOnlyList<Chart> Depth,
    IReadOnlyList<ChartGroup> Cpu,
    IReadOnlyList<Chart> Nodes,
    IReadOnlyList<Chart> Topology
)
{
    private const int MostLines = 8;

    public IReadOnlyList<Chart> Rate { get; init; } = [];

    public IEnumerable<Chart> All =>
        Scaling
            .SelectMany(group => group.Charts)
            .Concat(Depth)
            .Concat(Rate)
            .Concat(Cpu.SelectMany(group => group.Charts))
            .Concat(Nodes)
            .Concat(Topology);

    /// <summary>The lead chart is on the first screen, so the sections below leave it out.</summary>
    public ChartSet WithoutLead() =>
        this with
        {
            Scaling = NotEmpty(
                Scaling.Select(group => group with { Charts = [.. group.Charts.Where(chart => chart != Lead)] })
            ),
            Depth = [.. Depth.Where(chart => chart != Lead)],
            Rate = [.. Rate.Where(chart => chart != Lead)],
            Nodes = [.. Nodes.Where(chart => chart != Lead)],
        };

    public static ChartSet Of(CampaignAnalysis analysis)
    {
        var lead = analysis.Lead?.Point;
        var synthetic = analysis.Record.IsSynthetic;
        List<Chart> Drawn(IEnumerable<Chart?> charts) =>
            [.. charts.OfType<Chart>().Select(chart => chart with { Synthetic = synthetic })];

        List<string> lines = [.. analysis.Sweeps.Select(Labels.Of).Distinct()];
        int Style(Sweep sweep) => lines.IndexOf(Labels.Of(sweep));

        // More lines than there are colours are split by placement.
        var workloads = analysis
            .Sweeps.GroupBy(sweep =>
                (sweep.Workload, Placement: lines.Count > MostLines ? sweep.Placement.Word() : null)
            )
            .OrderByDescending(sweeps => sweeps.Any(sweep => sweep.Points.Any(point => point.Point.Id == lead?.Id)))
            .Select(sweeps =>
                (Title: Labels.Join(Labels.Of(sweeps.Key.Workload), sweeps.Key.Placement), Sweeps: sweeps.ToList())
            )
            .ToList();
        var scaling = NotEmpty(
            workloads.Select(group => new ChartGroup(group.Title, Drawn(new SweepCharts(group.Sweeps, Style).All())))
        );
        var cpu = NotEmpty(
            workloads.Select(group => new ChartGroup(group.Title, Drawn(group.Sweeps.Select(CpuHeatMap.Of))))
        );
        var depth = Drawn(DepthCharts.Of(analysis, Style));
        var rate = Drawn(RateCharts.Of(analysis, Style));
        var nodes = Drawn(NodeMatrix.Of(analysis));
        var topology = Drawn(
            analysis
                .Points.GroupBy(point => (point.Point.NumaProfile, point.Point.Placement))
                .OrderByDescending(points => points.Key == (lead?.NumaProfile, lead?.Placement))
                .Select(points =>
                    TopologyPicture.Of(points.MaxBy(point => (point.DriveCount, point.Point.Workload.Threads))!)
                )
        );

        // A soak is one point, so its first chart would be one dot.
        var soaked = analysis.Lead?.Runs[0].Soak is not null;
        var total = scaling
            .Select(group =>
                group.Charts.FirstOrDefault(chart => soaked && chart.Title == SweepCharts.OverTimeTitle)
                ?? group.Charts[0]
            )
            .FirstOrDefault();
        var scales = analysis.Sweeps.Any(sweep => sweep.Points.Count > 1);
        return new(
            scales ? total : rate.Concat(depth).Concat(nodes).FirstOrDefault() ?? total,
            scaling,
            depth,
            cpu,
            nodes,
            topology
        )
        {
            Rate = rate,
        };
    }

    private static List<ChartGroup> NotEmpty(IEnumerable<ChartGroup> groups) =>
        [.. groups.Where(group => group.Charts.Count > 0)];
}
