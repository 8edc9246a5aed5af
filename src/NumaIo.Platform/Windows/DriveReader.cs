using NumaIo.Model.Machines;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>Finds disks by their device interface, which holds for both disk.sys and nvmedisk.sys.</summary>
/// <param name="onlyNode">The node of a machine that has just one.</param>
internal sealed class DriveReader(Inquiry inquiry, int? onlyNode)
{
    private readonly Lazy<VolumeUse> _volumes = new(() => VolumeUse.Read(inquiry));

    public List<Drive> All() =>
        [
            .. Disks()
                .OrderBy(found => found.Disk.Number.Value ?? int.MaxValue)
                .Select(found => Describe(found.Disk, found.Hidden)),
        ];

    public Drive? One(int number) =>
        Disks()
            .Where(found => found.Disk.Number.Value == number)
            .Select(found => Describe(found.Disk, found.Hidden))
            .FirstOrDefault();

    private IEnumerable<(Disk Disk, bool Hidden)> Disks()
    {
        Answer<string[]> Interfaces(string question, Guid kind) =>
            inquiry.Ask("disks", question, () => DeviceTreeCalls.Interfaces(kind), buffer => buffer.TextList());

        if (inquiry.Note("drives", Interfaces("visible", DeviceTreeCalls.DiskInterface)) is not { } visible)
        {
            return [];
        }

        var hidden = inquiry.Note("hidden drives", Interfaces("hidden", DeviceTreeCalls.HiddenDiskInterface)) ?? [];
        return visible
            .Union(hidden)
            .Select(path => (Disk: new Disk(inquiry, path), Hidden: !visible.Contains(path)))
            .DistinctBy(found => Name(found.Disk));
    }

    private static string Name(Disk disk) => disk.Number.Value is { } number ? $"#{number}" : disk.DevicePath;

    private Drive Describe(Disk disk, bool hidden)
    {
        var name = Name(disk);
        var identity = disk.Identity(name);
        var geometry = inquiry.Note($"capacity of drive {name}", disk.Geometry);
        var attachment = new DiskAttachment(inquiry, disk, name);
        var bus = identity.Bus ?? (attachment.HasOwnNvmeFunction ? Drive.NvmeBus : null);
        var (driver, driverVersion) = attachment.Driver();
        var node = attachment.Node();
        var attributes = inquiry.Note($"offline and read-only state of drive {name}", disk.Attributes);
        return new Drive
        {
            Serial = identity.Serial,
            Model = identity.Model,
            Firmware = identity.Firmware,
            Path = name,
            Bus = bus,
            Node = node.Value ?? onlyNode ?? disk.Node.Value ?? inquiry.Note($"node of drive {name}", node),
            CapacityBytes = geometry?.CapacityBytes,
            SectorBytes = geometry?.SectorBytes,
            Driver = driver,
            DriverVersion = driverVersion,
            Pcie = attachment.Pcie(bus == Drive.NvmeBus),
            InUse = DiskUse.Reasons(inquiry, disk, bus, hidden, _volumes.Value),
            Offline = attributes?.Offline,
            ReadOnly = attributes?.ReadOnly,
            WriteCache = disk.WriteCache.Value,
            Filters = attachment.Filters(),
        };
    }
}
