using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Points;

namespace NumaIo.Planning.Points;

/// <summary>What a campaign measures on one machine, under the NUMA profile that it is in now.</summary>
public sealed record Plan
{
    public string? NumaProfile { get; init; }

    /// <summary>In sweep order: a point of N drives takes the first N.</summary>
    public IReadOnlyList<Target> Targets { get; init; } = [];

    public IReadOnlyList<Point> Points { get; init; } = [];

    /// <summary>The targets that a workload or the preconditioning writes.</summary>
    public IReadOnlyList<Target> Written { get; init; } = [];

    /// <summary>The drives that lose their data.</summary>
    public IEnumerable<Target> Destroys => Written.Where(target => target.Kind == TargetKind.Raw);

    /// <summary>Every disk of the machine, as it was when the plan was made.</summary>
    public IReadOnlyList<Drive> Disks { get; init; } = [];

    public IReadOnlyList<LeftOutDrive> LeftOut { get; init; } = [];

    public IReadOnlyList<string> Warnings { get; init; } = [];

    /// <summary>Each names a cause and a fix. A plan with problems is never run.</summary>
    public IReadOnlyList<string> Problems { get; init; } = [];
}

public sealed record LeftOutDrive(string? Serial, string Path, string Reason);

/// <summary>What the planner cannot learn from the campaign and the machine.</summary>
public sealed record PlanContext
{
    public string? NumaProfile { get; init; }

    /// <summary>The user's own profiles, searched before the built-in ones for <see cref="NumaProfile"/>.</summary>
    public IReadOnlyList<NumaProfile> KnownProfiles { get; init; } = [];

    /// <summary>The campaign's files or scratch files as found on the host, in the campaign's order.</summary>
    public IReadOnlyList<Target> Files { get; init; } = [];

    /// <summary>The target keys, in the order fixed at the campaign's first boot. Null at that boot.</summary>
    public IReadOnlyList<string>? FixedOrder { get; init; }

    /// <summary>The plan is of a machine file and will not be run, so its drives need no serials.</summary>
    public bool IsOnPaper { get; init; }
}
