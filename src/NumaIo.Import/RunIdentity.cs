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

    private static bool Agree<T>(T? one, T? other) => one is null || other is null || one.Equals(other);

    private static string? Skeleton(string? text) =>
        text is { Length: > 0 } ? string.Concat(text.Where(char.IsAsciiLetterOrDigit)) : null;
}
