using ScottPlot;

namespace NumaIo.Reports.Charts;

/// <summary>A legend in columns under a chart. Its height is known before anything is drawn, so every plot area has one size.</summary>
internal sealed class ChartLegend(LineChart chart, int width)
{
    private const int SampleWidth = 44;
    private const int Gap = 6;
    private const string IdealLabel = "linear ideal";

    public int Height => ((Count + Columns - 1) / Columns * RowHeight) + 8;

    private bool IsNarrow => width < Chart.HalfWidth;

    private int Left => IsNarrow ? Chart.Margin : LineAxes.Left(width);

    // A finger needs more room than a mouse.
    private int RowHeight => IsNarrow ? 24 : 18;

    private int Room => width - Left - 8;

    private int Count => chart.Lines.Count + (chart.Lines.Any(line => line.Ideal.Count > 1) ? 1 : 0);

    private int LongestLabel => Math.Max(chart.Lines.Max(line => line.Label.Length), IdealLabel.Length);

    private int Columns => Math.Max(1, Room / (SampleWidth + (2 * Gap) + (int)(6.4 * LongestLabel)));

    public void Draw(Sketch sketch, int top)
    {
        using var paint = Paint.NewDisposablePaint();
        var columnWidth = Room / Columns;
        for (var entry = 0; entry < Count; entry++)
        {
            float x = Left + (entry % Columns * columnWidth);
            var y = top + (((entry / Columns) + 0.5f) * RowHeight);
            var line = chart.Lines.ElementAtOrDefault(entry);
            sketch.Group(line is null ? [] : [new("data-key", entry)]);
            DrawSample(sketch, line, x, y);
            if (line is not null)
            {
                Drawing.DrawMarker(
                    sketch.Canvas,
                    paint,
                    new Pixel(x + (SampleWidth / 2), y),
                    LineLook.Marker(line.Style)
                );
                sketch.Spots.Add(
                    new("Legend", line.Label, x - 2, y - (RowHeight / 2), columnWidth - 2, RowHeight)
                    {
                        Line = entry,
                        IsKey = true,
                    }
                );
            }

            sketch.Text(line?.Label ?? IdealLabel, x + SampleWidth + Gap, y + 4, columnWidth - SampleWidth - Gap);
        }

        sketch.Group();
    }

    // Dash by dash: given a dashed pen, Skia's SVG writer complains on standard error.
    private void DrawSample(Sketch sketch, Line? line, float x, float y)
    {
        var pattern = line is null ? LineLook.Ideal : LineLook.Pattern(line.Style, chart.Dense);
        var lengths = pattern.Name == LinePattern.Solid.Name ? [SampleWidth] : pattern.Intervals;
        List<(float From, float To, float Y)> dashes = [];
        for (var (step, from) = (0, 0f); from < SampleWidth; from += lengths[step++ % lengths.Length])
        {
            if (step % 2 == 0)
            {
                dashes.Add((x + from, x + Math.Min(SampleWidth, from + lengths[step % lengths.Length]), y));
            }
        }

        var colour = line is null ? Palette.Muted : Palette.Series[line.Style % Palette.Series.Count];
        sketch.Bars(dashes, line is null ? 1.3f : 2, colour);
    }
}
