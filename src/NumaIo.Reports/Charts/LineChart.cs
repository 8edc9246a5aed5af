using NumaIo.Model.Points;
using ScottPlot;

namespace NumaIo.Reports.Charts;

/// <summary>Lines on two axes that start at zero, unless one is logarithmic.</summary>
/// <param name="YLabel">A unit, or a name and a unit with a comma between them.</param>
internal sealed record LineChart(string Title, string XLabel, string YLabel, IReadOnlyList<Line> Lines)
{
    /// <summary>True when X is a count, which gets a tick at each value measured.</summary>
    public bool CountsOnX { get; init; }

    /// <summary>True for a time series, where a marker on every value would hide the line.</summary>
    public bool Dense { get; init; }

    /// <summary>True for values that span powers of ten. Marks hold the values themselves.</summary>
    public bool LogY { get; init; }

    /// <summary>Ticks that name their places, where numbers would not.</summary>
    public IReadOnlyList<(double X, string Name)> NamesOnX { get; init; } = [];

    /// <summary>A value that the Y axis reaches even if no mark does.</summary>
    public double LeastTop { get; init; }

    public int Width { get; init; } = Chart.HalfWidth;

    public IReadOnlyList<Flag> Flags { get; init; } = [];

    /// <summary>Set when all its marks are of one point.</summary>
    public Point? Point { get; init; }

    public Topic Topic { get; init; }

    /// <summary>Null unless some line has two marks to join.</summary>
    public Chart? ToChart(string subject, string caption)
    {
        var shown = this with { Lines = [.. Lines.Where(line => line.Known.Any())] };
        if (!shown.Lines.Any(line => line.Known.Skip(1).Any()))
        {
            return null;
        }

        var points = shown.Lines.SelectMany(line => line.Known).Select(mark => mark.Point).Append(Point);
        return new(Title, subject, Width, width => PlotHeight(width) + new ChartLegend(shown, width).Height, shown.Draw)
        {
            Caption = caption,
            Topic = Topic,
            Points = [.. points.OfType<Point>().Select(point => point.Id).Distinct()],
        };
    }

    /// <summary>Where a value is drawn.</summary>
    public Coordinates Place(Mark mark) => new(mark.X, LogY ? LogScale.Of(mark.Y) : mark.Y);

    private static int PlotHeight(int width) => width < Chart.HalfWidth ? 300 : 345;

    private void Draw(Sketch sketch)
    {
        using var plot = new Plot();
        plot.RenderManager.ClearCanvasBeforeEachRender = false;
        new LineLayers(this, plot, sketch).Add();
        LineAxes.Set(plot, this, sketch.Width);
        plot.Render(sketch.Canvas, sketch.Width, PlotHeight(sketch.Width));
        for (var number = 0; number < Lines.Count; number++)
        {
            AddSpots(plot, sketch, number);
        }

        Flag.Draw(Flags, plot, sketch);
        new ChartLegend(this, sketch.Width).Draw(sketch, PlotHeight(sketch.Width));
    }

    private void AddSpots(Plot plot, Sketch sketch, int number)
    {
        var line = Lines[number];
        foreach (var mark in line.Marks.Where(mark => double.IsFinite(Place(mark).Y)))
        {
            var pixel = plot.GetPixel(Place(mark));
            sketch.Spots.Add(
                new(line.Label, Values(line, mark), pixel.X, pixel.Y) { Line = number, Point = mark.Point }
            );
        }
    }

    private string Values(Line line, Mark mark)
    {
        var x = NamesOnX.FirstOrDefault(place => place.X == mark.X).Name ?? Spot.Exact(mark.X);
        var (name, unit) = YLabel.Split(", ") is [var first, var second] ? ($"{first}: ", second) : ("", YLabel);
        var ideal = line.Ideal.Count > 1 ? line.Ideal.FirstOrDefault(other => other.X == mark.X) : null;
        return Spot.Lines(
            mark.Name,
            $"{XLabel}: {x}",
            name + Spot.Exact(mark.Y, unit, mark.Margin),
            mark.Range is var (low, high) && low < high
                ? $"Lowest {Spot.Exact(low)}, highest {Spot.Exact(high)}"
                : null,
            ideal is null ? null : $"Linear ideal: {Spot.Exact(ideal.Y)}"
        );
    }
}
