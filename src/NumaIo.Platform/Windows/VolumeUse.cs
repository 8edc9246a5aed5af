using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>Which disks hold a volume, with or without a letter, and which of those hold Windows, its loader or a page file.</summary>
internal sealed class VolumeUse
{
    private const string MemoryManagement = @"SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management";

    private readonly List<Volume> _volumes = [];
    private readonly List<(Volume? Volume, string Reason)> _roles = [];

    // A volume that cannot be placed could lie on any disk, so these count against all of them.
    private readonly List<string> _failures = [];

    public IReadOnlyList<Volume> Volumes => _volumes;

    public static VolumeUse Read(Inquiry inquiry)
    {
        var use = new VolumeUse();
        foreach (
            var name in use.Check(
                "list of volumes",
                inquiry.Ask("volumes", "all", StorageCalls.Volumes, buffer => buffer.TextList())
            ) ?? []
        )
        {
            use.Add(inquiry, name);
        }

        var windows = inquiry.Ask(
            "host",
            "system-folder",
            () => ProbeResult.Of(Environment.SystemDirectory),
            buffer => buffer.Utf8Lines()
        );
        foreach (var folder in use.Check("Windows folder", windows) ?? [])
        {
            use._roles.Add((use.Holding(folder), DriveUse.Reason(DriveUse.Boot, "Windows runs from it")));
        }

        foreach (var device in use.Setting(inquiry, "system partition", @"SYSTEM\Setup", "SystemPartition"))
        {
            var volume = use._volumes.Find(volume =>
                device.Equals(volume.KernelName, StringComparison.OrdinalIgnoreCase)
            );
            use._roles.Add((volume, DriveUse.Reason(DriveUse.System, "Windows starts from it")));
        }

        foreach (
            var file in use.Setting(inquiry, "page files", MemoryManagement, "ExistingPageFiles")
                .Select(file => file.TrimStart('\\', '?'))
        )
        {
            use._roles.Add((use.Holding(file), DriveUse.Reason(DriveUse.Paging, file)));
        }

        return use;
    }

    public IEnumerable<string> Of(int disk) =>
        [
            .. _roles.Where(role => role.Volume?.Disks.Contains(disk) == true).Select(role => role.Reason),
            .. _volumes
                .Where(volume => volume.Disks.Contains(disk))
                .Select(volume => DriveUse.Reason(DriveUse.Mounted, volume.Label)),
            .. _failures,
        ];

    private void Add(Inquiry inquiry, string name)
    {
        // The mount manager answers these two, so they hold even for a volume whose disk hangs.
        var kernelName = inquiry
            .Ask($"name of {name}", "device", () => StorageCalls.KernelName(name), buffer => buffer.Text())
            .Value;
        if (kernelName?.StartsWith(@"\Device\CdRom", StringComparison.OrdinalIgnoreCase) == true)
        {
            return;
        }

        var mountPoints = inquiry
            .Ask($"name of {name}", "mount-points", () => StorageCalls.MountPoints(name), buffer => buffer.TextList())
            .Value
            ?? [];
        var extents = inquiry.Ask(name, "extents", () => StorageCalls.Extents(name), StorageDecoder.ExtentDisks);
        var volume = new Volume(
            name,
            mountPoints.Length > 0 ? string.Join(' ', mountPoints) : name,
            kernelName,
            mountPoints,
            extents.Value ?? []
        );
        _volumes.Add(volume);

        // RAM disks, a BMC's empty virtual media and volumes that have just gone lie on no disk, and say so in these ways.
        if (
            extents.ErrorCode
            is not (
                Win32Error.InvalidFunction
                or Win32Error.NotSupported
                or Win32Error.NotReady
                or Win32Error.NoMediaInDrive
                or Win32Error.FileNotFound
            )
        )
        {
            Check($"disks of volume {volume.Label}", extents);
        }
    }

    private Volume? Holding(string path) =>
        _volumes
            .SelectMany(volume => volume.MountPoints.Select(mountPoint => (volume, mountPoint)))
            .Where(pair => path.StartsWith(pair.mountPoint, StringComparison.OrdinalIgnoreCase))
            .OrderByDescending(pair => pair.mountPoint.Length)
            .FirstOrDefault()
            .volume;

    private string[] Setting(Inquiry inquiry, string check, string key, string value) =>
        inquiry.Registry(key, value, buffer => buffer.TextList()) is { ErrorCode: not Win32Error.FileNotFound } answer
            ? Check(check, answer) ?? []
            : [];

    private T? Check<T>(string check, Answer<T> answer)
    {
        if (answer.Failed)
        {
            _failures.Add(DiskUse.Unreadable(check, answer));
        }

        return answer.Value;
    }

    internal sealed record Volume(string Name, string Label, string? KernelName, string[] MountPoints, int[] Disks);
}
