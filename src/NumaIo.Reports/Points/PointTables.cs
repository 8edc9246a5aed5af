using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Points;

/// <summary>The tables of one point. Each is null when the point has nothing for it.</summary>
internal static class PointTables
{
    public static Table Drives(PointSummary point) =>
        Table.Of(
            point.Drives,
            [
                (Noun(point), drive => drive.Target.Key),
                ("IOPS", drive => Cell.Number(drive.Iops?.Mean)),
                ("95% interval", drive => Cell.Interval(drive.Iops)),
                ("Of the mean", drive =>
                    Cell.Percent(
                        point is { DriveCount: > 1, IopsPerDrive: > 0 }
                            ? drive.Iops?.Mean / point.IopsPerDrive * 100
                            : null
                    )
                ),
                ("Pace", drive => Pace(point, drive)),
                .. Table.Columns<DriveSummary>(MetricTable.AfterIops, (drive, metric) => drive[metric]),
                ("Consistency", drive => Cell.Percent(drive.ConsistencyPercent, 1)),
                ("Longest stall, s", drive => Cell.Number(drive.LongestStallSeconds, 1)),
                ("Failed runs", drive => Cell.Number(drive.FailedRuns > 0 ? drive.FailedRuns : null)),
                ("Model", drive => drive.Target.Model),
            ]
        );

    public static Table? Streams(PointSummary point) =>
        point.Streams.Count == 0
            ? null
            : Table.Of(
                from position in Enumerable.Range(0, point.DriveCount)
                from stream in point.Streams
                select new StreamRow(point, stream, stream.Drives[position]),
                [(Noun(point), row => row.Drive!.Target.Key), .. StreamRow.Columns]
            );

    public static Table? Cpus(PointSummary point)
    {
        if (point.Point.Drives.All(drive => drive.Cpus.Count == 0 && drive.Target.Node is null))
        {
            return null;
        }

        var usage = point.Cpu.ToLookup(cpu => new CpuId(cpu.Group, cpu.Index));
        var nodes = (point.Machine?.Cpus ?? []).ToLookup(cpu => cpu.Id, cpu => cpu.Node);
        IEnumerable<double?> Each(PlacedTarget drive, Func<CpuUsage, double> share) =>
            drive.Cpus.Distinct().SelectMany(cpu => usage[cpu]).Select(cpu => (double?)share(cpu));
        return Table.Of(
            point.Point.Drives,
            (Noun(point), drive => drive.Target.Key),
            ("CPUs (group:index)", drive => CpuId.Describe(drive.Cpus)),
            ("Runs on node", drive => Nodes([.. drive.Cpus.SelectMany(cpu => nodes[cpu])])),
            ("Attached to node", drive => drive.Target.Node is { } node ? Cell.Number(node) : "unknown"),
            ("Locality", drive =>
                Cell.Ranked(
                    drive.Locality == Locality.Unknown ? null : (int)drive.Locality,
                    drive.Locality.Word().Replace('-', ' ')
                )
            ),
            ("Kernel", drive => Cell.Percent(Each(drive, cpu => cpu.Kernel).Average(), 1)),
            ("User", drive => Cell.Percent(Each(drive, cpu => cpu.User).Average(), 1)),
            ("Busiest CPU", drive => Cell.Percent(Each(drive, cpu => cpu.Kernel + cpu.User).Max(), 1))
        );
    }

    /// <summary>The whole point's tail, and then each drive's.</summary>
    public static Table? Tails(PointSummary point, bool eachDrive)
    {
        var drives = point.Drives.Where(_ => eachDrive && point.DriveCount > 1);
        var whole = point.DriveCount > 1 ? "all together" : point.Point.Drives[0].Target.Key;
        var rows = (
            from one in drives
                .Select(drive => (drive.Target.Key, drive.LatencyMs))
                .Prepend((Key: whole, point.LatencyMs))
            from direction in Directions(one.LatencyMs)
            select new TailRow(one.Key, direction, one.LatencyMs![direction]!, one.LatencyMs.Basis)
        ).ToList();
        return rows.Count == 0
            ? null
            : Table.Of(
                rows,
                [
                    (Noun(point), row => row.Name),
                    ("Direction", row => row.Direction.Word()),
                    ("I/Os", row => Cell.Number(row.Tail.Count)),
                    ("Mean ms", row => Cell.Number(row.Tail.Mean, 3)),
                    .. Percentiles<TailRow>(row => row.Tail),
                    ("Basis", row => row.Basis.Word().Replace('-', ' ')),
                ]
            );
    }

    public static IEnumerable<(string, Func<T, Cell>)> Percentiles<T>(Func<T, Tail?> tail) =>
        [
            .. Tail.Percentiles.Select(rank =>
                ($"{Tail.Label(rank)} ms", (Func<T, Cell>)(row => Cell.Number(tail(row)?.At(rank), 3)))
            ),
            ("Max ms", row => Cell.Number(tail(row)?.Max, 3)),
        ];

    public static Cell Pace(PointSummary point, DriveSummary? drive = null) =>
        point.RateReached(drive) is { } reached
            ? Cell.Ranked(reached ? 0 : 1, ReachedRates.Word(reached)!, bad: !reached)
            : Display.Missing;

    private static Cell Nodes(List<int> nodes) =>
        nodes.Count == 0 ? Display.Missing : Cell.Of(nodes.Min(), Display.Ranges(nodes));

    private static string Noun(PointSummary point) => Labels.CountHeading(point.Point).TrimEnd('s');

    // When all I/O went one way, the row for both would repeat that one.
    private static IEnumerable<IoDirection> Directions(Latencies? latencies) =>
        Enum.GetValues<IoDirection>()
            .Where(direction => latencies?[direction] is not null)
            .Where(direction =>
                direction != IoDirection.All || (latencies!.Read ?? latencies.Write)?.Count != latencies.All!.Count
            );

    private sealed record TailRow(string Name, IoDirection Direction, Tail Tail, PercentileBasis Basis);
}
