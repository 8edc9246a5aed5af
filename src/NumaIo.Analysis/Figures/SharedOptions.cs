using NumaIo.Model.Campaigns;

namespace NumaIo.Analysis.Figures;

/// <summary>Keeps the engine options that all of a folder's imported points have out of their descriptions.</summary>
internal static class SharedOptions
{
    public static List<PointSummary> Apply(List<PointSummary> points)
    {
        var shared = Traits.SharedBy(points.Select(point => point.Point.Workload.Known.Traits));
        return points.ConvertAll(summary =>
        {
            var workload = summary.Point.Workload with { Reported = summary.Point.Workload.Reported?.Sharing(shared) };
            return summary with { Point = summary.Point with { Workload = workload } };
        });
    }
}
