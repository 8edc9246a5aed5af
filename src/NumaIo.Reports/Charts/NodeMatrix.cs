using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Points;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>Each drive's IOPS when driven from each node, with the node that firmware reports framed.</summary>
internal static class NodeMatrix
{
    public static IEnumerable<Chart?> Of(CampaignAnalysis analysis) =>
        analysis
            .Points.Where(point => point.Point is { Kind: PointKind.EachNode, FromNode: not null })
            .GroupBy(point => (point.Point.NumaProfile, point.Point.Workload))
            .Select(points => Of([.. points], Labels.Join(Labels.Of(points.Key.Workload), points.Key.NumaProfile)));

    private static Chart? Of(List<PointSummary> points, string subject)
    {
        List<int?> nodes = [.. points.Select(point => point.Point.FromNode).Distinct().Order()];
        var drives = points.GroupBy(point => point.Drives[0].Target.Key).ToList();
        var cells = drives.SelectMany(
            (drive, row) =>
                drive.Select(point =>
                    HeatCell.OfIops(
                        row,
                        nodes.IndexOf(point.Point.FromNode),
                        point,
                        drive.Max(other => other.Iops?.Mean)
                    ) with
                    {
                        Frame =
                            point.Point.FromNode == point.Drives[0].Target.Node
                                ? "The node that firmware reports"
                                : null,
                        Point = point.Point,
                    }
                )
        );
        return new HeatMap(
            "IOPS of each drive from each node",
            "From node",
            [.. nodes.Select(node => $"{node}")],
            [.. drives.Select(drive => Labels.Short(drive.First().Drives[0].Target))],
            [.. cells]
        )
        {
            Topic = Topic.Nodes,
        }.ToChart(
            subject,
            "The frame is the node that firmware reports. The strongest shade is the drive's best; the faintest is half of that or less."
        );
    }
}
