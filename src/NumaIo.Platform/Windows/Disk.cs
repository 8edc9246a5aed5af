using Microsoft.Win32.SafeHandles;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>The questions that can be put to the disk at one device path.</summary>
/// <param name="open">A handle through which to ask for its identity, geometry and properties, in place of opening the path anew.</param>
internal sealed class Disk(Inquiry inquiry, string devicePath, SafeFileHandle? open = null)
{
    private const int ClusterInfoBytes = 32;
    private const int AttributesBytes = 16;

    public string DevicePath => devicePath;

    public Answer<int?> Number => Control("number", Ioctl.StorageGetDeviceNumber, StorageDecoder.DiskNumber);

    public Answer<DiskGeometry> Geometry => Control("geometry", Ioctl.DiskGetDriveGeometryEx, StorageDecoder.Geometry);

    public Answer<string[]> Layout => Control("layout", Ioctl.DiskGetDriveLayoutEx, LayoutDecoder.Reasons);

    public Answer<int?> Node => Property("node", StorageProperty.DeviceNuma, StorageDecoder.Node);

    public Answer<WriteCache?> WriteCache =>
        Property("write-cache", StorageProperty.DeviceWriteCache, StorageDecoder.WriteCacheState);

    public Answer<bool?> TrimEnabled => Property("trim", StorageProperty.DeviceTrim, StorageDecoder.TrimEnabled);

    public Answer<bool> Clustered =>
        inquiry.Ask(
            devicePath,
            "cluster",
            () => StorageCalls.Control(devicePath, Ioctl.DiskGetClusterInfo, replyBytes: ClusterInfoBytes),
            StorageDecoder.Clustered
        );

    public Answer<DiskAttributes> Attributes =>
        inquiry.Ask(
            devicePath,
            "attributes",
            () => StorageCalls.Control(devicePath, Ioctl.DiskGetDiskAttributes, replyBytes: AttributesBytes),
            StorageDecoder.Attributes
        );

    /// <summary>False behind VMD or a RAID card, where what the adapter says is not about one drive.</summary>
    public bool HasOwnAdapter =>
        Descriptor.Value is not { BehindRaidDriver: true }
        && Property("adapter", StorageProperty.Adapter, StorageDecoder.AdapterBus).Value == Drive.NvmeBus;

    public Answer<string[]> Signatures =>
        Geometry is { Value: { } geometry }
            ? inquiry.Ask(
                devicePath,
                "signatures",
                () => StorageCalls.Signatures(devicePath, geometry.CapacityBytes),
                buffer => buffer.Utf8Lines()
            )
            : new(null, Geometry.ErrorCode, Geometry.Error);

    private Answer<DiskIdentity> Descriptor =>
        Property("descriptor", StorageProperty.Device, StorageDecoder.Descriptor);

    /// <param name="name">What to call the disk when something stays unknown.</param>
    public DiskIdentity Identity(string name)
    {
        var descriptor = Descriptor;

        // A RAID driver may answer Identify for any of its drives, but the descriptor is always this disk's.
        if (descriptor.Value is ({ Bus: not Drive.NvmeBus } or { BehindRaidDriver: true }) and var other)
        {
            inquiry.Note($"serial of drive {name}", new Answer<string>(other.Serial));
            return other;
        }

        // For NVMe the descriptor holds a cut model, and mostly the namespace's EUI in place of the serial on the label.
        var identify = Control(
            "identify",
            Ioctl.StorageQueryProperty,
            StorageDecoder.Identify,
            StorageQuery.IdentifyController()
        );
        if (identify.Value is { } identity)
        {
            return identity;
        }

        // Behind VMD or a RAID card, the adapter's serial would be the same for every drive.
        var ownAdapter = HasOwnAdapter;
        var serial = ownAdapter
            ? Property("adapter-serial", StorageProperty.AdapterSerialNumber, StorageDecoder.AdapterSerial).Value
            : null;
        var known = inquiry.Note($"model and firmware of drive {name}", descriptor)
            ?? new(null, null, null, ownAdapter ? Drive.NvmeBus : null);
        if (serial is null)
        {
            var instead = known.Serial is null
                ? ""
                : "; the one shown is Windows' id for the disk, which may differ from the label";
            inquiry.Unknowns.Add(new($"serial of drive {name}", $"NVMe Identify failed: {identify.Error}{instead}"));
        }

        return known with
        {
            Serial = serial ?? known.Serial,
        };
    }

    public Answer<HealthLog> Health()
    {
        // Microsoft's own sample asks the device. Some vendors' drivers answer only for the adapter.
        var log = Log("health", StorageProperty.DeviceProtocolSpecific);
        if (HasOwnAdapter)
        {
            return log.Failed ? Log("adapter-health", StorageProperty.AdapterProtocolSpecific) : log;
        }

        return log.Failed || AnswersForItself()
            ? log
            : new(
                null,
                Error: "its adapter may serve several drives, and does not show that this log is the drive's own"
            );
    }

    private bool AnswersForItself() =>
        Control(
            "device-identify",
            Ioctl.StorageQueryProperty,
            StorageDecoder.Identify,
            StorageQuery.IdentifyController(StorageProperty.DeviceProtocolSpecific)
        ).Value
            is { } answering
        && answering.Serial == Identity(devicePath).Serial;

    private Answer<HealthLog> Log(string question, StorageProperty property)
    {
        var query = StorageQuery.HealthLog(property);
        return inquiry.Ask(
            devicePath,
            question,
            () => StorageCalls.Control(devicePath, Ioctl.StorageQueryProperty, query, replyBytes: query.Length),
            StorageDecoder.Health
        );
    }

    private Answer<T> Property<T>(string question, StorageProperty property, Func<RawBuffer, T?> decode) =>
        Control(question, Ioctl.StorageQueryProperty, decode, StorageQuery.For(property));

    private Answer<T> Control<T>(string question, Ioctl code, Func<RawBuffer, T?> decode, byte[]? input = null) =>
        inquiry.Ask(
            devicePath,
            question,
            () =>
                open is null ? StorageCalls.Control(devicePath, code, input) : StorageCalls.Control(open, code, input),
            decode
        );
}
