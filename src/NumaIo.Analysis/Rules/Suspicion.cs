using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Rules;

/// <summary>The most specific first, which is the order in which they are credited with lost IOPS.</summary>
public enum LimitKind
{
    DegradedLink,
    FullLink,
    OtherPrograms,
    SlowDrive,
    Interrupts,

    /// <summary>Something that some drives share, and others do not.</summary>
    SharedPart,
    RemotePlacement,
    KernelCost,
    Cpu,

    /// <summary>Something that holds back every drive.</summary>
    SharedByAll,
    Drives,
}

/// <summary>The limit that a rule suspects at one point, with its figures there.</summary>
/// <param name="Drives">The keys of the drives that it holds back at that point.</param>
/// <param name="Reference">What <paramref name="Value"/> is held against, in the same unit.</param>
public sealed record Suspicion(
    LimitKind Limit,
    PointSummary Point,
    IReadOnlyList<string> Drives,
    double? Value,
    double? Reference
)
{
    /// <summary>How many times faster those drives could be without it, at most. 1 for a fault that costs nothing.</summary>
    public double MostGain { get; init; } = double.PositiveInfinity;

    /// <summary>Whether something was seen to be full, which limits the drives even if they were never seen faster.</summary>
    public bool IsCeiling =>
        Limit
            is LimitKind.DegradedLink
                or LimitKind.FullLink
                or LimitKind.OtherPrograms
                or LimitKind.Cpu
                or LimitKind.Drives;

    /// <summary>At the point of the first drive.</summary>
    internal static Suspicion Of(
        LimitKind limit,
        IReadOnlyList<DriveAtPoint> drives,
        double? value,
        double? reference
    ) =>
        new(
            limit,
            drives[0].Point,
            [.. drives.Where(drive => ReferenceEquals(drive.Point, drives[0].Point)).Select(drive => drive.Key)],
            value,
            reference
        );
}
