using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Fleet;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Fleet;

/// <summary>The charts of one comparison: the servers, their drives, and the sweep that leads up to it.</summary>
internal sealed record FleetCharts(PeerGroup Peers, Chart Servers, IReadOnlyList<Chart> Details)
{
    private const int MostLines = 6;

    /// <summary>The lead comparison, then the widest comparison of each other sweep.</summary>
    public static List<FleetCharts> Of(FleetAnalysis fleet) =>
        [
            .. fleet
                .ServerIops.Where(peers => peers.Members.Count > 1)
                .OrderByDescending(peers => (peers == fleet.Lead, peers.Members.Count, peers.Lowest.Point.DriveCount))
                .DistinctBy(peers => (peers.Lowest.Point.Line, peers.Models))
                .Select(peers => Of(fleet, peers)),
        ];

    private static FleetCharts Of(FleetAnalysis fleet, PeerGroup peers)
    {
        var synthetic = peers.Members.Any(peer => peer.Server.Analysis!.Record.IsSynthetic);
        Chart Labelled(Chart chart) =>
            chart with
            {
                Synthetic = synthetic,
                Variant = $"{peers.Models} {chart.Variant}",
            };
        Chart Ranked(PeerGroup group) =>
            new PeerChart(group, peer =>
                fleet
                    .OutliersOf(peer.Server)
                    .Any(odd =>
                        odd.Peers.Metric == group.Metric
                        && odd.Peer.Drive?.Target.Key == peer.Drive?.Target.Key
                        && odd.Points.Contains(peer.Point.Point.Id)
                    )
            ).ToChart();

        var points = peers
            .Members.Select(peer => peer.Point)
            .ToHashSet<PointSummary>(ReferenceEqualityComparer.Instance);
        var drives = fleet
            .DriveIops.Where(group => group.Members.Count > 1 && group.Members.Any(peer => points.Contains(peer.Point)))
            .Select(Ranked);
        return new(
            peers,
            Labelled(Ranked(peers)),
            [.. new[] { Scaling(fleet, peers) }.OfType<Chart>().Concat(drives).Select(Labelled)]
        );
    }

    private static Chart? Scaling(FleetAnalysis fleet, PeerGroup top)
    {
        var names = top.Members.Select(peer => peer.Server.Name).ToList();
        var counts = fleet
            .ServerIops.Where(peers =>
                peers.Lowest.Point.Line == top.Lowest.Point.Line
                && peers.Members.Any(peer => names.Contains(peer.Server.Name))
            )
            .OrderBy(peers => peers.Lowest.Point.DriveCount)
            .ToList();
        if (counts.Count < 2)
        {
            return null;
        }

        var few = names.Count <= MostLines;
        var shown = few ? names : fleet.Outliers.Select(odd => odd.Peer.Server.Name).Intersect(names).Take(MostLines);
        var median = counts.GroupBy(
            peers => peers.Lowest.Point.DriveCount,
            (count, groups) => new Mark(count, groups.MaxBy(peers => peers.Members.Count)!.Median)
        );
        var lines = shown.Select(
            (name, position) => new Line(name, few ? position : position + 1, [.. Marks(counts, name)])
        );
        var point = top.Lowest.Point.Point;
        return new LineChart(
            "Total IOPS by count",
            Labels.CountHeading(point),
            "IOPS",
            few ? [.. lines] : [new("median", 0, [.. median]), .. lines]
        )
        {
            CountsOnX = true,
        }.ToChart(
            Labels.Join(Labels.Of(point.Workload), point.NumaProfile, Labels.Placement(point)),
            (few ? "" : "The median, and the servers with the farthest outliers. ")
                + "Whiskers are 95% intervals over repeats."
        );
    }

    private static IEnumerable<Mark> Marks(List<PeerGroup> counts, string server) =>
        counts
            .SelectMany(peers => peers.Members)
            .Where(peer => peer.Server.Name == server)
            .Select(peer => new Mark(peer.Point.DriveCount, peer.Value.Mean, peer.Value.Margin));
}
