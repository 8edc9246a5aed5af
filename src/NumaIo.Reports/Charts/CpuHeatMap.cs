using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Reports.Charts;

/// <summary>How busy every CPU was: a row for each point of a line, the CPUs grouped by node, the pinned ones underlined.</summary>
internal sealed class CpuHeatMap
{
    private const int RowHeight = 26;
    private const int NodesHeight = 22;
    private const int NodeGap = 4;
    private const float LeastCell = 2;

    // Each cell carries its values in the page, so the cells are rationed: most go to the headline's line.
    private const int MostCellsOfFirst = 10_000;
    private const int MostCellsOfOthers = 2_500;
    private const string Pinned = "#d55e00";

    private readonly List<(string Label, PointSummary Point)> _rows;
    private readonly List<(CpuId Id, int? Node)> _cpus;

    private CpuHeatMap(List<(string Label, PointSummary Point)> rows)
    {
        _rows = rows;
        var nodes = (rows[^1].Point.Machine?.Cpus ?? [])
            .DistinctBy(cpu => cpu.Id)
            .ToDictionary(cpu => cpu.Id, cpu => (int?)cpu.Node);
        _cpus =
        [
            .. rows.SelectMany(row => row.Point.Cpu)
                .Select(cpu => new CpuId(cpu.Group, cpu.Index))
                .Distinct()
                .Select(id => (Id: id, Node: nodes.GetValueOrDefault(id)))
                .OrderBy(cpu => (cpu.Node ?? int.MaxValue, cpu.Id.Group, cpu.Id.Index)),
        ];
    }

    private int Left => Math.Min(130, Chart.Margin + 8 + (int)(6.4 * _rows.Max(row => row.Label.Length)));

    private int BandHeight => NodesHeight + (_rows.Count * RowHeight);

    /// <summary>One for each NUMA profile and placement, along the line that is most like the focus's.</summary>
    public static IEnumerable<Chart?> Of(Family family) =>
        family
            .AllLines()
            .OrderByDescending(line => line.Points.Max(family.Likeness))
            .DistinctBy(line => (line.Points[0].Point.NumaProfile, line.Points[0].Point.Placement))
            .Select((line, position) => Of(family, line, position == 0 ? MostCellsOfFirst : MostCellsOfOthers));

    private static Chart? Of(Family family, Series line, int mostCells)
    {
        var all = line.Points.Where(point => point.Cpu.Count > 0).ToList();
        if (all.Count == 0)
        {
            return null;
        }

        var rows = Math.Min(all.Count, Math.Max(2, mostCells / all[0].Cpu.Count));
        List<PointSummary> points =
        [
            .. Enumerable.Range(0, rows).Select(row => all[row * (all.Count - 1) / Math.Max(1, rows - 1)]),
        ];
        var map = new CpuHeatMap(points.ConvertAll(point => ((family.Along ?? Axis.Count).Label(point), point)));
        return new(
            $"Load on each CPU: {Family.Pinning(points[0])}",
            family.Subject(points),
            Chart.FullWidth,
            width => map.KeyTop(width) + 26,
            map.Draw
        )
        {
            Caption = rows < all.Count ? $"These are {rows} of {all.Count} points, evenly chosen." : null,
            Topic = Topic.EachCpu,
            Points = points.ConvertAll(point => point.Point.Id),
        };
    }

    // CPUs that do not fit the width continue below.
    private int Bands(int width) => (int)Math.Ceiling(_cpus.Count * LeastCell / (width - Left - Chart.Margin));

    private int KeyTop(int width) => Chart.Heading + (Bands(width) * BandHeight) + 10;

    private void Draw(Sketch sketch)
    {
        var perBand = (int)Math.Ceiling((double)_cpus.Count / Bands(sketch.Width));
        var columns = _cpus
            .Chunk(perBand)
            .SelectMany(
                (cpus, band) => DrawBand(sketch, cpus, Chart.Heading + (band * BandHeight) + NodesHeight, perBand)
            )
            .ToList();
        List<(string Colour, float From, float To, float Y)> cells = [];
        for (var row = 0; row < _rows.Count; row++)
        {
            var (label, point) = _rows[row];
            var usage = point.Cpu.ToDictionary(cpu => new CpuId(cpu.Group, cpu.Index));
            var pinned = point.Runs.SelectMany(run => run.Point.Drives).SelectMany(drive => drive.Cpus).ToHashSet();
            var measured = columns.FindAll(column => usage.ContainsKey(column.Cpu));
            var y = row * RowHeight;
            AddRuns(cells, measured, y + 8, cpu => Palette.HeatOf((usage[cpu].User + usage[cpu].Kernel) / 100));
            AddRuns(cells, columns.Where(column => pinned.Contains(column.Cpu)), y + 19, _ => Pinned);
            foreach (var column in measured)
            {
                var text = Spot.Lines(
                    $"CPU {column.Cpu}{(column.Node is null ? "" : $", node {column.Node}")}{(pinned.Contains(column.Cpu) ? ", pinned" : "")}",
                    $"{Display.Percent(usage[column.Cpu].Kernel, 1)} kernel, {Display.Percent(usage[column.Cpu].User, 1)} user"
                );
                sketch.Spots.Add(
                    new(label, text, column.From, column.Top + y, column.To - column.From, 21) { Point = point.Point }
                );
            }
        }

        foreach (var colour in cells.GroupBy(cell => cell.Colour))
        {
            sketch.Bars(colour.Select(cell => (cell.From, cell.To, cell.Y)), colour.Key == Pinned ? 4 : 16, colour.Key);
        }

        DrawKey(sketch, KeyTop(sketch.Width));
    }

    /// <summary>Draws the names of its nodes and rows, and gives the places of its CPUs.</summary>
    private List<Column> DrawBand(Sketch sketch, (CpuId Id, int? Node)[] cpus, int top, int perBand)
    {
        var nodes = cpus.GroupBy(cpu => cpu.Node).ToList();
        var gap = Math.Min(NodeGap, 0.15f * sketch.Width / nodes.Count);
        var width = (sketch.Width - Left - Chart.Margin - (gap * (nodes.Count - 1))) / perBand;
        List<Column> columns = [];
        sketch.Text("node", Left - 8, top - 6, Left, 11, Palette.Muted, Anchor.End);
        foreach (var (node, start) in nodes.Select((node, gaps) => (node, Left + (gaps * gap))))
        {
            var from = start + (columns.Count * width);
            foreach (var cpu in node)
            {
                var x = start + (columns.Count * width);
                columns.Add(new(cpu.Id, cpu.Node, MathF.Round(x), MathF.Round(x + width) - (width >= 7 ? 1 : 0), top));
            }

            var room = node.Count() * width;
            sketch.Text(
                node.Key is null ? "node unknown" : $"{node.Key}",
                from + (room / 2),
                top - 6,
                Math.Max(room, 14),
                11,
                Palette.Muted,
                Anchor.Middle
            );
        }

        for (var row = 0; row < _rows.Count; row++)
        {
            sketch.Text(_rows[row].Label, Left - 8, top + (row * RowHeight) + 13, Left - 10, anchor: Anchor.End);
        }

        return columns;
    }

    // Touching cells of one colour become one bar.
    private static void AddRuns(
        List<(string Colour, float From, float To, float Y)> cells,
        IEnumerable<Column> columns,
        float below,
        Func<CpuId, string> colourOf
    )
    {
        foreach (var column in columns)
        {
            var (colour, y) = (colourOf(column.Cpu), column.Top + below);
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
        const int Step = 12;
        const int Shades = Chart.Margin + 24;
        sketch.Text("idle", Chart.Margin, y + 10, 30, 11, Palette.Muted);
        for (var step = 0; step < Palette.Heat.Count; step++)
        {
            sketch.Box(Shades + (step * Step), y, Step, 12, Palette.Heat[step]);
        }

        var end = Shades + (Palette.Heat.Count * Step);
        sketch.Text("100% busy", end + 6, y + 10, 70, 11, Palette.Muted);
        sketch.Box(end + 78, y + 4, 20, 4, Pinned);
        sketch.Text("pinned CPU", end + 104, y + 10, 70, 11, Palette.Muted);
    }

    private sealed record Column(CpuId Cpu, int? Node, float From, float To, int Top);
}
