using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>Kernel time per I/O as a stacked bar for each drive count of a sweep.</summary>
/// <param name="Points">Those that were traced.</param>
/// <param name="Modules">Those that get a colour of their own.</param>
internal sealed record ModuleChart(Sweep Sweep, IReadOnlyList<PointSummary> Points, IReadOnlyList<string> Modules)
{
    private const int MostModules = 6;
    private const int Height = 345;
    private const int Left = 24;
    private const int Right = 410;
    private const int Top = Chart.Heading + 22;
    private const int Bottom = Height - 48;

    public string Subject => Labels.Join(Labels.Of(Sweep.Workload), Labels.Of(Sweep));

    /// <summary>Null when no point was traced.</summary>
    public static ModuleChart? Of(Sweep sweep) =>
        sweep.Points.Where(point => point.KernelTime is not null).ToList() is [_, ..] traced
            ? new(sweep, traced, KernelTime.Largest(traced.Select(point => point.KernelTime!), MostModules))
            : null;

    public string Colour(string? module) =>
        Modules.ToList().IndexOf(module ?? "") is >= 0 and var rank ? Palette.Series[rank] : Palette.Rule;

    public Chart ToChart(bool synthetic) =>
        new("Kernel µs per I/O by module", Subject, Chart.HalfWidth, Height, Draw)
        {
            Caption = "One traced run for each bar. Time is charged to the innermost driver on the stack.",
            Synthetic = synthetic,
        };

    private void Draw(Sketch sketch)
    {
        string?[] layers = [.. Modules, null];
        var scale = (Bottom - Top) / Points.Max(point => point.KernelTime!.Total);
        var slot = (float)(Right - Left) / Points.Count;
        var width = Math.Min(0.7f * slot, 64);
        foreach (var (point, position) in Points.Select((point, position) => (point, position)))
        {
            var middle = Left + ((position + 0.5f) * slot);
            float y = Bottom;
            foreach (var (module, time) in layers.Zip(point.KernelTime!.Split(Modules)))
            {
                var height = (float)(time * scale);
                y -= height;
                sketch.Box(middle - (width / 2), y, width, height, Colour(module));
            }

            if (slot >= 28 || position == 0 || position == Points.Count - 1)
            {
                sketch.Text(Display.Brief(point.KernelTime.Total), middle, y - 5, 60, anchor: Anchor.Middle);
            }

            sketch.Text(
                $"{point.DriveCount}",
                middle,
                Bottom + 17,
                30,
                Math.Min(12, 0.8f * slot),
                Palette.Muted,
                Anchor.Middle
            );
        }

        sketch.Bars([(Left, Right, Bottom + 0.5f)], 1, Palette.Muted);
        sketch.Text(
            Labels.CountHeading(Points[0].Point),
            (Left + Right) / 2,
            Bottom + 36,
            100,
            colour: Palette.Muted,
            anchor: Anchor.Middle
        );

        // In the order of the layers, from the bottom up.
        foreach (var (module, layer) in layers.Select((module, layer) => (module, layer)))
        {
            var y = Bottom - 14 - (20 * layer);
            sketch.Box(Right + 12, y, 12, 12, Colour(module));
            sketch.Text(module ?? "others", Right + 30, y + 10, Chart.HalfWidth - Right - 36);
        }
    }
}
