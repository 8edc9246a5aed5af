using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;

namespace NumaIo.Model.Results;

/// <summary>The machine as a campaign saw it in one boot.</summary>
public sealed record Boot
{
    public int Number { get; init; }

    public DateTimeOffset SeenAt { get; init; }

    public required Machine Machine { get; init; }

    /// <summary>The name of the corrected machine file that stood in for discovery, if one did.</summary>
    public string? MachineFile { get; init; }

    public string? NumaProfile { get; init; }

    public EngineIdentity? Engine { get; init; }

    /// <summary>The settings and load that <c>doctor</c> checks.</summary>
    public HostFacts? Facts { get; init; }

    /// <summary>The plan's warnings.</summary>
    public IReadOnlyList<string> Warnings { get; init; } = [];

    /// <summary>How many runs the plan has in this boot's NUMA profile.</summary>
    public int PlannedRuns { get; init; }
}

public sealed record EngineIdentity(EngineKind Kind, string? Version);
