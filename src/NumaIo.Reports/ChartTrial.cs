using System.Xml.Linq;
using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Reports.Charts;
using SkiaSharp;

namespace NumaIo.Reports;

/// <summary>Draws a chart of made-up figures as a report would, and reads it back.</summary>
public static class ChartTrial
{
    private const string Title = "Trial";

    public static ChartSample Draw()
    {
        if (ChartPainter.Problem is { } problem)
        {
            throw new NumaIoException("charts-unavailable", problem, ExitCode.Failed);
        }

        var chart = new LineChart(Title, "x", "y", [new("line", Style: 0, [new(1, 1), new(2, 2)])]).ToChart("", "")!;
        using var picture = SKBitmap.Decode(ChartPainter.Png(chart));
        var pixels = picture.Pixels;
        var heading = pixels.Length / chart.HeightAt(chart.Width) * Chart.Heading;
        return new(
            Count(pixels.AsSpan(heading), Palette.Series[0]),
            Count(pixels.AsSpan(0, heading), Palette.Ink),
            XElement
                .Parse(ChartPainter.Svg(chart))
                .Descendants()
                .Any(element => element.Name.LocalName == "text" && element.Value.Trim() == Title)
        );
    }

    private static int Count(ReadOnlySpan<SKColor> pixels, string colour) => pixels.Count(SKColor.Parse(colour));
}
