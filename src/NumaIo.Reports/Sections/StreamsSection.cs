using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>Each stream's own figures. The values that a workload sweeps share a table, so that their effect can be read down a column.</summary>
internal static class StreamsSection
{
    public static Section? Of(CampaignAnalysis analysis)
    {
        var workloads = analysis
            .Points.Where(point => point is { Streams.Count: > 0, Iops: not null })
            .GroupBy(point => point.Point.Workload.Name)
            .Select(points => Describe([.. points]))
            .ToList();
        return workloads.Count == 0 ? null : Section.Of("streams", "Streams", new { Workloads = workloads });
    }

    private static object Describe(List<PointSummary> points)
    {
        var workloads = points.Select(point => point.Point.Workload).Distinct().ToList();
        var most = points.Max(point => point.DriveCount);
        var ofPoints = from point in points from stream in point.Streams select new Row(point, stream, Drive: null);
        var ofDrives =
            from point in points
            where point.DriveCount == most && most > 1
            from position in Enumerable.Range(0, most)
            from stream in point.Streams
            select new Row(point, stream, stream.Drives[position]);
        var swept = workloads[0]
            .PerStream()
            .Select((_, index) => index)
            .Where(index => workloads.DistinctBy(workload => workload.Streams![index]).Count() > 1)
            .ToList();
        return new
        {
            Title = workloads is [var only] ? Labels.Of(only) : workloads[0].Name,
            Fixed = workloads[0]
                .PerStream()
                .Where((_, index) => swept.Count > 0 && !swept.Contains(index))
                .Select(stream => Labels.Of(stream))
                .ToList(),
            Points = Figures([.. ofPoints], swept),
            Noun = Labels.Noun(points[0].Point),
            Drives = most > 1 ? Figures([.. ofDrives], swept) : null,
        };
    }

    private static Table Figures(List<Row> rows, List<int> swept) =>
        Table.Of(
            rows,
            [
                .. swept.Select(index =>
                    Column($"With {rows[0].Whole.Streams[index].Stream}", row =>
                        row.Whole.Streams[index].Point.Workload.Describe()
                    )
                ),
                ("Profile", row => row.Whole.Point.NumaProfile),
                ("Placement", row => Labels.Placement(row.Whole.Point)),
                (Labels.CountHeading(rows[0].Whole.Point), row =>
                    row.Drive is { } drive ? Labels.Short(drive.Target) : Cell.Number(row.Whole.DriveCount)
                ),
                ("Stream", row => row.Stream.Stream),
                ("IOPS", row => Cell.Number(row[MetricTable.Iops]?.Mean)),
                ("95% interval", row => Cell.Interval(row[MetricTable.Iops])),
                ("Rate", row => ReachedRates.Word(row.Stream.RateReached(row.Drive))),
                .. Table.Columns<Row>([MetricTable.Throughput, MetricTable.MeanLatency], (row, metric) => row[metric]),
                .. Tail.Percentiles.Select(rank =>
                    Column($"{Tail.Label(rank)} ms", row => Cell.Number(row.Latencies?.All?.At(rank), 3))
                ),
                ("Max ms", row => Cell.Number(row.Latencies?.All?.Max, 3)),
                ("Basis", row => row.Latencies?.Basis.Word().Replace('-', ' ')),
            ]
        );

    private static (string, Func<Row, Cell>) Column(string heading, Func<Row, Cell> cell) => (heading, cell);

    /// <param name="Drive">Null for all the point's drives.</param>
    private sealed record Row(PointSummary Whole, PointSummary Stream, DriveSummary? Drive)
    {
        public Estimate? this[Metric metric] => Drive is null ? Stream[metric] : Drive[metric];

        public Latencies? Latencies => Drive is null ? Stream.LatencyMs : Drive.LatencyMs;
    }
}
