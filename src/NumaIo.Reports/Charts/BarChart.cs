using NumaIo.Analysis.Figures;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Reports.Charts;

internal sealed record Bar(string Label, Estimate Value, Point Point)
{
    /// <summary>Why it stands out, if it does.</summary>
    public string? Note { get; init; }
}

/// <summary>Bars from zero, each with its value, for things that have no order to join them by.</summary>
internal sealed record BarChart(string Title, string Unit, IReadOnlyList<Bar> Bars)
{
    private const int Top = Chart.Heading + 4;
    private const int ValueRoom = 48;

    public Topic Topic { get; init; }

    private int RowHeight => Bars.Count > 12 ? 18 : 28;

    /// <summary>Null for fewer than two bars.</summary>
    public Chart? ToChart(string subject, string caption) =>
        Bars.Count < 2
            ? null
            : new(Title, subject, Chart.HalfWidth, _ => Top + (Bars.Count * RowHeight) + 26, Draw)
            {
                Caption = caption,
                Topic = Topic,
                Points = [.. Bars.Select(bar => bar.Point.Id).Distinct()],
            };

    private void Draw(Sketch sketch)
    {
        var left = Math.Min(sketch.Width * 45 / 100, Chart.Margin + 10 + (7 * Bars.Max(bar => bar.Label.Length)));
        var right = sketch.Width - Chart.Margin;
        var most = Bars.Max(bar => bar.Value.High ?? bar.Value.Mean);
        float X(double value) =>
            left + (most > 0 ? (float)((right - ValueRoom - left) * Math.Max(0, value) / most) : 0);

        foreach (var (bar, y) in Bars.Select((bar, row) => (bar, Top + ((row + 0.5f) * RowHeight))))
        {
            var noted = bar.Note is not null;
            sketch.Text(bar.Label, left - 8, y + 4, left - 12, anchor: Anchor.End, bold: noted);
            sketch.Bars([(left, X(bar.Value.Mean), y)], RowHeight * 0.65f, Palette.Series[noted ? 1 : 0]);
            if (bar.Value is { Low: { } low, High: { } high })
            {
                sketch.Bars([(X(low), X(high), y)], 1.5f, Palette.Ink);
            }

            sketch.Text(Display.Brief(bar.Value.Mean), right, y + 4, ValueRoom, anchor: Anchor.End, bold: noted);
            var text = Spot.Lines(Spot.Exact(bar.Value.Mean, Unit, bar.Value.Margin), bar.Note);
            sketch.Spots.Add(
                new(bar.Label, text, left, y - (RowHeight / 2f), right - left, RowHeight) { Point = bar.Point }
            );
        }

        sketch.Box(left, Top, 1, Bars.Count * RowHeight, Palette.Muted);
        sketch.Text(Unit, right, Top + (Bars.Count * RowHeight) + 14, 120, 11, Palette.Muted, Anchor.End);
    }
}
