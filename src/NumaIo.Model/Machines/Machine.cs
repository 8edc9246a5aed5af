namespace NumaIo.Model.Machines;

/// <summary>A snapshot of CPUs, drives and host settings. Serialised, it is the machine file.</summary>
public sealed record Machine
{
    public const int CurrentFormat = 1;

    public int FormatVersion { get; init; } = CurrentFormat;

    /// <summary>True for a made-up machine, which is labelled so wherever it shows.</summary>
    public bool Synthetic { get; init; }

    public string? Description { get; init; }

    public required HostInfo Host { get; init; }

    /// <summary>Empty only when discovery could not read the processors; <see cref="Unknowns"/> then says why.</summary>
    public required IReadOnlyList<Cpu> Cpus { get; init; }

    /// <summary>Optional detail. A node without CPUs appears only here or as a drive's node.</summary>
    public IReadOnlyList<NumaNode> Nodes { get; init; } = [];

    public IReadOnlyList<Drive> Drives { get; init; } = [];

    public IReadOnlyList<Unknown> Unknowns { get; init; } = [];

    public IReadOnlyList<int> NodeIds() =>
        [
            .. Cpus.Select(cpu => cpu.Node)
                .Concat(Nodes.Select(node => node.Id))
                .Concat(Drives.Select(drive => drive.Node).OfType<int>())
                .Distinct()
                .Order(),
        ];

    public bool HasSmt() => Cpus.DistinctBy(cpu => cpu.Core).Count() < Cpus.Count;
}

/// <param name="MemoryBytes">Installed memory, but free memory on a Windows machine of one node; 0 for a node without memory.</param>
/// <param name="Distances">Firmware's distance to each node by id, where the OS tells it.</param>
public sealed record NumaNode(int Id, long? MemoryBytes = null, IReadOnlyDictionary<int, int>? Distances = null);

/// <summary>Something that discovery could not learn, and why.</summary>
public sealed record Unknown(string What, string Reason);
