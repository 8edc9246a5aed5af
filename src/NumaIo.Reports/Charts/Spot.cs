using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Reports.Charts;

/// <summary>A place in a drawn chart that gives its values when a reader points at it. A mark has no width or height.</summary>
/// <param name="Row">The line, or the row of cells, that it is in. The left and right arrow keys move along it.</param>
/// <param name="Text">A line for each value.</param>
internal sealed record Spot(string Row, string Text, float X, float Y, float Width = 0, float Height = 0)
{
    public Point? Point { get; init; }

    /// <summary>The line that it belongs to, and is hidden with.</summary>
    public int? Line { get; init; }

    /// <summary>True for the legend's entry of <see cref="Line"/>.</summary>
    public bool IsKey { get; init; }

    public static string Lines(params string?[] lines) => string.Join('\n', lines.OfType<string>());

    /// <summary>Every whole digit, and at least four significant ones. The axes round to three.</summary>
    public static string Exact(double value)
    {
        var decimals = value == 0 ? 0 : Math.Clamp(3 - (int)Math.Floor(Math.Log10(Math.Abs(value))), 0, 6);
        var text = Display.Number(value, decimals);
        return decimals > 0 ? text.TrimEnd('0').TrimEnd('.') : text;
    }

    /// <summary>Such as "0.25 ms ±0.01 at 95%".</summary>
    public static string Exact(double value, string unit, double? margin = null) =>
        $"{Exact(value)}{(unit.StartsWith('%') ? "" : " ")}{unit}"
        + (margin is { } half ? $" ±{Exact(half)} at 95%" : "");
}
