using NumaIo.Model.Memory;

namespace NumaIo.Model.Results;

/// <summary>The memory measurement of one NUMA profile.</summary>
public record MemoryStep : Step
{
    public string? NumaProfile { get; init; }

    /// <summary>Null when the step failed.</summary>
    public MemoryResult? Result { get; init; }

    public override string Slot() => NumaProfile ?? "";
}
