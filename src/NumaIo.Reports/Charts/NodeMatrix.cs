using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>Each drive's IOPS when driven from each node, with the node that firmware reports framed.</summary>
internal static class NodeMatrix
{
    private const int Left = 190;
    private const int Top = Chart.Heading + 22;
    private const int RowHeight = 26;

    public static IEnumerable<Chart> Of(CampaignAnalysis analysis) => analysis.Points
        .Where(point => point.Point is { Kind: PointKind.EachNode, FromNode: not null })
        .GroupBy(point => (point.Point.NumaProfile, point.Point.Workload))
        .Select(points => Of([.. points.GroupBy(point => point.Drives[0].Target.Key)], Labels.Join(Labels.Of(points.Key.Workload), points.Key.NumaProfile)));

    private static Chart Of(List<IGrouping<string, PointSummary>> drives, string subject)
    {
        List<int> nodes = [.. drives.SelectMany(drive => drive).Select(point => point.Point.FromNode!.Value).Distinct().Order()];
        var width = nodes.Count <= 6 ? Chart.HalfWidth : Math.Max(Chart.FullWidth, Left + 14 + (nodes.Count * 42));
        var cell = (width - Left - 14) / nodes.Count;
        return new("IOPS of each drive from each node", subject, width, Top + (drives.Count * RowHeight) + 14, sketch => Draw(sketch, drives, nodes, cell))
        {
            Caption = "The frame is the node that firmware reports. Darkest is the drive's best; the lightest shade is half of that or less.",
        };
    }

    private static void Draw(Sketch sketch, List<IGrouping<string, PointSummary>> drives, List<int> nodes, int cell)
    {
        for (var column = 0; column < nodes.Count; column++)
        {
            sketch.Text($"node {nodes[column]}", Left + ((column + 0.5f) * cell), Top - 6, cell, 11, Palette.Muted, Anchor.Middle);
        }

        foreach (var (drive, y) in drives.Select((drive, row) => (drive, Top + (row * RowHeight))))
        {
            var target = drive.First().Drives[0].Target;
            var best = drive.Max(point => point.Iops?.Mean);
            sketch.Text(Labels.Short(target), Left - 8, y + 17, Left - 16, anchor: Anchor.End);
            foreach (var point in drive)
            {
                var x = Left + (nodes.IndexOf(point.Point.FromNode!.Value) * cell);
                var shade = best > 0 ? (point.Iops?.Mean / best * 2) - 1 ?? 0 : 0;
                if (point.Point.FromNode == target.Node)
                {
                    sketch.Box(x, y, cell, RowHeight, Palette.Series[4]);
                }

                sketch.Box(x + 3, y + 3, cell - 6, RowHeight - 6, Palette.HeatOf(shade));
                var text = point.Iops is null ? "failed" : Display.Brief(point.Iops.Mean);
                sketch.Text(text, x + (cell / 2f), y + 17, cell, 11, shade >= 0.6 ? Palette.White : Palette.Ink, Anchor.Middle);
            }
        }
    }
}
