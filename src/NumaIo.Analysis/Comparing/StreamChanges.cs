using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Comparing;

/// <summary>Each stream is compared as a point of its own, since a total can hide a reader that halved beside a fast writer.</summary>
internal static class StreamChanges
{
    /// <summary>Their ids are the whole's, then # and the stream's name.</summary>
    public static IEnumerable<PointChange> Of(PointSummary before, PointSummary after, Limits limits) =>
        from pair in before.Streams.Zip(after.Streams)
        let change = PointChange.Of(Named(pair.First), Named(pair.Second), limits)
        select change with
        {
            Base = Under(before, change.Base),
            New = Under(after, change.New),
        };

    private static PointSummary Named(PointSummary stream) =>
        stream with
        {
            Point = stream.Point with { Id = $"{stream.Point.Id}#{stream.Stream}" },
        };

    // With the whole's workload, it is listed in the whole's table.
    private static PointSummary Under(PointSummary whole, PointSummary stream) =>
        stream with
        {
            Point = whole.Point with { Id = stream.Point.Id },
        };
}
