using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>Imported runs that went through the OS's cache, as DiskSpd's and fio's do by default. NumaIo's own never do.</summary>
internal static class CachedIoRule
{
    public const string Id = "cached-io";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        if (analysis.Points.Where(point => point.Iops is not null && IsCached(point)).ToList() is [_, ..] cached)
        {
            yield return new Finding(
                Id,
                Severity.Warning,
                $"The system's cache was on for {Display.Names(cached.Select(point => point.Point.Workload.Name))}, so those figures may measure RAM and not the drives.",
                "DiskSpd and fio use the cache unless they are told not to.",
                "Measure again with DiskSpd's -Su, or fio's --direct=1."
            ).About(cached);
        }
    }

    public static bool IsCached(PointSummary point) => point.Runs.Any(run => run.IsCached());
}
