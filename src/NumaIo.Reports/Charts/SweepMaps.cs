using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Reports.Charts;

/// <summary>Heat maps of a family in which two or more things varied. Together they hold every point.</summary>
internal static class SweepMaps
{
    private const int MostRows = 16;

    /// <summary>One group, unless the rows would be too many. The focus's group is first.</summary>
    public static IEnumerable<(string Title, IEnumerable<Chart?> Charts)> Of(Family family)
    {
        if (family.Varied.Count < 2)
        {
            return [];
        }

        var columns = family.Along ?? family.Varied[0];
        var others = family.Others(columns).ToList();
        var apart = 0;
        while (apart < others.Count - 1 && Family.Split(family.Points, others.Skip(apart)).Count > MostRows)
        {
            apart++;
        }

        Measure[] measures = family.Varied.Contains(Axis.BlockSize)
            ? [Measure.Iops, Measure.Throughput, Measure.Latency(family.Points)]
            : [Measure.Iops, Measure.Latency(family.Points)];
        return Family
            .Split(family.Points, others.Take(apart))
            .OrderByDescending(part => part.Points.Any(point => ReferenceEquals(point, family.Focus)))
            .Select(part =>
                (
                    family.Subject(part.Points),
                    measures.Select(measure => Map(family, part.Points, columns, others[apart..], measure))
                )
            );
    }

    private static Chart? Map(
        Family family,
        IReadOnlyList<PointSummary> points,
        Axis columns,
        List<Axis> rowAxes,
        Measure measure
    )
    {
        var ticks = columns.Ticks(points);
        var rows = Family.Split(points, rowAxes);
        var most = family.Points.Max(point => measure.Of(point)?.Mean);
        HeatCell Cell(PointSummary point, int row)
        {
            var column = ticks.IndexOf(columns.Tick(point.Point));
            HeatCell cell = measure.Of(point) switch
            {
                { } value => new(
                    row,
                    column,
                    Display.Brief(value.Mean),
                    Spot.Exact(value.Mean, measure.Unit, value.Margin),
                    most > 0 ? value.Mean / most : 0
                ),
                _ when point.Runs.Count == 0 => new(row, column, "failed", "No run counts.", Shade: null),
                _ => new(row, column, Display.Missing, "Not measured.", Shade: null),
            };
            return cell with { Point = point.Point };
        }

        return new HeatMap(
            measure == Measure.Iops ? "IOPS of each point" : $"{measure.Title} of each point, {measure.Unit}",
            columns.Heading(points[0]),
            ticks,
            rows.ConvertAll(row => row.Label),
            [.. rows.SelectMany((row, number) => row.Points.Select(point => Cell(point, number)))]
        )
        {
            Topic = measure.Topic,
        }.ToChart(
            family.Subject(points),
            Display.Sentences(
                $"A stronger shade is higher, from 0 to {Display.Brief(most)}.",
                measure == Measure.P99 ? measure.Caption(points) : null
            )
        );
    }
}
