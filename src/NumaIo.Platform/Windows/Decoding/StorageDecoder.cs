using System.Numerics;
using System.Text.RegularExpressions;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Platform.Disks;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Windows.Decoding;

internal sealed record DiskIdentity(string? Serial, string? Model, string? Firmware, string? Bus)
{
    /// <summary>An NVMe drive that Intel's VMD or RST driver presents as a RAID disk.</summary>
    public bool BehindRaidDriver { get; init; }
}

internal sealed record DiskAttributes(bool Offline, bool ReadOnly);

internal sealed record DiskGeometry(long CapacityBytes, int SectorBytes);

/// <summary>Reads the answers of disks, volumes and files.</summary>
internal static partial class StorageDecoder
{
    public const string SpacesBus = "spaces";

    // By STORAGE_BUS_TYPE.
    private static readonly string?[] Buses =
    [
        null,
        "scsi",
        "atapi",
        "ata",
        "1394",
        "ssa",
        "fibre",
        "usb",
        "raid",
        "iscsi",
        "sas",
        "sata",
        "sd",
        "mmc",
        "virtual",
        "file",
        SpacesBus,
        Drive.NvmeBus,
        "scm",
        "ufs",
        "nvmeof",
    ];

    /// <summary>STORAGE_DEVICE_NUMBER.</summary>
    public static int? DiskNumber(RawBuffer buffer) =>
        buffer.I32(4) is >= 0 and var number ? number : throw new InvalidDataException("the disk has no number");

    /// <summary>STORAGE_DEVICE_DESCRIPTOR.</summary>
    public static DiskIdentity Descriptor(RawBuffer buffer)
    {
        string? Field(int at) =>
            buffer.U32(at) is var offset && offset > 0 && offset < buffer.Length
                ? buffer.Ascii(offset, buffer.Length - offset)
                : null;

        // The SCSI translation puts the name of the bus where the vendor belongs.
        var vendor = Field(12) is not ("NVMe" or "ATA") and var name ? name : null;
        var model = $"{vendor} {Field(16)}".Trim();
        var identity = new DiskIdentity(
            Field(24),
            model.Length > 0 ? model : null,
            Field(20),
            Buses.ElementAtOrDefault(buffer.I32(28))
        );

        // A volume of several drives has the RAID driver's maker as its vendor.
        return identity.Bus == "raid" && Field(12) == "NVMe"
            ? identity with
            {
                Bus = Drive.NvmeBus,
                BehindRaidDriver = true,
            }
            : identity;
    }

    /// <summary>STORAGE_ADAPTER_DESCRIPTOR.</summary>
    public static string? AdapterBus(RawBuffer buffer) => Buses.ElementAtOrDefault(buffer.U8(24));

    /// <summary>STORAGE_ADAPTER_SERIAL_NUMBER.</summary>
    public static string? AdapterSerial(RawBuffer buffer) =>
        buffer.Slice(8, buffer.Length - 8).Text() is { } serial ? ControllerSuffix().Replace(serial, "") : null;

    /// <summary>STORAGE_PROTOCOL_DATA_DESCRIPTOR, then the NVMe Identify Controller data.</summary>
    public static DiskIdentity Identify(RawBuffer buffer)
    {
        var data = ProtocolData(buffer, StorageQuery.IdentifyBytes, "Identify");
        return new(
            data.Ascii(4, 20) ?? throw new InvalidDataException("the Identify data has no serial"),
            data.Ascii(24, 40),
            data.Ascii(64, 8),
            Drive.NvmeBus
        );
    }

    /// <summary>STORAGE_PROTOCOL_DATA_DESCRIPTOR, then the NVMe health log.</summary>
    public static HealthLog Health(RawBuffer buffer) =>
        HealthLogDecoder.Decode(ProtocolData(buffer, HealthLogDecoder.Bytes, "health"));

    /// <summary>GET_DISK_ATTRIBUTES.</summary>
    public static DiskAttributes Attributes(RawBuffer buffer) =>
        new(Offline: (buffer.U64(8) & 1) != 0, ReadOnly: (buffer.U64(8) & 2) != 0);

    /// <summary>STORAGE_WRITE_CACHE_PROPERTY.</summary>
    public static WriteCache? WriteCacheState(RawBuffer buffer) =>
        (Type: buffer.I32(8), Enabled: buffer.I32(12)) switch
        {
            { Type: 1 } => WriteCache.Absent,
            { Enabled: 1 } => WriteCache.Disabled,
            { Enabled: 2 } => WriteCache.Enabled,
            _ => null,
        };

    /// <summary>DEVICE_TRIM_DESCRIPTOR.</summary>
    public static bool? TrimEnabled(RawBuffer buffer) => buffer.U8(8) != 0;

    /// <summary>SCSI_ADDRESS.</summary>
    public static int ScsiPort(RawBuffer buffer) => buffer.U8(4);

    /// <summary>DISK_GEOMETRY_EX.</summary>
    public static DiskGeometry Geometry(RawBuffer buffer) =>
        new DiskGeometry(buffer.I64(24), buffer.I32(20)) switch
        {
            { CapacityBytes: > 0, SectorBytes: >= 512 } geometry when BitOperations.IsPow2(geometry.SectorBytes) =>
                geometry,
            var odd => throw new InvalidDataException(
                $"the disk reports {odd.CapacityBytes} bytes in sectors of {odd.SectorBytes}"
            ),
        };

    /// <summary>STORAGE_DEVICE_NUMA_PROPERTY.</summary>
    public static int? Node(RawBuffer buffer) => buffer.U32(8) < ushort.MaxValue ? buffer.I32(8) : null;

    /// <summary>DISK_CLUSTER_INFO: enabled (1), CSV (2) or in maintenance (4). Flag 8 only says that the disk has finished arriving.</summary>
    public static bool Clustered(RawBuffer buffer) => (buffer.U64(8) & 7) != 0;

    /// <summary>VOLUME_DISK_EXTENTS: the numbers of the disks that a volume lies on.</summary>
    public static int[] ExtentDisks(RawBuffer buffer) =>
        [.. buffer.Entries(8, buffer.U32(0), 24).Select(extent => extent.I32(0)).Distinct()];

    /// <summary>FILE_REGION_OUTPUT: whether part of a file was never written, and so reads as zeros without I/O.</summary>
    public static bool HasUnwrittenRegion(RawBuffer buffer, long fileBytes) =>
        buffer.Entries(16, buffer.U32(8), 24) is { Count: > 0 } regions
        && regions.Where(region => region.U32(16) != 0).Sum(region => (double)region.I64(8)) < fileBytes;

    private static RawBuffer ProtocolData(RawBuffer buffer, int bytes, string what)
    {
        var (offset, length) = (buffer.U32(24), buffer.U32(28));
        return offset >= StorageQuery.ProtocolDataBytes && length >= bytes
            ? buffer.Slice(8L + offset, bytes)
            : throw new InvalidDataException($"the driver returned {length} bytes of {what} data at offset {offset}");
    }

    // StorNVMe appends the controller's id to the 20 characters of the serial.
    [GeneratedRegex(@"(\s+|(?<=\A.{20}))_[0-9A-Fa-f]{4}\z")]
    private static partial Regex ControllerSuffix();
}
