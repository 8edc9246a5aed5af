using NumaIo.Model.Text;
using ScottPlot;
using ScottPlot.TickGenerators;

namespace NumaIo.Reports.Charts;

/// <param name="Y">NaN breaks the line.</param>
/// <param name="Margin">Half the 95% interval.</param>
internal sealed record Mark(double X, double Y, double? Margin = null)
{
    /// <summary>The lowest and highest of the values that it stands for, drawn as a band.</summary>
    public (double Low, double High)? Range { get; init; }
}

/// <param name="Style">Picks the colour and the marker's shape.</param>
internal sealed record Line(string Label, int Style, IReadOnlyList<Mark> Marks)
{
    /// <summary>The linear ideal, drawn dashed.</summary>
    public IReadOnlyList<Mark> Ideal { get; init; } = [];
}

/// <summary>Lines on two axes that start at zero, unless one is logarithmic.</summary>
internal sealed record LineChart(string Title, string XLabel, string YLabel, IReadOnlyList<Line> Lines)
{
    private const int PlotHeight = 345;
    private const int MostMarkers = 12;

    private static readonly MarkerShape[] Shapes =
    [
        MarkerShape.FilledCircle, MarkerShape.FilledSquare, MarkerShape.FilledTriangleUp, MarkerShape.FilledDiamond,
        MarkerShape.FilledTriangleDown, MarkerShape.OpenCircle, MarkerShape.OpenSquare, MarkerShape.OpenDiamond, MarkerShape.OpenTriangleUp,
    ];

    /// <summary>True when X is a count, which gets a tick at each value measured.</summary>
    public bool CountsOnX { get; init; }

    /// <summary>True for a time series, where a marker on every value would hide the line.</summary>
    public bool Dense { get; init; }

    /// <summary>True for values that span powers of ten. Marks hold the values themselves.</summary>
    public bool LogY { get; init; }

    /// <summary>Ticks that name their places, where numbers would not.</summary>
    public IReadOnlyList<(double X, string Name)> NamesOnX { get; init; } = [];

    public int Width { get; init; } = Chart.HalfWidth;

    public IReadOnlyList<Flag> Flags { get; init; } = [];

    /// <summary>Null when there is nothing to draw.</summary>
    public Chart? ToChart(string subject, string caption)
    {
        var shown = this with { Lines = [.. Lines.Where(line => line.Marks.Any(mark => double.IsFinite(mark.Y)))] };
        if (shown.Lines.Count == 0)
        {
            return null;
        }

        var legend = new ChartLegend(shown.Lines);
        shown = LogY ? shown with { Lines = [.. shown.Lines.Select(LogScale.Of)] } : shown;
        return new(Title, subject, Width, PlotHeight + legend.Height, sketch => shown.Draw(sketch, legend)) { Caption = caption };
    }

    public static MarkerStyle Marker(int style)
    {
        var shape = Shapes[style % Shapes.Length];
        var size = shape is MarkerShape.FilledCircle or MarkerShape.FilledSquare ? 8 : 10;
        return new(shape, size, Colour(style)) { LineWidth = 1.5f };
    }

    public static Color Colour(int style) => Color.FromHex(Palette.Series[style % Palette.Series.Count]);

    private void Draw(Sketch sketch, ChartLegend legend)
    {
        using var plot = new Plot();
        plot.RenderManager.ClearCanvasBeforeEachRender = false;
        foreach (var line in Lines.Where(line => line.Ideal.Count > 1))
        {
            var ideal = plot.Add.ScatterLine(Coordinates(line.Ideal), Lines.Count == 1 ? Color.FromHex(Palette.Muted) : Colour(line.Style).WithAlpha(0.6));
            ideal.LinePattern = LinePattern.Dashed;
            ideal.LineWidth = 1.3f;
        }

        foreach (var line in Lines)
        {
            Envelope.AddBand(plot, line);
        }

        foreach (var line in Lines)
        {
            Add(plot, line);
        }

        SetAxes(plot);
        plot.Layout.Fixed(new PixelPadding(left: ChartLegend.Left, right: 22, bottom: 50, top: Chart.Heading + (Flags.Count > 0 ? 24 : 4)));
        plot.Render(sketch.Canvas, Width, PlotHeight);
        Flag.Draw(Flags, plot, sketch);
        legend.Draw(sketch, PlotHeight);
    }

    private void Add(Plot plot, Line line)
    {
        plot.Add.ScatterLine(Coordinates(line.Marks), Colour(line.Style)).LineWidth = Dense ? 1.4f : 2;
        var every = Dense ? (line.Marks.Count / MostMarkers) + 1 : 1;
        plot.Add.ScatterPoints(Coordinates(line.Marks.Where((mark, position) => position % every == line.Style % every && double.IsFinite(mark.Y)))).MarkerStyle = Marker(line.Style);

        var known = line.Marks.Where(mark => mark.Margin > 0).ToList();
        if (known.Count > 0)
        {
            // With two repeats an interval can reach below zero, where the axis ends.
            plot.Add.Plottable(new ScottPlot.Plottables.ErrorBar(
                xs: [.. known.Select(mark => mark.X)],
                ys: [.. known.Select(mark => mark.Y)],
                xErrorsPositive: null,
                xErrorsNegative: null,
                yErrorsPositive: [.. known.Select(mark => mark.Margin!.Value)],
                yErrorsNegative: [.. known.Select(mark => Math.Min(mark.Y, mark.Margin!.Value))])
            {
                Color = Colour(line.Style),
            });
        }
    }

    private void SetAxes(Plot plot)
    {
        var marks = Lines.SelectMany(line => line.Marks.Concat(line.Ideal)).ToList();
        var right = Headroom(marks.Max(mark => mark.X));
        plot.Axes.SetLimits(0, right, 0, Headroom(marks.Max(mark => mark.Range?.High ?? mark.Y + (mark.Margin ?? 0))));
        plot.Axes.Left.TickGenerator = RoundTicks(plot.Axes.Left.Max);
        plot.Axes.Bottom.TickGenerator = CountsOnX ? CountTicks(marks, right) : RoundTicks(right);
        if (NamesOnX.Count > 0)
        {
            plot.Axes.Bottom.TickGenerator = new NumericManual([.. NamesOnX.Select(place => Tick.Major(place.X, place.Name))]);
        }

        if (LogY)
        {
            LogScale.Apply(plot.Axes.Left, [.. marks.Select(mark => mark.Y).Where(double.IsFinite)], value => TickText(value, most: 0));
        }

        plot.Axes.Color(Color.FromHex(Palette.Muted));
        plot.Axes.Top.FrameLineStyle.Width = plot.Axes.Right.FrameLineStyle.Width = 0;
        plot.Axes.Left.Label.OffsetX = -12;
        plot.Grid.MajorLineColor = Color.FromHex(Palette.Grid);
        foreach (var (axis, text) in new (IAxis, string)[] { (plot.Axes.Bottom, XLabel), (plot.Axes.Left, YLabel) })
        {
            axis.Label.Text = text;
            axis.Label.Bold = false;
            axis.Label.FontSize = axis.TickLabelStyle.FontSize = 12;
        }
    }

    private static double Headroom(double most) => most > 0 ? most * 1.07 : 1;

    private static NumericManual RoundTicks(double most)
    {
        var power = Math.Pow(10, Math.Floor(Math.Log10(most / 7)));
        var step = power * (most / 7 / power) switch { <= 1 => 1, <= 2 => 2, <= 5 => 5, _ => 10 };
        return Ticks([.. Enumerable.Range(0, (int)(most / step) + 1).Select(n => n * step)]);
    }

    private static NumericManual CountTicks(List<Mark> marks, double right)
    {
        List<double> kept = [];
        foreach (var count in marks.Select(mark => mark.X).Distinct().OrderDescending())
        {
            if (kept.Count == 0 || kept[^1] - count > right / 27)
            {
                kept.Add(count);
            }
        }

        return Ticks(kept);
    }

    private static NumericManual Ticks(List<double> values) => new([.. values.Select(value => Tick.Major(value, TickText(value, values.Max())))]);

    // One axis keeps to one style: 5K beside 10K, not 5,000.
    private static string TickText(double value, double most) => value switch
    {
        > 0 and < 0.01 => FormattableString.Invariant($"{value:0.######}"),
        >= 1000 and < 10_000 when most >= 10_000 => Display.Brief(value / 1000) + "K",
        _ => Display.Brief(value),
    };

    private static Coordinates[] Coordinates(IEnumerable<Mark> marks) => [.. marks.Select(mark => new Coordinates(mark.X, mark.Y))];
}
