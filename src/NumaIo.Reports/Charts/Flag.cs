using ScottPlot;

namespace NumaIo.Reports.Charts;

/// <summary>A moment that a chart points out, however narrow it is.</summary>
internal sealed record Flag(double X, string Label, string When)
{
    private const string Colour = Palette.Alarm;
    private const float LabelRoom = 230;
    private const int MostFlags = 340;

    /// <summary>Above a plot that has been rendered. Where they crowd, the first ones get a label and a larger mark.</summary>
    public static void Draw(IEnumerable<Flag> flags, Plot plot, Sketch sketch)
    {
        using var paint = Paint.NewDisposablePaint();
        var area = plot.LastRender.DataRect;
        var axis = plot.Axes.Bottom;
        var placed = flags
            .DistinctBy(flag => (int)(flag.X / axis.Max * MostFlags))
            .Select(flag => (flag.Label, flag.When, At: plot.GetPixel(new Coordinates(flag.X, 0)).X))
            .ToList();
        sketch.Spots.AddRange(
            placed
                .OrderBy(flag => flag.At)
                .Select(flag => new Spot("Stalls", Spot.Lines(flag.Label, flag.When), flag.At, area.Top))
        );
        List<float> labelled = [];
        foreach (var (label, _, at) in placed)
        {
            var middle = Math.Min(at, sketch.Width - (LabelRoom / 2));
            var hasRoom = labelled.TrueForAll(other => Math.Abs(other - middle) > LabelRoom);
            var triangle = new MarkerStyle(MarkerShape.FilledTriangleDown, hasRoom ? 13 : 7, Color.FromHex(Colour));
            Drawing.DrawMarker(sketch.Canvas, paint, new Pixel(at, area.Top), triangle);
            if (hasRoom)
            {
                labelled.Add(middle);
                sketch.Text(label, middle, area.Top - 10, LabelRoom, colour: Colour, anchor: Anchor.Middle);
            }
        }
    }
}
