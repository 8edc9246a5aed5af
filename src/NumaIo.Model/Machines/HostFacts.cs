namespace NumaIo.Model.Machines;

public enum HypervisorRole
{
    None,

    /// <summary>This is a virtual machine.</summary>
    Guest,

    /// <summary>Windows owns the hardware but runs on Hyper-V, as it does with that role or with VBS.</summary>
    Root,
}

/// <summary>The host's settings and load that bias a measurement. A null value is unknown, or does not exist on this OS.</summary>
public sealed record HostFacts
{
    /// <summary>Administrator or root.</summary>
    public bool? Elevated { get; init; }

    /// <summary>The Windows power plan, or the Linux frequency governors.</summary>
    public string? PowerPlan { get; init; }

    /// <summary>Whether that plan lets CPUs slow down.</summary>
    public bool? SavesPower { get; init; }

    public HypervisorRole? Hypervisor { get; init; }

    public string? HypervisorVendor { get; init; }

    /// <summary>Whether virtualisation-based security is running.</summary>
    public bool? Vbs { get; init; }

    /// <summary>Whether the registry asks for Server 2025's native NVMe path. A drive's driver says whether it is in use.</summary>
    public bool? NativeNvmeRequested { get; init; }

    /// <summary>Whether an installed update waits for a restart.</summary>
    public bool? RestartPending { get; init; }

    /// <summary>What other programs were using, as a number of fully busy CPUs.</summary>
    public double? BackgroundCpus { get; init; }

    /// <summary>The part of that which was kernel time.</summary>
    public double? IdleKernelCpus { get; init; }

    public IReadOnlyList<VolumeFilters>? Volumes { get; init; }

    public IReadOnlyList<Unknown> Unknowns { get; init; } = [];
}
