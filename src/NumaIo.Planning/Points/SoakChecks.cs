using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Points;

/// <summary>What a soak cannot be combined with, and how large it may be.</summary>
internal static class SoakChecks
{
    private const int MostParts = 20_000;

    // A week of 80 drives. Every second is held in memory for the report.
    private const long MostDriveSeconds = 50_000_000;

    public static IEnumerable<string> Problems(Campaign campaign, IReadOnlyList<Point> points)
    {
        if (campaign.Soak is not { } soak)
        {
            yield break;
        }

        if (campaign.Tuning is not null)
        {
            yield return "A soak cannot be tuned. Remove \"soak\", and give a short \"duration\".";
        }

        if (campaign.Workloads.Any(workload => campaign.TimingOf(workload).EarlyStop is not null))
        {
            yield return "A soak does not stop early. Give \"duration\" as one time, such as \"72h\".";
        }

        // The drives that wait their turn would lose their steady state, and rounds to regain it would break into the soak.
        var written = points.Where(point => point.Workload.Writes);
        if (campaign.Precondition is not null && written.DistinctBy(DriveKeys).Count() > 1)
        {
            yield return "A preconditioned soak that writes must load all its drives at once. Give one drive count, and neither \"solo\" nor each-node.";
        }

        var parts = campaign.Repeats * points.Sum(point => (long)soak.PartsIn(campaign.WholeSecondsOf(point.Workload)));
        if (parts > MostParts)
        {
            yield return $"The soak would have {Display.Number(parts)} parts, and the limit is {Display.Number(MostParts)}. Lengthen \"soak\": {{ \"part\" }}, or shorten the soak.";
        }

        var seconds =
            campaign.Repeats * points.Sum(point => (long)point.Drives.Count * campaign.WholeSecondsOf(point.Workload));
        if (seconds > MostDriveSeconds)
        {
            yield return $"The soak's drives would be measured for {Display.Number(seconds / 3600)} hours in all, and one folder holds {Display.Number(MostDriveSeconds / 3600)}. Split it over several folders.";
        }
    }

    private static string DriveKeys(Point point) => string.Join('\n', point.Drives.Select(drive => drive.Target.Key));
}
