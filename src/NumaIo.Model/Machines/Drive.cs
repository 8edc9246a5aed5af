using System.Text.Json.Serialization;

namespace NumaIo.Model.Machines;

/// <summary>One disk. A null value is unknown.</summary>
public sealed record Drive
{
    public const string NvmeBus = "nvme";

    public string? Serial { get; init; }

    public string? Model { get; init; }

    public string? Firmware { get; init; }

    /// <summary><c>#1</c> on Windows, <c>/dev/nvme0n1</c> on Linux. It can change at any restart.</summary>
    public required string Path { get; init; }

    /// <summary>Lower case: nvme, sata, sas, scsi, raid, usb, virtio and so on.</summary>
    public string? Bus { get; init; }

    public int? Node { get; init; }

    public long? CapacityBytes { get; init; }

    public int? SectorBytes { get; init; }

    public string? Driver { get; init; }

    public string? DriverVersion { get; init; }

    public PcieInfo? Pcie { get; init; }

    /// <summary>Why the disk must not be written. Empty only when every check ran and found nothing.</summary>
    public IReadOnlyList<string> InUse { get; init; } = [];

    /// <summary>Windows keeps it offline, as its SAN policy often does a new disk.</summary>
    public bool? Offline { get; init; }

    public bool? ReadOnly { get; init; }

    public WriteCache? WriteCache { get; init; }

    /// <summary>The Windows filter drivers that are attached to the disk and its controller, from the top down.</summary>
    public IReadOnlyList<string>? Filters { get; init; }

    [JsonIgnore]
    public bool IsNvme => Bus == NvmeBus;
}
