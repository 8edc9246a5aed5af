using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Points;

namespace NumaIo.Planning.Scheduling;

/// <summary>A folder's campaign may gain repeats and drive counts. It never loses any.</summary>
public static class Growth
{
    /// <summary>The folder's campaign, with the repeats and drive counts that <paramref name="asked"/> adds.</summary>
    public static Campaign Of(Manifest folder, Campaign asked)
    {
        var held = folder.Campaign;
        var counts = Counts(folder, held);
        var added = Counts(folder, asked).Except(counts).ToList();
        return held with
        {
            Repeats = Math.Max(held.Repeats, asked.Repeats),
            DriveCounts = added.Count == 0 ? held.DriveCounts : [.. counts.Concat(added).Order()],
        };
    }

    public static bool Adds(Manifest folder, Campaign asked) =>
        asked.Repeats > folder.Campaign.Repeats || Counts(folder, asked).Except(Counts(folder, folder.Campaign)).Any();

    /// <summary>For a campaign that adds nothing: what the folder has beyond it, in words. Null when they are alike.</summary>
    public static string? Kept(Manifest folder, Campaign asked)
    {
        var counts = Counts(folder, folder.Campaign);
        var isLess = asked.Repeats < folder.Campaign.Repeats || counts.Except(Counts(folder, asked)).Any();
        return isLess && !Adds(folder, asked)
            ? $"The folder keeps its {Display.Count(folder.Campaign.Repeats, "repeat")} and drive counts {string.Join(',', counts)}, as a folder only grows. For fewer, give --out a new folder."
            : null;
    }

    public static Manifest Apply(Manifest folder, Campaign asked)
    {
        // A reader of format 1 would pin the points that it finds anew, for the larger count.
        var repins =
            Counts(folder, asked).DefaultIfEmpty().Max() > Counts(folder, folder.Campaign).DefaultIfEmpty().Max();
        return folder with
        {
            Campaign = Of(folder, asked).WithTracingOf(asked),
            FormatVersion = Math.Max(folder.FormatVersion, repins ? 2 : 1),
        };
    }

    /// <summary>CPUs are dealt for the largest count, so a new count could move a point that has runs. Such a point stays where it was.</summary>
    public static Plan KeepPinning(Plan plan, IEnumerable<RunStep> runs)
    {
        var measured = runs.Where(run => run.Counts).Select(run => run.Point).ToLookup(point => point.Id);
        var moved = plan
            .Points.Where(point => measured[point.Id].FirstOrDefault() is { } was && !SameCpus(was, point))
            .ToDictionary(point => point.Id, point => PinnedAs(measured[point.Id].First(), point));
        if (moved.Count == 0)
        {
            return plan;
        }

        var counts = Display.Ranges(moved.Values.Select(point => point.Drives.Count));
        return plan with
        {
            Points = [.. plan.Points.Select(point => moved.GetValueOrDefault(point.Id, point))],
            Warnings =
            [
                .. plan.Warnings,
                $"Drive counts {counts} keep the CPUs that they were first measured on, and the added counts give those drives others. For one pinning throughout, start a new folder.",
            ],
        };
    }

    private static bool SameCpus(Point one, Point other) =>
        one.Drives.Zip(other.Drives).All(pair => pair.First.Cpus.SequenceEqual(pair.Second.Cpus));

    // A target's path may be another in this boot.
    private static Point PinnedAs(Point was, Point now) =>
        now with
        {
            Drives = [.. was.Drives.Zip(now.Drives, (before, drive) => before with { Target = drive.Target })],
        };

    private static IReadOnlyList<int> Counts(Manifest folder, Campaign campaign) =>
        campaign.DriveCounts.Count > 0
            ? campaign.DriveCounts
            : Planner.DefaultCounts(campaign, folder.DriveOrder.Count);
}
