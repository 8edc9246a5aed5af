using NumaIo.Model.Campaigns;

namespace NumaIo.Model.Points;

public static class PointStreams
{
    /// <summary>The point as one of its streams has it. It keeps the point's id and its workload's name.</summary>
    public static Point OfStream(this Point point, int index) =>
        point with
        {
            Workload = point.Workload.Streams![index] with { Name = point.Workload.Name },
            Drives = point.Drives.OfStream(point.Workload.Streams, index),
        };

    /// <summary>Each drive's CPUs are dealt to its streams in order, one for each thread.</summary>
    public static IReadOnlyList<PlacedTarget> OfStream(
        this IEnumerable<PlacedTarget> drives,
        StreamList streams,
        int index
    ) =>
        [
            .. drives.Select(drive =>
                drive with
                {
                    Cpus = [.. drive.Cpus.Skip(streams.ThreadsBefore(index)).Take(streams[index].Threads)],
                }
            ),
        ];
}
