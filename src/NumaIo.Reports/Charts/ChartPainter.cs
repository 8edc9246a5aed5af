using System.Xml.Linq;
using SkiaSharp;

namespace NumaIo.Reports.Charts;

/// <summary>Draws a chart as SVG or PNG.</summary>
internal static class ChartPainter
{
    private const int PngScale = 2;

    private static readonly Lazy<string?> Trial = new(TryLibrary);

    /// <summary>Why no chart can be drawn on this machine, or null when they can.</summary>
    public static string? Problem => Trial.Value;

    public static string Svg(Chart chart)
    {
        using var stream = new MemoryStream();
        using (var canvas = SKSvgCanvas.Create(SKRect.Create(chart.Width, chart.Height), stream))
        {
            Paint(chart, canvas);
        }

        stream.Position = 0;
        return SvgTidier.Tidy(XElement.Load(stream), chart);
    }

    public static byte[] Png(Chart chart)
    {
        using var surface = SKSurface.Create(new SKImageInfo(chart.Width * PngScale, chart.Height * PngScale));
        surface.Canvas.Scale(PngScale);
        Paint(chart, surface.Canvas);
        using var image = surface.Snapshot();
        using var data = image.Encode(SKEncodedImageFormat.Png, 100);
        return data.ToArray();
    }

    private static void Paint(Chart chart, SKCanvas canvas)
    {
        var sketch = new Sketch(canvas);
        sketch.Box(0, 0, chart.Width, chart.Height, Palette.White);
        chart.Draw(sketch);
        sketch.Text(chart.Title, 14, 24, chart.Width - (chart.Synthetic ? 120 : 28), 15, bold: true);
        sketch.Text(chart.Subject, 14, 42, chart.Width - 28, colour: Palette.Muted);
        if (chart.Synthetic)
        {
            sketch.Text("synthetic data", chart.Width - 14, 24, 100, 11, Palette.Muted, Anchor.End);
        }
    }

    private static string? TryLibrary()
    {
        try
        {
            // A plain call comes first: a Skia object that is half made without its library throws again in its finalizer, which ends the process.
            _ = SkiaSharpVersion.Native;
            _ = ChartFont.Face(bold: false);
            return null;
        }
        catch (Exception error) when (error is not OutOfMemoryException)
        {
            return $"Charts cannot be drawn on this machine: the graphics library did not load ({error.GetBaseException().Message.Split(". ")[0].Trim()}). "
                + "Copy the results folder to another machine and run numaio report there. If files of the release are missing, unpack it again.";
        }
    }
}
