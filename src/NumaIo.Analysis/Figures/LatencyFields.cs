using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Figures;

/// <summary>Latencies under the names that JSON and CSV give them. Scripts rely on these.</summary>
public static class LatencyFields
{
    private static readonly (string Name, Func<Tail, double?> Value)[] Figures =
    [
        ("mean", tail => tail.Mean),
        .. Tail.Percentiles.Select(rank => (Tail.Name(rank), (Func<Tail, double?>)(tail => tail.At(rank)))),
        ("max", tail => tail.Max),
    ];

    /// <summary>Without <c>meanLatencyMs</c> and <c>p99LatencyMs</c>, which every CSV has already.</summary>
    public static IEnumerable<(string Name, Func<T, object?> Value)> Columns<T>(Func<T, Latencies?> latencies) =>
        (
            from direction in new[] { IoDirection.All, IoDirection.Read, IoDirection.Write }
            from figure in Figures
            where direction != IoDirection.All || figure.Name is not ("mean" or "p99")
            select (
                Name: ColumnName(direction, figure.Name),
                Value: (Func<T, object?>)(row => latencies(row)?[direction] is { } tail ? figure.Value(tail) : null)
            )
        ).Append(("latencyBasis", row => latencies(row)?.Basis.Word()));

    /// <summary>The value of <c>latencyMs</c>.</summary>
    public static object? Json(Latencies? latencies) =>
        latencies is null
            ? null
            : Enum.GetValues<IoDirection>()
                .ToDictionary(
                    direction => direction.Word(),
                    direction =>
                        latencies[direction] is { } tail
                            ? Figures.ToDictionary(figure => figure.Name, figure => figure.Value(tail))
                            : null
                );

    private static string ColumnName(IoDirection direction, string figure) =>
        direction == IoDirection.All
            ? $"{figure}LatencyMs"
            : $"{direction.Word()}{char.ToUpperInvariant(figure[0])}{figure[1..]}LatencyMs";
}
