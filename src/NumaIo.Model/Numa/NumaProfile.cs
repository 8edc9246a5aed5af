namespace NumaIo.Model.Numa;

/// <summary>Processors that share a set of NUMA settings.</summary>
public enum ProcessorFamily
{
    /// <summary>EPYC 7002 and later, which have NPS.</summary>
    Epyc,

    /// <summary>EPYC 7001, which has interleaving modes instead.</summary>
    FirstEpyc,
    Intel,
}

public enum BiosVendor
{
    Dell,
    Hpe,
    Lenovo,
    Supermicro,
}

/// <summary>One BIOS attribute. Spellings vary by model, so both lists hold alternatives, the likeliest first.</summary>
public sealed record BiosSetting(IReadOnlyList<string> Names, IReadOnlyList<string> Values);

/// <summary>A BIOS state: the topology that it gives, and how to set it.</summary>
public sealed record NumaProfile
{
    public required string Name { get; init; }

    public string? Description { get; init; }

    /// <summary>Null for any processor.</summary>
    public ProcessorFamily? Processor { get; init; }

    /// <summary>The NPS figure. 0 is one domain across all packages.</summary>
    public required int MemoryDomainsPerPackage { get; init; }

    /// <summary>Each L3 domain is reported as a node, whatever the memory domains are.</summary>
    public bool L3AsNode { get; init; }

    public IReadOnlyDictionary<BiosVendor, IReadOnlyList<BiosSetting>> Bios { get; init; } = new Dictionary<BiosVendor, IReadOnlyList<BiosSetting>>();
}
