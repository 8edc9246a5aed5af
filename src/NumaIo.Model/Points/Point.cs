using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;

namespace NumaIo.Model.Points;

public enum PointKind
{
    /// <summary>The first N drives of the campaign's order.</summary>
    Sweep,

    /// <summary>One drive alone, on the CPUs that it has in the sweep.</summary>
    Solo,

    /// <summary>One drive alone, driven from <see cref="Point.FromNode"/>.</summary>
    EachNode,
}

/// <summary>Where the farthest of a drive's threads runs, seen from the drive.</summary>
public enum Locality
{
    /// <summary>Unpinned, or the drive's node is not known.</summary>
    Unknown,
    Local,

    /// <summary>Another node on the same memory, as when each L3 is a node.</summary>
    SameMemoryDomain,
    SamePackage,
    OtherPackage,
}

/// <summary>One combination of NUMA profile, workload values, placement and set of drives.</summary>
public sealed record Point
{
    /// <summary>Stable across restarts, and for sweep points across machines. Resume and compare match on it. See <see cref="PointId"/>.</summary>
    public string Id { get; init; } = "";

    public string? NumaProfile { get; init; }

    public required Workload Workload { get; init; }

    public required Placement Placement { get; init; }

    public PointKind Kind { get; init; }

    public int? FromNode { get; init; }

    public required IReadOnlyList<PlacedTarget> Drives { get; init; }
}

/// <param name="Cpus">One per thread, sorted by group and index; empty when unpinned. A CPU repeats only when oversubscribed.</param>
public sealed record PlacedTarget(Target Target, IReadOnlyList<CpuId> Cpus, Locality Locality);
