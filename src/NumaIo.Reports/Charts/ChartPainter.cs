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

    public static string Svg(Chart chart) => Draw(chart, chart.Width).Svg.ToString(SaveOptions.DisableFormatting);

    /// <summary>A chart has the same spots at every width, in the same order.</summary>
    public static (XElement Svg, IReadOnlyList<Spot> Spots) Draw(Chart chart, int width)
    {
        var heading = new ChartHeading(chart, width);
        var height = chart.HeightAt(width) + heading.Extra;
        using var stream = new MemoryStream();
        Sketch sketch;
        using (var canvas = SKSvgCanvas.Create(SKRect.Create(width, height), stream))
        {
            sketch = new(canvas, width, isSvg: true);
            Paint(chart, heading, sketch, height);
        }

        stream.Position = 0;
        var svg = SvgTidier.Tidy(XElement.Load(stream), chart.Title, sketch);
        return (svg, sketch.Spots.ConvertAll(spot => spot with { Y = spot.Y + heading.Extra }));
    }

    public static byte[] Png(Chart chart)
    {
        var heading = new ChartHeading(chart, chart.Width);
        var height = chart.HeightAt(chart.Width) + heading.Extra;
        using var surface = SKSurface.Create(new SKImageInfo(chart.Width * PngScale, height * PngScale));
        surface.Canvas.Scale(PngScale);
        Paint(chart, heading, new(surface.Canvas, chart.Width, isSvg: false), height);
        using var image = surface.Snapshot();
        using var data = image.Encode(SKEncodedImageFormat.Png, 100);
        return data.ToArray();
    }

    private static void Paint(Chart chart, ChartHeading heading, Sketch sketch, int height)
    {
        sketch.Box(0, 0, sketch.Width, height, Palette.White);
        sketch.Canvas.Save();
        sketch.Canvas.Translate(0, heading.Extra);
        chart.Draw(sketch);
        sketch.Canvas.Restore();
        heading.Draw(sketch);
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
