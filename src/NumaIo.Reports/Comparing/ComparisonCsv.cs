using NumaIo.Analysis.Comparing;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Comparing;

/// <summary>One row for each figure of each point, each score and whatever went missing, under the names of <c>compare --json</c>.</summary>
public static class ComparisonCsv
{
    private static readonly (string Name, Func<Row, object?> Value)[] Columns =
    [
        ("kind", row => row.Kind.Word()),
        ("id", row => row.Id),
        ("baseId", row => row.Point?.Base.Point.Id),
        ("numaProfile", row => row.Point?.New.Point.NumaProfile),
        ("workload", row => row.Point?.New.Point.Workload.Name),
        ("driveCount", row => row.Point?.New.DriveCount),
        ("figure", row => row.Figure),
        ("unit", row => row.Unit),
        ("base", row => row.Change?.Base),
        ("new", row => row.Change?.New),
        ("changePercent", row => row.Change?.Percent),
        ("lowPercent", row => row.Change?.LowPercent),
        ("highPercent", row => row.Change?.HighPercent),
        ("pValue", row => row.Change?.PValue),
        ("significant", row => row.Change?.Significant),
        ("gated", row => row.Change?.Gated ?? true),
        ("muchWorse", row => row.Change?.MuchWorse),
        ("outcome", row => row.Outcome),
        ("reason", row => row.Reason),
    ];

    public static void Write(Comparison comparison, TextWriter writer) => Csv.Write(writer, Rows(comparison), Columns);

    private static IEnumerable<Row> Rows(Comparison comparison) =>
        [
            .. comparison.Points.SelectMany(Rows),
            .. comparison.Scores.Select(score => new Row(MissingKind.Score, score.Id, score.Change.Outcome.Word())
            {
                Figure = score.Label,
                Unit = score.Unit,
                Change = score.Change,
            }),
            .. comparison.Missing.Select(missing => new Row(missing.Kind, missing.Id, "missing")
            {
                Reason = missing.Reason,
            }),
        ];

    private static IEnumerable<Row> Rows(PointChange point)
    {
        var row = new Row(MissingKind.Point, point.New.Point.Id, ChangeOutcome.Inconclusive.Word()) { Point = point };
        return
        [
            .. point.Changes.Select(change =>
                row with
                {
                    Figure = change.Metric.Name,
                    Unit = change.Metric.UnitSymbol,
                    Change = change,
                    Outcome = change.Outcome.Word(),
                }
            ),
            .. point.Unjudged.Select(gate => row with { Figure = gate.Metric.Name, Reason = gate.Reason }),
        ];
    }

    private sealed record Row(MissingKind Kind, string Id, string Outcome)
    {
        public PointChange? Point { get; init; }

        public string? Figure { get; init; }

        public string? Unit { get; init; }

        public Change? Change { get; init; }

        public string? Reason { get; init; }
    }
}
