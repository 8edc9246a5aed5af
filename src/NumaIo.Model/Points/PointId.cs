using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Model.Points;

/// <summary>Builds every point's id, such as <c>nps4/randread-4k/random-4KiB-w0-t4-q128/local/x4</c>.</summary>
public static class PointId
{
    public const string NoProfile = "any";

    /// <param name="drive">What a point of one drive calls it.</param>
    public static Point WithId(this Point point, string drive) =>
        point with
        {
            Id =
                point.Series()
                + point.Kind switch
                {
                    PointKind.Solo => $"/solo/{drive}",
                    PointKind.EachNode => $"/node{point.FromNode}/{drive}",
                    _ => $"/x{point.Drives.Count}",
                },
        };

    /// <summary>What the ids of points that differ only in their drives start with.</summary>
    public static string Series(this Point point)
    {
        var values = point.Workload.Streams is { } streams
            ? string.Join('+', streams.Select(stream => $"{stream.Name}.{Values(stream)}"))
            : Values(point.Workload);
        return $"{point.NumaProfile ?? NoProfile}/{point.Workload.Name}/{values}/{point.Placement.Word()}";
    }

    /// <summary>Equal for the points of one search, which differ only in threads and depth.</summary>
    public static string SearchId(this Point point) =>
        (point with { Workload = point.Workload with { Threads = 0, QueueDepth = 0 } }).WithId("").Id;

    /// <summary>The id without its series. A file's number, as in <c>solo/file2</c>, is stored nowhere else.</summary>
    public static string NameInSeries(this Point point) => point.Id.Replace(point.Series() + "/", "");

    public static bool HasSameIdButForProfile(this Point point, Point other) =>
        (point with { NumaProfile = other.NumaProfile }).Series() == other.Series()
        && point.NameInSeries() == other.NameInSeries();

    private static string Values(Workload workload) =>
        string.Join('-', WorkloadKey.All.Select(key => key.Id(workload.Known)).OfType<string>());
}
