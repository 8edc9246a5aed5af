using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>Says why latencies that the engine printed are left out.</summary>
internal static class LatencyUnknownRule
{
    public const string Id = "latency-unknown";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var affected = analysis.Points.Where(point => Reason(point) is not null).ToList();
        if (affected.Count > 0)
        {
            yield return new Finding(
                Id,
                Severity.Warning,
                $"Mean and percentile latencies are left out of runs of {Display.Names(affected.Select(point => point.Point.Workload.Name).Distinct())}. Their IOPS are sound.",
                Reason(affected[0])!,
                "Measure again with a shorter duration and more repeats."
            ).About(affected);
        }
    }

    private static string? Reason(PointSummary point) =>
        point
            .Runs.SelectMany(run => run.Drives.Select(drive => drive.Measurement).Append(run.Imported?.Total))
            .Select(measured => measured?.LatencyUnknown)
            .FirstOrDefault(reason => reason is not null);
}
