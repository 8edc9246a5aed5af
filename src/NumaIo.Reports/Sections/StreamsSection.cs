using NumaIo.Reports.Html;
using NumaIo.Reports.Points;

namespace NumaIo.Reports.Sections;

/// <summary>Each stream's own figures. The values that a workload sweeps share a table, so that their effect can be read down a column.</summary>
internal static class StreamsSection
{
    public static Section? Of(PointLayout layout)
    {
        var settings = layout.Workloads.ToDictionary();
        var workloads = layout
            .Points.Where(point => point is { Streams.Count: > 0, Iops: not null })
            .GroupBy(point => point.Point.Workload.Name)
            .Select(points => new
            {
                Name = points.Key,
                Settings = settings[points.Key],
                Table = Table.Of(
                    from point in points
                    from stream in point.Streams
                    select new StreamRow(point, stream, Drive: null),
                    [.. layout.Columns<StreamRow>(row => row.Whole.Point), .. StreamRow.Columns]
                ),
            })
            .ToList();
        return workloads.Count == 0 ? null : Section.Of("streams", "Streams", new { Workloads = workloads });
    }
}
