using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;

namespace NumaIo.Import;

internal static class RunIdentity
{
    /// <summary>A copy may have lost tables or letters, so runs are the same when their IOPS are, and nothing that both tell differs.</summary>
    public static bool IsSameRun(this ImportSource one, ImportSource other) =>
        one.Engine == other.Engine
        && one.Iops == other.Iops
        && Agree(one.MeanLatencyMs, other.MeanLatencyMs)
        && Agree(one.ReportedAt, other.ReportedAt)
        && Agree(one.Cpu?.Kernel, other.Cpu?.Kernel)
        && Agree(one.Cpu?.User, other.Cpu?.User)
        && Agree(one.Workload.BlockSize, other.Workload.BlockSize)
        && Agree(one.Workload.WritePercent, other.Workload.WritePercent)
        && Agree(one.Workload.QueueDepth, other.Workload.QueueDepth)
        && Agree(Skeleton(one.Host), Skeleton(other.Host))
        && Agree(Skeleton(string.Concat(one.Targets)), Skeleton(string.Concat(other.Targets)));

    /// <summary>
    /// Release 1.0 found other targets and rates in some of fio's reports, and made one run of several workloads.
    /// It took each report whole, so the report's time and any one more sign are enough.
    /// </summary>
    public static bool IsEarlierReadingOf(this ImportSource known, ImportSource source) =>
        known is { Engine: EngineKind.Fio, DriveOptions: null, ReportedAt: not null }
        && source.Engine == known.Engine
        && known.ReportedAt == source.ReportedAt
        && (
            known.File == source.File
            || known.Iops == source.Iops
            || (
                known.Targets.Intersect(source.Targets).Any()
                && (
                    known.Workload.BlockSize is null
                    || known.Workload.WritePercent is null
                    || known.Workload.Threads != source.Workload.Threads
                )
            )
        );

    private static bool Agree<T>(T? one, T? other) => one is null || other is null || one.Equals(other);

    private static string? Skeleton(string? text) =>
        text is { Length: > 0 } ? string.Concat(text.Where(char.IsAsciiLetterOrDigit)) : null;
}
