using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>A family's figures against what varied: lines where that has an order, and bars where it has none.</summary>
internal static class SweepCharts
{
    private const int LargeBlock = 64 * 1024;
    private const int MostBars = 24;

    /// <summary>The headline's family gets every chart, and the others those that tell most.</summary>
    public static IEnumerable<Chart?> Of(Family family)
    {
        if (family.Along is not { } along)
        {
            return family.Points.Count <= MostBars ? Measures(family).Select(measure => Bars(family, measure)) : [];
        }

        var lines = family.Lines(along, family.Focus);
        var charts = Measures(family).Select(measure => Against(family, along, lines, measure));
        return family.HasLead && along == Axis.Count ? charts.Append(AgainstKernelTime(family, lines)) : charts;
    }

    /// <summary>Workloads of one point each, side by side.</summary>
    public static IEnumerable<Chart?> OfLonePoints(IReadOnlyList<PointSummary> all)
    {
        List<PointSummary> points = [.. all.Take(MostBars)];
        var counts = points.Select(Axis.Count.Label).Distinct().ToList();
        var which = all.Count > MostBars ? $"The first {MostBars} of {all.Count} workloads" : "Each workload";
        var subject = Labels.Join(which, counts is [var only] ? only : null);
        Measure[] measures = [Measure.Iops, Measure.Throughput, Measure.Latency(points)];
        return points.Count < 2 ? [] : measures.Select(measure => Bars(measure, Family.Apart(points), subject));
    }

    /// <summary>The focus and the points beside it on the other lines, second by second.</summary>
    public static Chart? OverTime(Family family)
    {
        var focus = family.Focus;
        var lines = family.Along is { } along
            ? family.Lines(along, focus)
            : [.. family.AllLines().Take(Palette.Series.Count)];
        var runs = (
            from line in lines.Select((series, style) => (series, style))
            let point = line.series.Points.FirstOrDefault(point =>
                family.Along?.Tick(point.Point) == family.Along?.Tick(focus.Point)
            )
            where point?.Runs.Count > 0
            select (line.series.Label, line.style, Point: point, Iops: point.Runs[0].IopsSeries())
        ).ToList();
        if (runs.Count == 0)
        {
            return null;
        }

        var unit = Envelope.UnitFor(runs.Max(run => run.Iops.Count));
        return new LineChart(
            "IOPS over time",
            $"{unit.Name} into the measured window",
            "IOPS",
            runs.ConvertAll(run => new Line(run.Label, run.style, Envelope.Of([run.Iops], unit.Seconds)))
        )
        {
            Dense = true,
            Point = focus.Point,
        }.ToChart(
            family.Subject(runs.Select(run => run.Point)),
            "The first counted run."
                + (
                    runs.Exists(run => run.Iops.Count > Envelope.MostMarks)
                        ? " A band reaches from the lowest second to the highest."
                        : ""
                )
        );
    }

    private static IEnumerable<Measure> Measures(Family family)
    {
        yield return Measure.Iops;
        if (family.HasLead && family.Along == Axis.Count)
        {
            yield return Measure.PerDrive(Labels.Noun(family.Focus.Point));
        }

        // At one small block size, throughput is the IOPS chart again.
        if (family.Varied.Contains(Axis.BlockSize) || family.Focus.Point.Workload.BlockSize >= LargeBlock)
        {
            yield return Measure.Throughput;
        }

        var latency = Measure.Latency(family.Points);
        if (family.HasLead && latency != Measure.MeanLatency)
        {
            yield return Measure.MeanLatency;
        }

        yield return latency;
        yield return Measure.KernelTime;
        yield return Measure.PinnedLoad;
    }

    private static Chart? Against(Family family, Axis along, List<Series> series, Measure measure)
    {
        var points = series.SelectMany(line => line.Points).ToList();
        var ticks = along.Ticks(points);
        double X(PointSummary point) =>
            along.IsLinear ? along.Rank!(point.Point) : ticks.IndexOf(along.Tick(point.Point)) + 0.5;
        var scales = along == Axis.Count && !points.Exists(point => point.SharesOneDevice);
        var lines = series
            .Select(
                (line, style) =>
                    new Line(line.Label, style, Marks(line, point => X(point), measure.Of))
                    {
                        Ideal = scales
                            ? Marks(line, point => X(point), point => Estimate.Of([measure.Ideal(point)]))
                            : [],
                    }
            )
            .ToList();
        return new LineChart(measure.Title, along.Heading(points[0]), measure.Unit, lines)
        {
            CountsOnX = true,
            NamesOnX = along.IsLinear ? [] : [.. ticks.Select((tick, position) => (position + 0.5, tick))],
            Topic = measure.Topic,
            LeastTop = measure.Full,
        }.ToChart(
            family.Subject(points),
            Display.Sentences(
                lines.Exists(line => line.Ideal.Count > 1) ? "Dotted is linear scaling." : null,
                measure.Caption(points)
            )
        );
    }

    private static Chart? AgainstKernelTime(Family family, List<Series> series) =>
        new LineChart(
            "IOPS against kernel CPU time",
            "Kernel time, as fully busy CPUs",
            "IOPS",
            [
                .. series.Select(
                    (line, style) =>
                        new Line(
                            line.Label,
                            style,
                            Marks(line, point => point.KernelCpus, point => point.Iops, Axis.Count)
                        )
                ),
            ]
        ).ToChart(
            family.Subject(series.SelectMany(line => line.Points)),
            $"One marker for each {Labels.Noun(family.Focus.Point)} count. A line that bends right spends more kernel time for each I/O gained."
        );

    /// <param name="named">The axis that the line follows, when it is not the chart's.</param>
    internal static List<Mark> Marks(
        Series line,
        Func<PointSummary, double?> x,
        Func<PointSummary, Estimate?> y,
        Axis? named = null
    ) =>
        [
            .. from point in line.Points
            let at = x(point)
            let value = y(point)
            where at is not null && value is not null
            select new Mark(at.Value, value.Mean, value.Margin) { Point = point.Point, Name = named?.Label(point) },
        ];

    private static Chart? Bars(Family family, Measure measure) =>
        Bars(measure, Family.Split(family.Points, family.Others(null)), family.Subject(family.Points));

    private static Chart? Bars(Measure measure, List<Series> named, string subject)
    {
        var bars =
            from series in named
            from point in series.Points
            let value = measure.Of(point)
            where value is not null
            select new Bar(series.Label, value, point.Point);
        return new BarChart(measure.Title, measure.Unit, [.. bars]) { Topic = measure.Topic }.ToChart(
            subject,
            measure.Caption([.. named.SelectMany(series => series.Points)])
        );
    }
}
