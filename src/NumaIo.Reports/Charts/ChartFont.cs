using NumaIo.Reports.Common;
using ScottPlot;
using SkiaSharp;

namespace NumaIo.Reports.Charts;

/// <summary>The embedded font, since a server may have none. Arimo has Arial's widths, so an SVG keeps its layout in any viewer.</summary>
internal sealed class ChartFont : IFontResolver
{
    public const string SvgFamily = "Arimo, Arial, 'Liberation Sans', Helvetica, sans-serif";

    private static readonly Lazy<(SKTypeface Regular, SKTypeface Bold)> Faces = new(() =>
    {
        var faces = (Load("Arimo-Regular.ttf"), Load("Arimo-Bold.ttf"));
        Fonts.FontResolvers.Insert(0, new ChartFont());
        Fonts.Default = "Arimo";
        return faces;
    });

    /// <summary>The first call also makes this ScottPlot's font.</summary>
    public static SKTypeface Face(bool bold) => bold ? Faces.Value.Bold : Faces.Value.Regular;

    public SKTypeface? CreateTypeface(string fontName, FontWeight weight, FontSlant slant, FontSpacing width) => Face(weight == FontWeight.Bold);

    public SKTypeface? CreateTypeface(string fontName, bool bold, bool italic) => Face(bold);

    private static SKTypeface Load(string name)
    {
        using var stream = Resources.Open(name);
        using var data = SKData.Create(stream);
        return SKTypeface.FromData(data) ?? throw new InvalidOperationException($"The font {name} could not be loaded.");
    }
}
