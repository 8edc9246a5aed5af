namespace NumaIo.Model.Memory;

/// <summary>Whether the operating system confirmed where the pages lay. Pages that lay elsewhere give no figure at all.</summary>
public enum PageCheck
{
    Verified,
    NotVerified,
}

/// <summary>One measurement of a machine's memory.</summary>
public sealed record MemoryResult
{
    /// <summary>The instructions that the kernels used.</summary>
    public required string Instructions { get; init; }

    public IReadOnlyList<BandwidthFigure> Bandwidth { get; init; } = [];

    /// <summary>From the first core to its own node, one value for each repeat.</summary>
    public IReadOnlyList<double> LocalLatencyNs { get; init; } = [];

    /// <summary>Every node with CPUs against every node. A pair that was skipped has no figures.</summary>
    public IReadOnlyList<NodePair> Matrix { get; init; } = [];

    public IReadOnlyList<Skipped> Skipped { get; init; } = [];

    public IReadOnlyList<string> Warnings { get; init; } = [];
}

public sealed record BandwidthFigure(MemoryScope Scope, ThreadLayout Layout, MemoryOperation Operation, int Threads)
{
    /// <summary>As <see cref="Machines.CpuId.Describe"/> writes them.</summary>
    public required string Cpus { get; init; }

    /// <summary>The size of each array, over all threads.</summary>
    public required long ArrayBytes { get; init; }

    /// <summary>True when an array is below four times the L3 in use; null when the L3's size is unknown.</summary>
    public bool? MeasuresCache { get; init; }

    public required PageCheck Pages { get; init; }

    /// <summary>In 10^9 bytes per second, one value for each repeat.</summary>
    public required IReadOnlyList<double> GbPerSecond { get; init; }
}

/// <summary>Triad on the cores of one node, and a pointer chase on its first core, in the memory of another or the same.</summary>
public sealed record NodePair(int CpuNode, int MemoryNode)
{
    public int? Threads { get; init; }

    public double? GbPerSecond { get; init; }

    public double? LatencyNs { get; init; }

    public bool? MeasuresCache { get; init; }

    public PageCheck? Pages { get; init; }
}

public sealed record Skipped(string What, string Reason);
