using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Reports.Charts;

/// <summary>Kernel time per I/O as a stacked bar for each point of a line.</summary>
/// <param name="Points">Those that were traced.</param>
/// <param name="Modules">Those that get a colour of their own.</param>
internal sealed record ModuleChart(
    string Subject,
    Axis Along,
    IReadOnlyList<PointSummary> Points,
    IReadOnlyList<string> Modules
)
{
    private const int MostModules = 6;
    private const int Height = 345;
    private const int Left = 24;
    private const int Top = Chart.Heading + 22;
    private const int Bottom = Height - 48;
    private const int KeyWidth = 150;
    private const int KeyHeight = 20;

    /// <summary>One for each line that has a traced point.</summary>
    public static IEnumerable<ModuleChart> Of(Family family) =>
        from line in family.AllLines()
        let traced = line.Points.Where(point => point.KernelTime is not null).ToList()
        where traced.Count > 0
        select new ModuleChart(
            family.Subject(traced),
            family.Along ?? Axis.Count,
            traced,
            KernelTime.Largest(traced.Select(point => point.KernelTime!), MostModules)
        );

    public string Colour(string? module) =>
        Modules.ToList().IndexOf(module ?? "") is >= 0 and var rank ? Palette.Series[rank] : Palette.Rule;

    /// <summary>Null for one point, which its table and flame graph show.</summary>
    public Chart? ToChart(bool synthetic) =>
        Points.Count < 2
            ? null
            : new(
                "Kernel µs per I/O by module",
                Subject,
                Chart.HalfWidth,
                width => Height + (IsNarrow(width) ? ((Modules.Count / 2) + 1) * KeyHeight : 0),
                Draw
            )
            {
                Caption =
                    "One traced run for each bar. Time is charged to the innermost driver on the stack. Layers are in the order of the key, from the bottom up.",
                Synthetic = synthetic,
                Topic = Topic.KernelTime,
                Points = [.. Points.Select(point => point.Point.Id)],
            };

    private static bool IsNarrow(int width) => width < Chart.HalfWidth;

    private void Draw(Sketch sketch)
    {
        string?[] layers = [.. Modules, null];
        var right = sketch.Width - (IsNarrow(sketch.Width) ? Left : KeyWidth);
        var scale = (Bottom - Top) / Points.Max(point => point.KernelTime!.Total);
        var slot = (float)(right - Left) / Points.Count;
        var width = Math.Min(0.7f * slot, 64);
        var every = (int)Math.Ceiling((6 + (6.7 * Points.Max(point => Along.Tick(point.Point).Length))) / slot);
        List<(int Layer, Spot Spot)> spots = [];
        foreach (var (point, position) in Points.Select((point, position) => (point, position)))
        {
            var middle = Left + ((position + 0.5f) * slot);
            var total = point.KernelTime!.Total;
            float y = Bottom;
            foreach (var (time, layer) in point.KernelTime.Split(Modules).Select((time, layer) => (time, layer)))
            {
                var height = (float)(time * scale);
                y -= height;
                sketch.Box(middle - (width / 2), y, width, height, Colour(layers[layer]));
                sketch.Box(middle - (width / 2), y, width, Math.Min(1, height / 3), Palette.White);
                var text = Spot.Lines(Along.Label(point), $"{Spot.Exact(time, "µs per I/O")}, of {Spot.Exact(total)}");
                spots.Add(
                    (
                        layer,
                        new(layers[layer] ?? "others", text, middle - (width / 2), y, width, height)
                        {
                            Point = point.Point,
                        }
                    )
                );
            }

            if (slot >= 28 || position == 0 || position == Points.Count - 1)
            {
                sketch.Text(Display.Brief(total), middle, y - 5, 60, anchor: Anchor.Middle);
            }

            if ((Points.Count - 1 - position) % every == 0)
            {
                sketch.Text(
                    Along.Tick(point.Point),
                    middle,
                    Bottom + 17,
                    every * slot,
                    12,
                    Palette.Muted,
                    Anchor.Middle
                );
            }
        }

        sketch.Spots.AddRange(spots.OrderByDescending(spot => spot.Layer).Select(spot => spot.Spot));
        sketch.Bars([(Left, right, Bottom + 0.5f)], 1, Palette.Muted);
        sketch.Text(
            Along.Heading(Points[0]),
            (Left + right) / 2f,
            Bottom + 36,
            right - Left,
            colour: Palette.Muted,
            anchor: Anchor.Middle
        );
        foreach (var (module, layer) in layers.Select((module, layer) => (module, layer)))
        {
            var (x, y) = IsNarrow(sketch.Width)
                ? (Left + (layer % 2 * KeyWidth), Height - 2 + (((Modules.Count / 2) - (layer / 2)) * KeyHeight))
                : (right + 12, Bottom - 14 - (KeyHeight * layer));
            sketch.Box(x, y, 12, 12, Colour(module));
            sketch.Text(module ?? "others", x + 18, y + 10, KeyWidth - 36);
        }
    }
}
