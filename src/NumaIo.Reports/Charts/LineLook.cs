using ScottPlot;

namespace NumaIo.Reports.Charts;

/// <summary>The colour, marker and dashes of a line. Their numbers share no factor, so 360 lines all differ.</summary>
internal static class LineLook
{
    private static readonly MarkerShape[] Shapes =
    [
        MarkerShape.FilledCircle,
        MarkerShape.FilledSquare,
        MarkerShape.FilledTriangleUp,
        MarkerShape.FilledDiamond,
        MarkerShape.FilledTriangleDown,
        MarkerShape.OpenCircle,
        MarkerShape.OpenSquare,
        MarkerShape.OpenDiamond,
        MarkerShape.OpenTriangleUp,
    ];

    private static readonly LinePattern[] Patterns =
    [
        LinePattern.Solid,
        new([11, 4], 0, "long"),
        new([5, 4], 0, "short"),
        new([10, 4, 2, 4], 0, "dash and dot"),
        new([18, 4, 5, 4], 0, "long and short"),
    ];

    public static LinePattern Ideal { get; } = new([2, 5], 0, "dotted");

    public static Color Colour(int style) => Color.FromHex(Palette.Series[style % Palette.Series.Count]);

    public static MarkerStyle Marker(int style)
    {
        var shape = Shapes[style % Shapes.Length];
        var size = shape is MarkerShape.FilledCircle or MarkerShape.FilledSquare ? 8 : 10;
        return new(shape, size, Colour(style)) { LineWidth = 1.5f };
    }

    /// <param name="dense">A time series is solid, since a gap in it means that nothing was measured.</param>
    public static LinePattern Pattern(int style, bool dense) => Patterns[dense ? 0 : style % Patterns.Length];
}
