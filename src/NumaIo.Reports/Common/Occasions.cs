using NumaIo.Model.Results;

namespace NumaIo.Reports.Common;

/// <summary>Whether runs that the report sets side by side were made at different times.</summary>
internal static class Occasions
{
    /// <summary>Such as "2 days and 3 boots". Null for one of each, and for imported runs, whose times NumaIo did not see.</summary>
    public static string? Of(CampaignRecord record)
    {
        // A soak is one run, however many days it takes.
        var runs = record
            .Runs.Concat(record.RunsFor(RunPurpose.Search))
            .Where(run => run is { Counts: true, Imported: null })
            .Where(run => run.Part is null or { Number: 1 })
            .ToList();
        var days = runs.Where(run => run.StartedAt != default)
            .DistinctBy(run => run.StartedAt.UtcDateTime.Date)
            .Count();

        // Each NUMA profile needs a boot of its own, which is no news.
        var boots = runs.Select(run => (run.Point.NumaProfile, Id: record.BootOf(run)?.Machine.Host.BootId))
            .Where(boot => boot.Id is not null)
            .Distinct()
            .ToList();
        var restarted = boots.Count > boots.DistinctBy(boot => boot.NumaProfile).Count();
        return (days > 1, restarted) switch
        {
            (true, true) => $"{days} days and {boots.Count} boots",
            (true, false) => $"{days} days",
            (false, true) => $"{boots.Count} boots",
            _ => null,
        };
    }
}
