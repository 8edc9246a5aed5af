using System.Text.Json.Nodes;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Cli.Output;

/// <summary>The streams of points, in JSON and on the console.</summary>
internal static class StreamOutput
{
    private static readonly double[] Ranks = [99, 99.9, 99.99];

    // What only the whole point has.
    private static readonly string[] OfWhole =
    [
        "id",
        "numaProfile",
        "workload",
        "placement",
        "kind",
        "fromNode",
        "driveCount",
        "efficiencyBasis",
        "machineKernelPercent",
        "machineUserPercent",
        "endings",
        "kernelTime",
        "streams",
        MetricTable.Scaling.Name,
        .. MetricTable.CpuCosts.Select(metric => metric.Name),
    ];

    /// <summary>Null for a workload without streams.</summary>
    public static IEnumerable<JsonObject>? Json(PointSummary point, Func<PointSummary, JsonObject> asPoint) =>
        point.Streams.Count == 0
            ? null
            : point.Streams.Select(stream =>
            {
                var json = PointJson.Merge(new { Name = stream.Stream }, asPoint(stream));
                Array.ForEach(OfWhole, name => json.Remove(name));
                return json;
            });

    public static IEnumerable<JsonObject>? Planned(Point point) =>
        point.Workload.Streams?.Select(
            (stream, index) =>
                PointJson.Merge(
                    new { stream.Name },
                    PointJson.Of(stream.Known),
                    new { Drives = point.OfStream(index).Drives.Select(drive => PointJson.Of(drive)) }
                )
        );

    /// <summary>Every point's streams, and each drive's at the point with the most.</summary>
    public static void Print(IEnumerable<PointSummary> line, Func<PointSummary, string> name)
    {
        var points = line.Where(point => point is { Streams.Count: > 0, Iops: not null }).ToList();
        if (points.MaxBy(point => point.DriveCount) is not { } fullest)
        {
            return;
        }

        var ofPoints =
            from point in points
            from stream in point.Streams
            select Row(name(point), stream, metric => stream[metric], stream.LatencyMs, stream.RateReached());
        var ofDrives =
            from position in Enumerable.Range(0, fullest.DriveCount > 1 ? fullest.DriveCount : 0)
            from stream in fullest.Streams
            let drive = stream.Drives[position]
            select Row(
                $"{drive.Target.Key} among {fullest.DriveCount}",
                stream,
                metric => drive[metric],
                drive.LatencyMs,
                stream.RateReached(drive)
            );
        Terminal.Line();
        Terminal.Table(
            [
                "Drives",
                "Stream",
                ">IOPS",
                ">MiB/s",
                ">Mean ms",
                .. Ranks.Select(rank => ">" + Tail.Label(rank)),
                ">Max",
                "Rate",
            ],
            ofPoints.Concat(ofDrives)
        );
    }

    private static string?[] Row(
        string drives,
        PointSummary stream,
        Func<Metric, Estimate?> figure,
        Latencies? latencies,
        bool? reached
    ) =>
        [
            drives,
            stream.Stream,
            Display.Number(figure(MetricTable.Iops)?.Mean),
            Display.Brief(figure(MetricTable.Throughput)?.Mean),
            Display.Brief(figure(MetricTable.MeanLatency)?.Mean),
            .. Ranks.Append(100).Select(rank => Display.Brief(latencies?.All?.At(rank))),
            ReachedRates.Word(reached),
        ];
}
