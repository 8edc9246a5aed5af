using System.Text.RegularExpressions;
using System.Xml.Linq;
using NumaIo.Model.Machines;

namespace NumaIo.Platform.Hwloc;

/// <summary>The disks of an export: its block devices, and NVMe controllers that have none.</summary>
internal static partial class HwlocDrives
{
    private const string NvmeClass = "0108";
    private const int MostDrives = 4096;

    public static IReadOnlyList<Drive> Read(List<XElement> objects, bool isFormat3, Func<XElement, int?> nodeOf, List<Unknown> unknowns)
    {
        var disks = objects.Where(item => IsDisk(item, isFormat3)).ToList();
        var bare = objects.Where(item => IsNvmeController(item) && item.Text("pci_busid") is not null).Except(disks.SelectMany(disk => disk.Ancestors())).ToList();
        if (disks.Count + bare.Count > MostDrives)
        {
            throw objects[0].Fault($"it has more than {MostDrives} drives");
        }

        // Native multipath can list one namespace several times: once for each path, and once for itself.
        var namespaces = disks.GroupBy(disk => HiddenPath().Replace(disk.Text("name")!, ""))
            .Select(paths => paths.FirstOrDefault(disk => disk.Parent!.Kind() == "PCIDev") ?? paths.First());
        List<Drive> drives = [.. namespaces.Concat(bare).Select(device => Describe(device) with { Node = nodeOf(device) })];

        if (drives.Count > 0)
        {
            unknowns.Add(new("drives in use", "an hwloc export does not say, so no drive was checked"));
            unknowns.Add(new("PCIe links", "an hwloc export gives a link's total rate, but not its speed, width or maximum"));
        }

        unknowns.AddRange(drives.Where(drive => drive.Node is null).Select(drive => new Unknown($"node of {drive.Path}", "the file ties it to no single node")));
        unknowns.AddRange(drives.Where(drive => !drive.Path.StartsWith("/dev/", StringComparison.Ordinal) || HiddenPath().IsMatch(drive.Path))
            .Select(drive => new Unknown($"device of {drive.Path}", "the file names its controller or path, but not the device that a run would open")));
        return drives;
    }

    private static Drive Describe(XElement device)
    {
        var name = device.Kind() == "OSDev" ? device.Text("name") : null;
        var above = device.AncestorsAndSelf("object").ToList();
        var function = above.Find(item => item.Kind() == "PCIDev");
        var hostBridge = above.FindLast(item => item.Kind() == "Bridge" && item.Text("pci_busid") is null);
        var isNvme = name is null || name.StartsWith("nvme", StringComparison.Ordinal) || (function is not null && IsNvmeController(function));
        return new()
        {
            Path = name is null ? $"pci:{device.Text("pci_busid")}" : $"/dev/{name}",
            Bus = isNvme ? Drive.NvmeBus : null,
            Serial = device.Info("SerialNumber"),
            Model = device.Info("Model") ?? device.Info("PCIDevice"),
            Firmware = device.Info("Revision"),
            CapacityBytes = HwlocFile.ParseNumber(device.Info("Size")?.Replace("KiB", "", StringComparison.Ordinal)) is > 0 and < long.MaxValue / 1024 and var size ? size * 1024 : null,
            SectorBytes = HwlocFile.ParseNumber(device.Info("SectorSize")) is > 0 and <= int.MaxValue and var sector ? (int)sector : null,
            Pcie = function is null ? null : new()
            {
                // Behind VMD or a RAID card the function is shared, and the drive's own address is not in the file.
                Address = IsNvmeController(function) ? function.Text("pci_busid") : null,
                Root = hostBridge?.Text("bridge_pci") is { } buses ? "pci" + buses.Split('-')[0].Replace("[", "", StringComparison.Ordinal) : null,
                UpstreamPort = above.FindLast(item => item.Kind() == "Bridge" && item.Text("pci_busid") is not null)?.Text("pci_busid"),
            },
        };
    }

    // Format 3 turned the device type into flags, of which storage is the lowest.
    private static bool IsDisk(XElement item, bool isFormat3) =>
        item.Kind() == "OSDev" && item.Text("name") is { Length: > 0 } name && !NotADisk().IsMatch(name)
        && (isFormat3 ? (item.Number("osdev_type") & 1) == 1 : item.Number("osdev_type") == 0)
        && item.Subtype() is not ("Tape" or "Removable Media Device" or "CXLMem");

    private static bool IsNvmeController(XElement item) => item.Kind() == "PCIDev" && item.Text("pci_type")?.StartsWith(NvmeClass, StringComparison.Ordinal) == true;

    [GeneratedRegex(@"\A(sr|fd|dax|mem)\d")]
    private static partial Regex NotADisk();

    [GeneratedRegex(@"(?<=nvme\d{1,9})c\d{1,9}(?=n\d)")]
    private static partial Regex HiddenPath();
}
