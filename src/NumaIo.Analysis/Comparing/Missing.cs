using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Comparing;

public enum MissingKind
{
    Point,
    Drive,
    Score,
}

/// <summary>Something that the base folder measured and the new one did not. It always fails the comparison.</summary>
public sealed record Missing(MissingKind Kind, string Id, string Reason)
{
    internal const string NotMeasured = "The new folder has no run of it.";
    internal const string AllFailed = "Every run of it failed in the new folder.";

    internal static IEnumerable<Missing> Points(PointMatching matching) =>
        matching
            .Pairs.Where(pair => pair.Base.Iops is not null && pair.New.Iops is null)
            .Select(pair => new Missing(MissingKind.Point, pair.Base.Point.Id, AllFailed))
            .Concat(
                matching
                    .OnlyBase.Where(point => point.Iops is not null)
                    .Select(point => new Missing(MissingKind.Point, point.Point.Id, NotMeasured))
            );

    internal static IEnumerable<Missing> Drives(CampaignAnalysis before, CampaignAnalysis after) =>
        Absent(before, after).Concat(Failing(before.Record, after.Record)).DistinctBy(missing => missing.Id);

    // Another server has other serials. On the same one, a serial that is gone is a drive that dropped out.
    private static IEnumerable<Missing> Absent(CampaignAnalysis before, CampaignAnalysis after)
    {
        var boots = after.Record.Boots;
        var sameHost =
            !after.Record.Manifest.Imported
            && after.Record.LastBoot?.Machine.Host.Name is { } host
            && before.Record.Boots.Any(boot => host.Equals(boot.Machine.Host.Name, StringComparison.OrdinalIgnoreCase));
        var present = boots
            .SelectMany(boot => boot.Machine.Drives)
            .Select(drive => drive.Serial)
            .Concat(Serials(after))
            .ToHashSet();
        return sameHost
            ? Serials(before)
                .Where(serial => !present.Contains(serial))
                .Select(serial => new Missing(MissingKind.Drive, serial, "The same host no longer shows this serial."))
            : [];
    }

    private static IEnumerable<Missing> Failing(CampaignRecord before, CampaignRecord after)
    {
        var known = Failures(before).Select(drive => drive.Key).ToHashSet();
        return Failures(after)
            .Where(drive => !known.Contains(drive.Key))
            .GroupBy(drive => drive.Key)
            .Select(drive => new Missing(
                MissingKind.Drive,
                drive.Key,
                $"It failed in {Display.Count(drive.Count(), "run")} of the new folder. {(drive.Count() == 1 ? "The error" : "The first error")}: {drive.First().Failure}"
            ));
    }

    private static IEnumerable<DriveResult> Failures(CampaignRecord record) =>
        record.FailedSteps.OfType<RunStep>().SelectMany(run => run.Drives).Where(drive => drive.Failure is not null);

    private static IEnumerable<string> Serials(CampaignAnalysis analysis) =>
        analysis
            .Points.Where(point => point.Iops is not null)
            .SelectMany(point => point.Drives)
            .Select(drive => drive.Target.Serial)
            .OfType<string>()
            .Distinct();
}
