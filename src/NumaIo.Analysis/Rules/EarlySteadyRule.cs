using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>Random writes that were measured as steady before the drive had had its capacity written at random.</summary>
internal static class EarlySteadyRule
{
    public const string Id = "steady-too-early";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var record = analysis.Record;

        // Without all of its steps, a folder does not tell how much was written.
        if (record.Campaign.Precondition is not { } settings || record.Damaged.Count + record.Superseded.Count > 0)
        {
            yield break;
        }

        var early = record
            .Steps.OfType<FillStep>()
            .SelectMany(fill => fill.Drives)
            .Select(part => part.Key)
            .Distinct()
            .SelectMany(key => EarlyRuns(record, key))
            .ToList();
        if (early.Count == 0)
        {
            yield break;
        }

        var drives = early.Select(run => run.Key).Distinct().ToList();
        var least = early.MinBy(run => run.Percent);
        yield return new Finding(
            Id,
            Severity.Warning,
            $"Random writes on {Display.List(drives)} were measured as steady before the capacity had been written at random.",
            "A drive is level for a long time before its write cliff, so these figures may be far above what it sustains.",
            settings.RandomPasses < 1
                ? "Give \"precondition\" a \"randomPasses\" of 1 or more, and measure again in a new folder."
                : "Measure again in a new folder, where the capacity is written at random first."
        )
        {
            Detail =
                $"The first such run of {least.Key} came after {Display.Percent(least.Percent, 1)} of its capacity.",
            Points = [.. early.Select(run => run.Point).Distinct()],
            Drives = drives,
            Pairs = early.Select(run => (run.Point, run.Key)).ToHashSet(),
        };
    }

    private static IEnumerable<(string Key, string Point, double Percent)> EarlyRuns(CampaignRecord record, string key)
    {
        var writes = new DriveWrites(record.Campaign, key);
        foreach (var step in record.Steps)
        {
            if (
                step is RunStep { Counts: true, Purpose: RunPurpose.Campaign or RunPurpose.Search } run
                && Access.Of(run.Point.Workload).Scatters
                && run.Drives.Any(drive => drive.Key == key && drive.State == DriveState.Steady)
                && run.Point.Drives.Select(drive => drive.Target).FirstOrDefault(target => target.Key == key)
                    is { Kind: TargetKind.Raw, SizeBytes: { } capacity }
                && writes.RandomBytes < capacity
            )
            {
                yield return (key, run.Point.Id, 100.0 * writes.RandomBytes / capacity);
            }

            writes = writes.After(step);
        }
    }
}
