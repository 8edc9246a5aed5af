using System.Text.RegularExpressions;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;

namespace NumaIo.Analysis.Validation;

/// <summary>What makes a run easier than the one that a limit speaks of. A miss then still counts, but a pass does not.</summary>
internal static partial class EasyConditions
{
    public static string? Reason(Trial trial, PointSummary point, IReadOnlyList<Finding> findings)
    {
        var drives = point.Drives.Select(drive => drive.Target).Where(one => (trial.Drive ?? one.Key) == one.Key);
        var early = findings.Where(finding => finding.Id == EarlySteadyRule.Id);
        if (drives.Any(drive => early.Any(finding => finding.Concerns(point.Point.Id, drive.Key))))
        {
            return "It was measured before the drive's capacity had been written at random, so its write cliff may be yet to come.";
        }

        return
            trial.Goal.Rating is not null && NarrowingOption(trial, point.Point.Workload, drives.First()) is { } option
            ? $"The option {option} kept the I/O to part of the drive, and the rating does not say so."
            : null;
    }

    // A drive serves a small range, or a hot one, from its own memory.
    private static string? NarrowingOption(Trial trial, Workload workload, Target target)
    {
        var endIsUnstated = workload is { Span: null, Pattern: AccessPattern.Random } && target.Kind == TargetKind.Raw;
        return trial
            .ExtraArguments.Concat(workload.Known.Traits.Options)
            .FirstOrDefault(option => Skew().IsMatch(option) || (endIsUnstated && End().IsMatch(option)));
    }

    // Each for DiskSpd and for fio.
    [GeneratedRegex(@"\A(-rd|(--)?random_distribution=(?!random\z))")]
    private static partial Regex Skew();

    [GeneratedRegex(@"\A(-f[0-9]|size=(?!100%))")]
    private static partial Regex End();
}
