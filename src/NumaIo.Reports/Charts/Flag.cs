using ScottPlot;

namespace NumaIo.Reports.Charts;

/// <summary>A moment that a chart points out, however narrow it is.</summary>
internal sealed record Flag(double X, string Label)
{
    private const string Colour = "#b3261e";
    private const float LabelRoom = 230;

    /// <summary>Above a plot that has been rendered. Where they crowd, the first ones get a label and a larger mark.</summary>
    public static void Draw(IEnumerable<Flag> flags, Plot plot, Sketch sketch)
    {
        using var paint = Paint.NewDisposablePaint();
        var area = plot.LastRender.DataRect;
        var placed = flags
            .Select(flag => (flag.Label, At: plot.GetPixel(new Coordinates(flag.X, 0)).X))
            .DistinctBy(flag => (int)(flag.At / 3))
            .ToList();
        List<float> labelled = [];
        foreach (var (label, at) in placed)
        {
            var middle = Math.Min(at, area.Right - (LabelRoom / 3));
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
