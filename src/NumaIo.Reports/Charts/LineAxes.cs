using NumaIo.Model.Text;
using ScottPlot;
using ScottPlot.TickGenerators;

namespace NumaIo.Reports.Charts;

/// <summary>The limits, ticks and labels of a line chart, with as many ticks as its width has room for.</summary>
internal static class LineAxes
{
    private const int Right = 22;
    private const int MostTicks = 7;
    private const double LetterWidth = 6.7;

    // Two repeats can give an interval of many times the mean. It runs off the chart, so as not to flatten the lines.
    private const double MostWhisker = 1.5;

    /// <summary>The left edge of the plot area.</summary>
    public static int Left(int width) => width < Chart.HalfWidth ? 66 : 84;

    public static void Set(Plot plot, LineChart chart, int width)
    {
        var marks = chart.Lines.SelectMany(line => line.Marks.Concat(line.Ideal)).ToList();
        var right = Headroom(marks.Max(mark => mark.X));
        var highest = marks.Max(mark => mark.Range?.High ?? mark.Y);
        var whisker = Math.Min(marks.Max(mark => mark.Y + (mark.Margin ?? 0)), MostWhisker * highest);
        var top = Math.Max(highest, whisker);
        plot.Axes.SetLimits(0, right, 0, Headroom(Math.Max(top, chart.LeastTop)));
        plot.Axes.Left.TickGenerator = Ticks(Named(Round(plot.Axes.Left.Max, MostTicks)));

        var pixels = width - Left(width) - Right;
        var places = chart switch
        {
            { NamesOnX.Count: > 0 } => chart.NamesOnX,
            { CountsOnX: true } => Named([.. marks.Select(mark => mark.X).Distinct()]),
            _ => Named(Round(right, Math.Min(MostTicks, pixels / 45))),
        };
        plot.Axes.Bottom.TickGenerator = Ticks(Apart(places, pixels / right));
        if (chart.LogY)
        {
            var logarithms = marks.Select(mark => chart.Place(mark).Y).Where(double.IsFinite);
            LogScale.Apply(plot.Axes.Left, [.. logarithms], value => TickText(value, most: 0));
        }

        plot.Axes.Color(Color.FromHex(Palette.Muted));
        plot.Axes.Top.FrameLineStyle.Width = plot.Axes.Right.FrameLineStyle.Width = 0;
        plot.Axes.Left.Label.OffsetX = width < Chart.HalfWidth ? -2 : -12;
        plot.Grid.MajorLineColor = Color.FromHex(Palette.Grid);
        Label(plot.Axes.Bottom, chart.XLabel);
        Label(plot.Axes.Left, chart.YLabel + (chart.LogY ? " (log scale)" : ""));
        plot.Layout.Fixed(
            new PixelPadding(Left(width), Right, bottom: 50, top: Chart.Heading + (chart.Flags.Count > 0 ? 24 : 4))
        );
    }

    private static void Label(IAxis axis, string text)
    {
        axis.Label.Text = text;
        axis.Label.Bold = false;
        axis.Label.FontSize = axis.TickLabelStyle.FontSize = 12;
    }

    private static double Headroom(double most) => most > 0 ? most * 1.07 : 1;

    private static List<double> Round(double most, int steps)
    {
        var power = Math.Pow(10, Math.Floor(Math.Log10(most / steps)));
        var factor = (most / steps / power) switch
        {
            <= 1 => 1,
            <= 2 => 2,
            <= 5 => 5,
            _ => 10,
        };
        return [.. Enumerable.Range(0, (int)(most / (power * factor)) + 1).Select(n => n * power * factor)];
    }

    // From the right, those whose names do not touch.
    private static List<(double X, string Name)> Apart(
        IEnumerable<(double X, string Name)> places,
        double pixelsPerUnit
    )
    {
        List<(double X, string Name)> kept = [];
        foreach (var place in places.OrderByDescending(place => place.X))
        {
            if (
                kept is not [.., var last]
                || (last.X - place.X) * pixelsPerUnit > (LetterWidth * (last.Name.Length + place.Name.Length) / 2) + 3
            )
            {
                kept.Add(place);
            }
        }

        return kept;
    }

    private static List<(double X, string Name)> Named(List<double> values) =>
        values.ConvertAll(value => (value, TickText(value, values.Max())));

    private static NumericManual Ticks(IEnumerable<(double X, string Name)> places) =>
        new([.. places.Select(place => Tick.Major(place.X, place.Name))]);

    // One axis keeps to one style: 5K beside 10K, not 5,000.
    private static string TickText(double value, double most) =>
        value switch
        {
            > 0 and < 0.01 => FormattableString.Invariant($"{value:0.######}"),
            >= 1000 and < 10_000 when most >= 10_000 => Display.Brief(value / 1000) + "K",
            _ => Display.Brief(value),
        };
}
