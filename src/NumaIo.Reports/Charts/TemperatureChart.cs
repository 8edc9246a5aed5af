using NumaIo.Analysis.Figures;
using NumaIo.Model.Health;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>The drives' temperatures through a soak, on the same axis as its IOPS.</summary>
internal static class TemperatureChart
{
    /// <summary>Null when no drive told its temperature.</summary>
    /// <param name="periodSeconds">The time between two readings.</param>
    public static Chart? Of(PointSummary point, RunStep soak, int periodSeconds)
    {
        var stalls = StallEvent
            .Of(point)
            .Where(stall => ReferenceEquals(stall.Run, soak))
            .OrderByDescending(stall => stall.Stall.Seconds)
            .ToList();
        var all = Enumerable.Range(0, point.DriveCount).ToList();
        IEnumerable<TimedHealth> Readings(int position) =>
            (soak.Drives[position].HealthDuring ?? []).Where(reading => reading.Log.TemperatureCelsius is not null);
        var hottest = all.MaxBy(position => Readings(position).Max(reading => reading.Log.TemperatureCelsius));
        var named = OverTimeChart.Named(point, stalls).Union([hottest]).ToList();
        var rest = all.Except(named).ToList();

        var unit = Envelope.UnitFor(soak.Soak!.Length);
        var width = Math.Max(periodSeconds, soak.Soak.Length / Envelope.MostMarks);
        Line LineOf(string label, int style, List<int> positions) =>
            new(label, style, [.. Marks(positions.SelectMany(Readings), width, unit.Seconds)]);
        List<Line> lines =
        [
            LineOf($"the other {Display.Count(rest.Count, "drive")}", OverTimeChart.Grey, rest),
            .. named.Select(
                (position, style) => LineOf(Labels.Short(point.Drives[position].Target), style, [position])
            ),
        ];
        var chart = new LineChart("Temperature over time", $"{unit.Name} into the soak", "°C", lines)
        {
            Dense = true,
            Point = point.Point,
            Width = Chart.FullWidth,
            Flags = OverTimeChart.Flags(stalls, unit.Seconds),
        };
        return chart.ToChart(
            Labels.Join(Labels.Of(point.Point), point.Runs.Count > 1 ? $"repeat {soak.Repeat}" : null),
            $"Read every {Display.Time(periodSeconds)}. A line is a mean, and its band reaches from the lowest reading to the highest. The hottest drive has a line of its own."
        );
    }

    private static IEnumerable<Mark> Marks(IEnumerable<TimedHealth> readings, int width, int unitSeconds)
    {
        int? last = null;
        foreach (var stretch in readings.GroupBy(reading => reading.Second / width).OrderBy(stretch => stretch.Key))
        {
            var at = stretch.Average(reading => reading.Second) / unitSeconds;

            // One empty stretch may be only the start of the next part.
            if (stretch.Key - last > 2)
            {
                yield return new(at, double.NaN);
            }

            var celsius = stretch.Select(reading => reading.Log.TemperatureCelsius!.Value).ToList();
            yield return new(at, celsius.Average()) { Range = (celsius.Min(), celsius.Max()) };
            last = stretch.Key;
        }
    }
}
