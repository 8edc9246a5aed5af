namespace NumaIo.Model.Memory;

/// <summary>How much of the machine takes part. Each of the first four is the first of its kind that NumaIo may run on.</summary>
public enum MemoryScope
{
    Core,
    L3,
    Node,
    Package,
    Machine,

    /// <summary>The cores of each node against the memory of each node.</summary>
    Matrix,
}

/// <summary>In the order that they run: c = a, b = 3c, c = a + b, a = b + 3c.</summary>
public enum MemoryOperation
{
    Copy,
    Scale,
    Add,
    Triad,
}

public enum ThreadLayout
{
    PerCore,
    PerL3,
}

/// <summary>What to measure. The defaults are what a campaign uses.</summary>
public sealed record MemoryOptions
{
    public IReadOnlyList<MemoryScope> Scopes { get; init; } = Enum.GetValues<MemoryScope>();

    public IReadOnlyList<MemoryOperation> Operations { get; init; } = Enum.GetValues<MemoryOperation>();

    /// <summary>The most threads of any one measurement.</summary>
    public int? Threads { get; init; }

    /// <summary>The size of each of the three arrays, over all threads. Null is four times the L3 in use.</summary>
    public long? ArrayBytes { get; init; }

    /// <summary>How long each figure is timed for.</summary>
    public double Seconds { get; init; } = 0.5;

    /// <summary>How often the scopes and the local latency are measured, each time in fresh memory. The matrix is measured once.</summary>
    public int Repeats { get; init; } = 1;
}
