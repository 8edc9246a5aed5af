using System.Text;
using System.Text.RegularExpressions;
using NumaIo.Model.Machines;

namespace NumaIo.Platform.Linux;

/// <summary>The whole disks under /sys/block, by their kernel names.</summary>
internal sealed partial class LinuxDrives(SysFs sys)
{
    // The kernel counts sizes in these, whatever the disk's own sector is.
    private const int SizeUnit = 512;

    public IReadOnlyList<Drive> All(List<Unknown> unknowns)
    {
        if (sys.List("/sys/block") is not { } names)
        {
            unknowns.Add(new("drives", $"/sys/block: {sys.Listing("/sys/block").Error}"));
            return [];
        }

        List<Drive> drives = [.. names.Where(IsDisk).OrderBy(NaturalOrder, StringComparer.Ordinal).Select(Describe)];
        foreach (var drive in drives.Where(drive => drive.Bus != "loop"))
        {
            if (drive.Node is null)
            {
                unknowns.Add(new($"node of {drive.Path}", "the kernel gives no single node for its controller"));
            }

            if (drive is { IsNvme: true, Serial: null })
            {
                unknowns.Add(new($"serial of {drive.Path}", "its controller gives none"));
            }
        }

        return drives;
    }

    /// <summary>Leaves out RAM disks, volumes built on other disks, optical drives, empty slots and the hidden paths to an NVMe namespace.</summary>
    public bool IsDisk(string name) =>
        !NotADisk().IsMatch(name)
        && sys.Number($"/sys/block/{name}/hidden") != 1
        && sys.Number($"/sys/block/{name}/size") != 0
        && (IsLoop(name) ? sys.Text($"/sys/block/{name}/loop/backing_file") : Device(name)) is not null;

    public Drive Describe(string name)
    {
        var controllers = Controllers(name);
        var paths = controllers.ConvertAll(controller => new PciPath(sys, controller));
        var bus = Bus(name, controllers.FirstOrDefault() ?? "");
        var driverOwner = bus == "virtio" ? Device(name) : paths.FirstOrDefault()?.Folder;
        var driver =
            driverOwner is not null && sys.Resolve($"{driverOwner}/driver") is { } link ? SysFs.NameOf(link) : null;
        var drive = new Drive
        {
            Path = $"/dev/{name}",
            Serial = Serial(name),
            Model = sys.Text($"/sys/block/{name}/device/model"),
            Firmware = sys.Text($"/sys/block/{name}/device/firmware_rev") ?? sys.Text($"/sys/block/{name}/device/rev"),
            Bus = bus,
            Node = (paths.Select(path => path.Node).Distinct().ToList() is [var node] ? node : null)
                ?? new LinuxProcessors(sys).OnlyNode,
            CapacityBytes = sys.Number($"/sys/block/{name}/size") * SizeUnit,
            SectorBytes = (int?)sys.Number($"/sys/block/{name}/queue/logical_block_size"),
            Driver = driver,
            DriverVersion = driver is null ? null : sys.Text($"/sys/module/{driver}/version"),
            Pcie = paths.FirstOrDefault()?.Describe(),
            ReadOnly = sys.Number($"/sys/block/{name}/ro") is { } flag ? flag != 0 : null,
            WriteCache = LinuxWriteCache.Of(sys, name, Namespace().IsMatch(name)),
        };
        return drive with { InUse = new LinuxDriveUse(sys).Reasons(name, drive.CapacityBytes) };
    }

    /// <summary>Where namespaces share a controller's serial, each gets its id appended as udev does, so that a serial names one disk.</summary>
    public string? Serial(string name)
    {
        var device = $"/sys/block/{name}/device";
        var serial = sys.Text($"{device}/serial")
            ?? sys.Text($"/sys/block/{name}/serial")
            ?? UnitSerialPage(sys.Read($"{device}/vpd_pg80").Data);
        return serial is not null && Namespace().IsMatch(name) && sys.List(device)?.Count(Namespace().IsMatch) > 1
            ? $"{serial}_{sys.Text($"/sys/block/{name}/nsid") ?? name[(name.LastIndexOf('n') + 1)..]}"
            : serial;
    }

    private static string? UnitSerialPage(byte[]? page) =>
        page is { Length: > 4 }
            ? SysFs.Clean(Encoding.ASCII.GetString(page, 4, Math.Min(page[3], page.Length - 4)))
            : null;

    private static bool IsLoop(string name) => name.StartsWith("loop", StringComparison.Ordinal);

    private static string NaturalOrder(string name) => Digits().Replace(name, digits => digits.Value.PadLeft(10, '0'));

    private string? Device(string name) => sys.Resolve($"/sys/block/{name}/device");

    // With native multipath the namespace's device is a subsystem, whose number need not be its controller's.
    private List<string> Controllers(string name) =>
        Device(name) switch
        {
            null => [],
            var device when SysFs.NameOf(device).StartsWith("nvme-subsys", StringComparison.Ordinal) =>
            [
                .. (sys.List(device) ?? [])
                    .Where(entry => Controller().IsMatch(entry))
                    .Select(entry => sys.Resolve($"{device}/{entry}"))
                    .OfType<string>(),
            ],
            var device => [device],
        };

    private string? Bus(string name, string controller)
    {
        return name switch
        {
            _ when IsLoop(name) => "loop",
            _ when Namespace().IsMatch(name) => controller == ""
            || sys.Text($"{controller}/transport") is null or "pcie"
                ? Drive.NvmeBus
                : "nvme-of",
            _ when Via("/usb") => "usb",
            _ when Via("/ata") => "sata",
            _ when Via("/end_device-") => "sas",
            _ when Via("/target") => "scsi",
            _ when Via("/virtio") => "virtio",
            _ => null,
        };

        bool Via(string segment) => controller.Contains(segment, StringComparison.Ordinal);
    }

    [GeneratedRegex(@"\A((sr|fd)\d+|nvme\d+c\d+n\d+)\z")]
    private static partial Regex NotADisk();

    [GeneratedRegex(@"\Anvme\d+n\d+\z")]
    private static partial Regex Namespace();

    [GeneratedRegex(@"\Anvme\d+\z")]
    private static partial Regex Controller();

    [GeneratedRegex(@"\d+")]
    private static partial Regex Digits();
}
