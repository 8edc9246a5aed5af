using NumaIo.Model.Machines;

namespace NumaIo.Model.Results;

/// <summary>What trying the engine showed.</summary>
public sealed record EngineView
{
    public EngineIdentity? Identity { get; init; }

    public string? Executable { get; init; }

    public bool Is32Bit { get; init; }

    /// <summary>Why there is no identity, with the fix.</summary>
    public string? Problem { get; init; }

    /// <summary>Why DiskSpd's trial run was not made.</summary>
    public string? TrialSkipped { get; init; }

    /// <summary>Why it was made and does not count.</summary>
    public string? TrialFailure { get; init; }

    public EngineTopology? Topology { get; init; }

    public IReadOnlyList<CpuUsage>? OurCpu { get; init; }

    public IReadOnlyList<CpuUsage>? EngineCpu { get; init; }
}

/// <summary>The machine as DiskSpd reports it. A list is empty where this version says nothing.</summary>
public sealed record EngineTopology(
    IReadOnlyList<CpuId> Cpus,
    IReadOnlyDictionary<CpuId, int> Nodes,
    IReadOnlyList<IReadOnlyList<CpuId>> Packages,
    IReadOnlyList<IReadOnlyList<CpuId>> Cores
);
