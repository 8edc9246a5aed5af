using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Points;

/// <summary>One stream's figures at a point.</summary>
/// <param name="Drive">Null for all the point's drives.</param>
internal sealed record StreamRow(PointSummary Whole, PointSummary Stream, DriveSummary? Drive)
{
    public static IEnumerable<(string, Func<StreamRow, Cell>)> Columns =>
        [
            ("Stream", row => row.Stream.Stream),
            ("IOPS", row => Cell.Number(row[MetricTable.Iops]?.Mean)),
            ("95% interval", row => Cell.Interval(row[MetricTable.Iops])),
            ("Pace", row => PointTables.Pace(row.Stream, row.Drive)),
            .. Table.Columns<StreamRow>([MetricTable.Throughput, MetricTable.MeanLatency], (row, metric) =>
                row[metric]
            ),
            .. PointTables.Percentiles<StreamRow>(row => row.Latencies?.All),
            ("Basis", row => row.Latencies?.Basis.Word().Replace('-', ' ')),
        ];

    private Latencies? Latencies => Drive is null ? Stream.LatencyMs : Drive.LatencyMs;

    private Estimate? this[Metric metric] => Drive is null ? Stream[metric] : Drive[metric];
}
