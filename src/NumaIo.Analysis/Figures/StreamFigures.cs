using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>Each stream's own figures. They are those of a point with the whole's id and workload name, and the stream's values.</summary>
public static class StreamFigures
{
    /// <summary>Each point, followed by its streams.</summary>
    public static IEnumerable<PointSummary> WithStreams(this IEnumerable<PointSummary> points) =>
        points.SelectMany(point => point.Streams.Prepend(point));

    /// <param name="summarise">Gives the figures of one point's runs.</param>
    internal static PointSummary Summarise(
        IReadOnlyList<RunStep> runs,
        Func<IReadOnlyList<RunStep>, PointSummary> summarise
    )
    {
        var whole = summarise(runs);
        var streams = whole.Point.Workload.Streams?.Select(
            (stream, index) => Named(stream.Name, summarise([.. runs.Select(run => run.OfStream(index))]))
        );
        return whole with { Streams = [.. streams ?? []] };
    }

    // The machine's CPU time cannot be divided among streams.
    private static PointSummary Named(string name, PointSummary stream) =>
        stream with
        {
            Stream = name,
            Figures = stream.Figures.ToDictionary(
                figure => figure.Key,
                figure => MetricTable.CpuCosts.Contains(figure.Key) ? default : figure.Value
            ),
            MachineKernelPercent = null,
            MachineUserPercent = null,
        };
}
