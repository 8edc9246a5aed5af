using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>A box for each node with its cores and drives. A pinned core carries the number of its drive.</summary>
internal sealed class TopologyPicture
{
    private const int Margin = Chart.Margin;
    private const int Gap = 10;
    private const int Cell = 20;
    private const int L3Gap = 5;
    private const int DriveHeight = 20;
    private const int LeastForCount = 170;

    private readonly Machine machine;
    private readonly Point point;
    private readonly ILookup<CpuId, int> pinned;
    private readonly List<(int? Node, int X, int Y, int Height)> boxes = [];
    private readonly int boxWidth;

    private TopologyPicture(Machine machine, Point point, int width)
    {
        (this.machine, this.point) = (machine, point);
        pinned = point
            .Drives.SelectMany((drive, position) => drive.Cpus.Select(cpu => (cpu, position)))
            .ToLookup(pin => pin.cpu, pin => pin.position);
        var nodes = machine
            .NodeIds()
            .Select(node => (int?)node)
            .Union(point.Drives.Select(drive => drive.Target.Node))
            .ToList();
        var mostColumns = width < Chart.FullWidth ? (nodes.Count > 8 ? 2 : 1) : (nodes.Count > 16 ? 6 : 4);
        var columns = Math.Min(nodes.Count, mostColumns);
        boxWidth = ((width - (2 * Margin) + Gap) / columns) - Gap;
        var y = Chart.Heading + 2;
        foreach (var row in nodes.Chunk(columns))
        {
            var height = row.Max(node => DrivesTop(node) + (DrivesOn(node).Count() * DriveHeight) + 6);
            boxes.AddRange(row.Select((node, column) => (node, Margin + (column * (boxWidth + Gap)), y, height)));
            y += height + Gap;
        }
    }

    private int Height => boxes[^1].Y + boxes[^1].Height + Margin;

    /// <summary>Shows the point's pinning on its machine. Null when the processors are not known.</summary>
    public static Chart? Of(PointSummary summary)
    {
        if (summary.Machine is not { Cpus.Count: > 0 } machine)
        {
            return null;
        }

        TopologyPicture At(int width) => new(machine, summary.Point, width);
        var title = $"Topology: {Labels.Join(summary.Point.NumaProfile, Labels.Placement(summary.Point))}";
        var drives = Display.Count(summary.DriveCount, Labels.Noun(summary.Point));
        var subject = $"As pinned for {drives} with {Display.Count(summary.Point.Workload.Threads, "thread")} each";
        return new(title, subject, Chart.FullWidth, width => At(width).Height, sketch => At(sketch.Width).Draw(sketch))
        {
            Topic = Topic.Topology,
            Points = [summary.Point.Id],
        };
    }

    private static string ColourOf(int drive) => Palette.Series[drive % 6];

    private static void DrawTag(Sketch sketch, int drive, int x, int y)
    {
        sketch.Box(x, y, Cell - 2, Cell - 2, ColourOf(drive));
        sketch.Text(
            $"{drive + 1}",
            x + 9,
            y + 13,
            Cell,
            11,
            drive % 6 < 3 ? Palette.White : Palette.OnLight,
            Anchor.Middle,
            bold: true
        );
    }

    private IEnumerable<int> DrivesOn(int? node) =>
        Enumerable.Range(0, point.Drives.Count).Where(drive => point.Drives[drive].Target.Node == node);

    private int DrivesTop(int? node) => Cores(node).Select(core => core.Y + Cell + 6).LastOrDefault(28);

    // An L3 domain starts a new line unless it fits on this one.
    private IEnumerable<(List<Cpu> Cpus, int X, int Y)> Cores(int? node)
    {
        var (x, y) = (8, 28);
        foreach (var l3 in machine.Cpus.Where(cpu => cpu.Node == node).GroupBy(cpu => cpu.L3))
        {
            var cores = l3.GroupBy(cpu => cpu.Core).ToList();
            for (var core = 0; core < cores.Count; core++)
            {
                if (x > 8 && x + (Cell * (core == 0 ? cores.Count : 1)) > boxWidth - 4)
                {
                    (x, y) = (8, y + Cell + (core == 0 ? L3Gap : 0));
                }

                yield return ([.. cores[core]], x, y);
                x += Cell;
            }

            x += L3Gap;
        }
    }

    private void Draw(Sketch sketch)
    {
        foreach (var (node, x, y, height) in boxes)
        {
            var cpus = machine.Cpus.Where(cpu => cpu.Node == node).ToList();
            sketch.Box(x, y, boxWidth, height, Palette.Panel, Palette.Rule);
            var name = node is null ? "Node unknown" : $"Node {node}";
            sketch.Text(name, x + 8, y + 18, 100, bold: true);
            if (node is not null)
            {
                var count = boxWidth < LeastForCount ? "" : $", {Display.Count(cpus.Count, "CPU")}";
                var detail =
                    cpus.Count == 0 ? "no CPUs" : $"package {Display.Ranges(cpus.Select(cpu => cpu.Package))}{count}";
                sketch.Text(detail, x + boxWidth - 8, y + 18, boxWidth - 64, 11, Palette.Muted, Anchor.End);
            }

            foreach (var core in Cores(node))
            {
                DrawCore(sketch, name, core.Cpus, x + core.X, y + core.Y);
            }

            var top = y + DrivesTop(node);
            foreach (var drive in DrivesOn(node))
            {
                DrawTag(sketch, drive, x + 8, top);
                var away = point.Drives[drive].Locality is Locality.SamePackage or Locality.OtherPackage
                    ? " (runs off-node)"
                    : "";
                sketch.Text(Labels.Short(point.Drives[drive].Target) + away, x + 32, top + 13, boxWidth - 36, 11);
                sketch.Spots.Add(
                    new(
                        node is null ? "Drives of an unknown node" : $"Drives of node {node}",
                        $"{drive + 1}: {point.Drives[drive].Target.Key}{away}",
                        x + 8,
                        top,
                        boxWidth - 16,
                        Cell - 2
                    )
                );
                top += DriveHeight;
            }
        }
    }

    private void DrawCore(Sketch sketch, string node, List<Cpu> cpus, int x, int y)
    {
        var drives = cpus.SelectMany(cpu => pinned[cpu.Id]).Distinct().ToList();
        var use =
            drives.Count > 0
                ? $"Pinned for {Display.Names(drives.Select(drive => Labels.Short(point.Drives[drive].Target)))}"
                : null;
        var text = Spot.Lines(
            $"CPU {string.Join(", ", cpus.Select(cpu => cpu.Id))}",
            use,
            cpus.Exists(cpu => cpu.Allowed) ? null : "Not available"
        );
        sketch.Spots.Add(new(node, text, x, y, Cell - 2, Cell - 2));
        if (drives.Count == 1)
        {
            DrawTag(sketch, drives[0], x, y);
        }
        else if (drives.Count > 1)
        {
            sketch.Box(x, y, Cell - 2, Cell - 2, Palette.Ink);
            sketch.Text("+", x + 9, y + 13, Cell, 11, Palette.White, Anchor.Middle, bold: true);
        }
        else
        {
            sketch.Box(
                x,
                y,
                Cell - 2,
                Cell - 2,
                cpus.Exists(cpu => cpu.Allowed) ? Palette.White : Palette.Rule,
                Palette.Rule
            );
        }
    }
}
