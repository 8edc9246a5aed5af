using NumaIo.Analysis.Figures;

namespace NumaIo.Reports.Charts;

/// <summary>Latency against the load that was reached, for workloads whose queue depth or rate is swept.</summary>
internal static class LatencyCurves
{
    public static IEnumerable<Chart?> OfDepth(Family family) =>
        Ends(family, Axis.Depth)
            .Select(through =>
                Curve(
                    family,
                    Axis.Depth,
                    through,
                    new("Latency against IOPS", "IOPS", "Mean latency, ms", []),
                    point => point.Iops?.Mean,
                    Measure.MeanLatency,
                    "One marker for each queue depth, rising along the line. Where it turns upward, more depth only adds waiting."
                )
            );

    public static IEnumerable<Chart?> OfRate(Family family)
    {
        foreach (var through in Ends(family, Axis.Rate))
        {
            var unit = family
                .Points.Select(point => point.Point.Workload.Known.Rate)
                .First(rate => rate is not null)!
                .Value.Asked()
                .Unit;
            foreach (var (name, measure) in new[] { ("Mean", Measure.MeanLatency), ("p99", Measure.P99) })
            {
                yield return Curve(
                    family,
                    Axis.Rate,
                    through,
                    new($"{name} latency against load", $"{unit} reached", $"{name} latency, ms", []),
                    point => point.Iops?.Mean * PerIo(unit, point),
                    measure,
                    "One marker for each rate, at the load that all the drives reached together. Where the line turns upward, they are near their limit."
                );
            }
        }
    }

    private static double PerIo(string unit, PointSummary point) =>
        unit switch
        {
            "MB/s" => point.Point.Workload.BlockSize / 1e6,
            "MiB/s" => point.Point.Workload.BlockSize / (double)(1 << 20),
            _ => 1,
        };

    // The focus, and a point with the fewest drives that is as like it as can be.
    private static IEnumerable<PointSummary> Ends(Family family, Axis axis)
    {
        var fewest = family.Points.MaxBy(point => (-point.DriveCount, family.Likeness(point)))!;
        return family.Varied.Contains(axis) ? new[] { family.Focus, fewest }.DistinctBy(point => point.DriveCount) : [];
    }

    private static Chart? Curve(
        Family family,
        Axis axis,
        PointSummary through,
        LineChart frame,
        Func<PointSummary, double?> load,
        Measure latency,
        string caption
    )
    {
        var lines = family.Lines(axis, through, held: Axis.Count);
        var chart = frame with
        {
            Title = $"{frame.Title}, {Axis.Count.Label(through)}",
            Lines =
            [
                .. lines.Select(
                    (line, style) => new Line(line.Label, style, SweepCharts.Marks(line, load, latency.Of, axis))
                ),
            ],
            Topic = Topic.Load,
        };
        return chart.ToChart(family.Subject(lines.SelectMany(line => line.Points), said: Axis.Count), caption);
    }
}
