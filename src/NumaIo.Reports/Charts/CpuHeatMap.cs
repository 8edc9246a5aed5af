using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>How busy every CPU was: a row for each drive count, the CPUs grouped by node, the pinned ones underlined.</summary>
internal static class CpuHeatMap
{
    private const int Left = 84;
    private const int Top = Chart.Heading + 22;
    private const int RowHeight = 26;
    private const int NodeGap = 4;
    private const string Pinned = "#d55e00";

    private sealed record Column(CpuId Cpu, int? Node, float From, float To);

    public static Chart? Of(Sweep sweep)
    {
        var points = sweep.Points.Where(point => point.Cpu.Count > 0).ToList();
        var height = Top + (points.Count * RowHeight) + 36;
        return points.Count == 0 ? null : new Chart(
            $"Load on each CPU: {Labels.Of(sweep)}", Labels.Of(sweep.Workload), Chart.FullWidth, height, sketch => Draw(sketch, points));
    }

    private static void Draw(Sketch sketch, List<PointSummary> points)
    {
        var columns = Columns(points);
        sketch.Text("node", Left - 8, Top - 6, Left, 11, Palette.Muted, Anchor.End);
        foreach (var node in columns.GroupBy(column => column.Node))
        {
            var (from, width) = (node.First().From, node.Last().To - node.First().From);
            sketch.Text(node.Key is null ? "node unknown" : $"{node.Key}", from + (width / 2), Top - 6, width + NodeGap, 11, Palette.Muted, Anchor.Middle);
        }

        List<(string Colour, float From, float To, float Y)> cells = [];
        foreach (var (point, y) in points.Select((point, row) => (point, Top + (row * RowHeight))))
        {
            var busy = point.Cpu.ToDictionary(cpu => new CpuId(cpu.Group, cpu.Index), cpu => (cpu.User + cpu.Kernel) / 100);
            var pinned = point.Runs.SelectMany(run => run.Point.Drives).SelectMany(drive => drive.Cpus).ToHashSet();
            sketch.Text(Display.Count(point.DriveCount, Labels.Noun(point.Point)), Left - 8, y + 13, Left, anchor: Anchor.End);
            AddRuns(cells, columns, y + 8, cpu => busy.TryGetValue(cpu, out var load) ? Palette.HeatOf(load) : null);
            AddRuns(cells, columns, y + 19, cpu => pinned.Contains(cpu) ? Pinned : null);
        }

        foreach (var colour in cells.GroupBy(cell => cell.Colour))
        {
            sketch.Bars(colour.Select(cell => (cell.From, cell.To, cell.Y)), colour.Key == Pinned ? 4 : 16, colour.Key);
        }

        DrawKey(sketch, Top + (points.Count * RowHeight) + 10);
    }

    private static List<Column> Columns(List<PointSummary> points)
    {
        var nodes = (points[^1].Machine?.Cpus ?? []).DistinctBy(cpu => cpu.Id).ToDictionary(cpu => cpu.Id, cpu => (int?)cpu.Node);
        var groups = points.SelectMany(point => point.Cpu).Select(cpu => new CpuId(cpu.Group, cpu.Index)).Distinct()
            .OrderBy(cpu => (cpu.Group, cpu.Index)).GroupBy(cpu => nodes.GetValueOrDefault(cpu)).OrderBy(node => node.Key ?? int.MaxValue).ToList();
        var width = (Chart.FullWidth - Left - 14f - (NodeGap * (groups.Count - 1))) / groups.Sum(node => node.Count());
        return
        [
            .. groups.SelectMany((node, gaps) => node.Select(cpu => (Cpu: cpu, Node: node.Key, Start: Left + (gaps * NodeGap))))
                .Select((item, position) => new Column(
                    item.Cpu, item.Node, MathF.Round(item.Start + (position * width)), MathF.Round(item.Start + ((position + 1) * width)) - (width >= 7 ? 1 : 0))),
        ];
    }

    // Touching cells of one colour become one bar.
    private static void AddRuns(List<(string Colour, float From, float To, float Y)> cells, List<Column> columns, float y, Func<CpuId, string?> colourOf)
    {
        foreach (var column in columns)
        {
            if (colourOf(column.Cpu) is not { } colour)
            {
                continue;
            }

            if (cells is [.., var last] && (last.Colour, last.To, last.Y) == (colour, column.From, y))
            {
                cells[^1] = last with { To = column.To };
            }
            else
            {
                cells.Add((colour, column.From, column.To, y));
            }
        }
    }

    private static void DrawKey(Sketch sketch, int y)
    {
        sketch.Text("idle", Left, y + 10, 30, 11, Palette.Muted);
        for (var step = 0; step < Palette.Heat.Count; step++)
        {
            sketch.Box(Left + 24 + (step * 18), y, 18, 12, Palette.Heat[step]);
        }

        sketch.Text("100% busy (kernel and user)", Left + 210, y + 10, 200, 11, Palette.Muted);
        sketch.Box(Left + 390, y + 4, 24, 4, Pinned);
        sketch.Text("pinned CPU", Left + 420, y + 10, 200, 11, Palette.Muted);
    }
}
