using System.Xml.Linq;
using ScottPlot;

namespace NumaIo.Reports.Charts;

/// <summary>Puts a chart's ideals, bands, lines and markers on its plot, each in a group that names its line.</summary>
internal sealed class LineLayers(LineChart chart, Plot plot, Sketch sketch)
{
    private const int MostMarkers = 12;

    public void Add()
    {
        var lines = chart.Lines.Select((line, number) => (line, number)).ToList();
        foreach (var (line, number) in lines.Where(item => item.line.Ideal.Count > 1))
        {
            var colour = lines.Count == 1 ? Color.FromHex(Palette.Muted) : LineLook.Colour(line.Style).WithAlpha(0.7);
            Join(number, line.Ideal, colour, 1.3f, LineLook.Ideal);
        }

        foreach (var (line, number) in lines.Where(item => item.line.Marks.Any(mark => mark.Range is not null)))
        {
            Start(number);
            Envelope.AddBand(plot, line);
        }

        foreach (var (line, number) in lines)
        {
            Join(
                number,
                line.Marks,
                LineLook.Colour(line.Style),
                chart.Dense ? 1.4f : 2,
                LineLook.Pattern(line.Style, chart.Dense)
            );
            Start(number);
            AddMarkers(line);
        }

        plot.Add.Plottable(new GroupStart(sketch, []));
    }

    private void Start(int line, params XAttribute[] more) =>
        plot.Add.Plottable(new GroupStart(sketch, [new("data-line", line), .. more]));

    // Skia would write each dash as a shape of its own, which doubles the size of a chart.
    private void Join(int line, IEnumerable<Mark> marks, Color colour, float width, LinePattern pattern)
    {
        var solid = pattern.Name == LinePattern.Solid.Name;
        Start(line, solid ? [] : [new("stroke-dasharray", string.Join(' ', pattern.Intervals))]);
        var joined = plot.Add.ScatterLine(Places(marks), colour);
        joined.LineWidth = width;
        joined.LinePattern = sketch.IsSvg ? LinePattern.Solid : pattern;
    }

    private void AddMarkers(Line line)
    {
        var every = chart.Dense ? (line.Marks.Count / MostMarkers) + 1 : 1;
        var marked = line.Marks.Where(
            (mark, position) => position % every == line.Style % every && double.IsFinite(chart.Place(mark).Y)
        );
        plot.Add.ScatterPoints(Places(marked)).MarkerStyle = LineLook.Marker(line.Style);

        var known = line.Marks.Where(mark => mark.Margin > 0).ToList();
        if (known.Count > 0)
        {
            // With two repeats an interval can reach below zero, where the axis ends.
            plot.Add.Plottable(
                new ScottPlot.Plottables.ErrorBar(
                    xs: [.. known.Select(mark => mark.X)],
                    ys: [.. known.Select(mark => mark.Y)],
                    xErrorsPositive: null,
                    xErrorsNegative: null,
                    yErrorsPositive: [.. known.Select(mark => mark.Margin!.Value)],
                    yErrorsNegative: [.. known.Select(mark => Math.Min(mark.Y, mark.Margin!.Value))]
                )
                {
                    Color = LineLook.Colour(line.Style),
                }
            );
        }
    }

    private Coordinates[] Places(IEnumerable<Mark> marks) => [.. marks.Select(chart.Place)];

    /// <summary>Starts a group at its turn among the things that ScottPlot draws.</summary>
    private sealed class GroupStart(Sketch sketch, XAttribute[] attributes) : IPlottable
    {
        public bool IsVisible { get; set; } = true;

        public IAxes Axes { get; set; } = new Axes();

        public IEnumerable<LegendItem> LegendItems => [];

        public AxisLimits GetAxisLimits() => AxisLimits.NoLimits;

        public void Render(RenderPack rp) => sketch.Group(attributes);
    }
}
