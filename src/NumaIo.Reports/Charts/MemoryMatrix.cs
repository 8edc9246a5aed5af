using NumaIo.Model.Memory;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>Bandwidth or latency from each node's CPUs to each node's memory, as a heat map.</summary>
internal static class MemoryMatrix
{
    private const int Left = 120;
    private const int Top = Chart.Heading + 40;
    private const int RowHeight = 26;

    /// <param name="all">The results of every profile, which share one scale so that their shades compare.</param>
    public static IEnumerable<Chart> Of(MemoryResult result, string? numaProfile, IReadOnlyList<MemoryResult> all)
    {
        Chart Map(string title, string what, Func<NodePair, double?> figure)
        {
            List<int> columns = [.. result.Matrix.Select(pair => pair.MemoryNode).Distinct()];
            List<int> rows = [.. result.Matrix.Select(pair => pair.CpuNode).Distinct()];
            var width = columns.Count <= 8 ? Chart.HalfWidth : Math.Max(Chart.FullWidth, Left + 14 + (columns.Count * 36));
            var cell = Math.Min(110, (width - Left - 14) / columns.Count);
            var most = all.SelectMany(other => other.Matrix).Max(figure);
            return new(title, Labels.Join(what, numaProfile), width, Top + (rows.Count * RowHeight) + 14, sketch => Draw(sketch, result, rows, columns, cell, figure, most))
            {
                Caption = $"Darker is higher, from 0 to {Display.Brief(most)}{(all.Count > 1 ? " in every profile" : "")}.",
            };
        }

        return result.Matrix.Count == 0 ? [] :
        [
            Map("Memory bandwidth by node, GB/s", "STREAM-style Triad on all of a node's cores", pair => pair.GbPerSecond),
            Map("Memory latency by node, ns", "A random pointer chase on one core", pair => pair.LatencyNs),
        ];
    }

    private static void Draw(Sketch sketch, MemoryResult result, List<int> rows, List<int> columns, int cell, Func<NodePair, double?> figure, double? most)
    {
        sketch.Text("memory of node", Left + 2, Top - 24, 200, 11, Palette.Muted);
        for (var column = 0; column < columns.Count; column++)
        {
            sketch.Text($"{columns[column]}", Left + ((column + 0.5f) * cell), Top - 6, cell, 11, Palette.Muted, Anchor.Middle);
        }

        for (var row = 0; row < rows.Count; row++)
        {
            sketch.Text($"CPUs of node {rows[row]}", Left - 8, Top + (row * RowHeight) + 17, Left - 16, 11, Palette.Muted, Anchor.End);
        }

        foreach (var pair in result.Matrix)
        {
            var (x, y) = (Left + (columns.IndexOf(pair.MemoryNode) * cell), Top + (rows.IndexOf(pair.CpuNode) * RowHeight));
            var shade = figure(pair) / most;
            sketch.Box(x + 1, y + 1, cell - 2, RowHeight - 2, shade is null ? Palette.White : Palette.HeatOf(shade.Value), shade is null ? Palette.Rule : null);
            var text = shade is null && cell >= 50 ? "skipped" : Display.Brief(figure(pair));
            sketch.Text(text, x + (cell / 2f), y + 17, cell, 11, shade >= 0.6 ? Palette.White : Palette.Ink, Anchor.Middle);
        }
    }
}
