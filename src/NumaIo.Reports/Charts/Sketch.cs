using System.Xml.Linq;
using SkiaSharp;

namespace NumaIo.Reports.Charts;

internal enum Anchor
{
    Start,
    Middle,
    End,
}

/// <summary>One drawing of a chart: text and boxes in pixels, and the places that give values.</summary>
/// <param name="isSvg">Only an SVG has groups.</param>
internal sealed class Sketch(SKCanvas canvas, int width, bool isSvg)
{
    /// <summary>Skia cannot write a group, so a box of this colour stands where one starts, for <see cref="SvgTidier"/>.</summary>
    public const string GroupColour = "#010203";

    public SKCanvas Canvas => canvas;

    public int Width => width;

    public bool IsSvg => isSvg;

    public List<Spot> Spots { get; } = [];

    /// <summary>The attributes of each group, in the order drawn.</summary>
    public List<XAttribute[]> Groups { get; } = [];

    /// <summary>Breaks text at spaces. A word that is wider than the room stays whole.</summary>
    public static List<string> Wrap(string text, float room, float size, bool bold)
    {
        using var font = new SKFont(ChartFont.Face(bold), size) { Subpixel = true, LinearMetrics = true };
        List<string> lines = [];
        foreach (var word in text.Split(' '))
        {
            if (lines.Count > 0 && font.MeasureText($"{lines[^1]} {word}") <= room)
            {
                lines[^1] += $" {word}";
            }
            else
            {
                lines.Add(word);
            }
        }

        return lines;
    }

    /// <summary>What is drawn from here on is one group with these attributes, so that the page can hide it. None ends a group.</summary>
    public void Group(params XAttribute[] attributes)
    {
        if (isSvg)
        {
            // Larger than any clip, so that Skia does not leave it out.
            Box(0, 0, short.MaxValue, short.MaxValue, GroupColour);
            Groups.Add(attributes);
        }
    }

    /// <summary>Draws on the baseline <paramref name="y"/>, cut short with an ellipsis where it would exceed <paramref name="room"/>.</summary>
    public void Text(
        string text,
        float x,
        float y,
        float room,
        float size = 12,
        string colour = Palette.Ink,
        Anchor anchor = Anchor.Start,
        bool bold = false
    )
    {
        using var font = new SKFont(ChartFont.Face(bold), size) { Subpixel = true, LinearMetrics = true };
        using var paint = Paint(colour);

        // A character that the font lacks would come out in an SVG as a NUL, which is not XML.
        text = string.Concat(
            text.Select(letter =>
                char.IsControl(letter) ? ' '
                : !char.IsSurrogate(letter) && font.ContainsGlyph(letter) ? letter
                : '?'
            )
        );
        if (font.MeasureText(text) > room)
        {
            text = text[..font.BreakText(text, Math.Max(0, room - size))] + "…";
        }

        canvas.DrawText(text, x - (font.MeasureText(text) * (int)anchor / 2), y, font, paint);
    }

    public void Box(float x, float y, float width, float height, string fill, string? outline = null)
    {
        using var paint = Paint(fill);
        canvas.DrawRect(x, y, width, height, paint);
        if (outline is not null)
        {
            using var pen = Pen(outline, 1);
            canvas.DrawRect(x + 0.5f, y + 0.5f, width - 1, height - 1, pen);
        }
    }

    /// <summary>Horizontal bars as one path, which keeps thousands of cells small in an SVG. <c>Y</c> is a bar's middle.</summary>
    public void Bars(IEnumerable<(float From, float To, float Y)> bars, float thickness, string colour)
    {
        using var path = new SKPath();
        using var pen = Pen(colour, thickness);
        foreach (var (from, to, y) in bars)
        {
            path.MoveTo(from, y);
            path.LineTo(to, y);
        }

        canvas.DrawPath(path, pen);
    }

    private static SKPaint Paint(string colour) => new() { Color = SKColor.Parse(colour), IsAntialias = true };

    private static SKPaint Pen(string colour, float width) =>
        new()
        {
            Color = SKColor.Parse(colour),
            IsAntialias = true,
            IsStroke = true,
            StrokeWidth = width,
        };
}
