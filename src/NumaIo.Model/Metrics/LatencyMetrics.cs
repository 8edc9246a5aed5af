using NumaIo.Model.Text;

namespace NumaIo.Model.Metrics;

/// <summary>The rows of <see cref="MetricTable"/> for the mean, each percentile and the maximum of one direction.</summary>
internal static class LatencyMetrics
{
    public static IEnumerable<Metric> Of(IoDirection direction) =>
        [
            Row(direction, "mean", "mean", gate: "latency", percentile: 0),
            .. Tail.Percentiles.Select(rank =>
                Row(direction, Tail.Name(rank), Tail.Label(rank), Tail.Name(rank), rank)
            ),
            Row(direction, "max", "max", gate: "max", percentile: 100),
        ];

    private static Metric Row(IoDirection direction, string name, string label, string gate, double percentile)
    {
        var both = direction == IoDirection.All;
        string Prefixed(string word) => both ? word : direction.Word() + char.ToUpperInvariant(word[0]) + word[1..];

        var key = Prefixed(name) + "Latency";
        var heading = both ? label : $"{direction.Word()} {label}";
        var merge = percentile > 0 ? Merge.Percentile : Merge.MeanPerIo;
        var row = new Metric(key + "Ms", key, heading + " latency", MetricUnit.Milliseconds, merge)
        {
            Percentile = percentile,
            Direction = direction,
            IsDetail = true,
            ChangeHeading = heading,
            Gate = Prefixed(gate),
            InSpec = true,
            InRequire = true,
        };
        return row with { Read = measured => row.In(measured.LatencyMs) };
    }
}
