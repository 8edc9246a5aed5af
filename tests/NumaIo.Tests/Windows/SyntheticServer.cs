using System.Text;
using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Tests.Windows;

/// <summary>
/// The answers of a made-up server. Disk 0 is a SATA boot disk. Disks 1 to 4 are blank NVMe drives: 1 and 2 behind one switch on node 1,
/// 3 on a root port whose host bridge has only a proximity domain, and 4 behind VMD with no locality. Tests change what they are about.
/// </summary>
internal sealed class SyntheticServer
{
    public const string WindowsVolume = @"\\?\Volume{c}\";
    public const string PageFiles =
        @"HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management|ExistingPageFiles";
    public const string ClusterService = @"HKLM\SYSTEM\CurrentControlSet\Services\ClusSvc|Start";

    private readonly List<string> _volumes = [];

    public SyntheticServer(string processors = "processors-2019-nps4")
    {
        AddHost(processors);
        Device(@"ACPI\PNP0A08\0", @"HTREE\ROOT\0");
        Device(@"ACPI\PNP0A08\1", @"HTREE\ROOT\0", (DeviceProperty.NumaNode, 1));
        Device(@"ACPI\PNP0A08\2", @"HTREE\ROOT\0", (DeviceProperty.ProximityDomain, 7));
        Answers["proximity|7"] = new([3, 0]);
        Device(@"PCI\PORT1", @"ACPI\PNP0A08\1", (DeviceProperty.BusNumber, 0x40), (DeviceProperty.Address, 0x10002));
        Device(@"PCI\SWITCH", @"PCI\PORT1");
        Device(@"PCI\PORT2", @"ACPI\PNP0A08\2", (DeviceProperty.BusNumber, 0x180), (DeviceProperty.Address, 0x30001));
        Controller(@"PCI\SATA", @"ACPI\PNP0A08\0", "storahci", subclass: 6, bus: 3);
        Controller(@"PCI\NVME1", @"PCI\SWITCH", "stornvme", subclass: 8, bus: 0x43);
        Controller(@"PCI\NVME2", @"PCI\SWITCH", "stornvme", subclass: 8, bus: 0x44, width: 2);
        Controller(@"PCI\NVME3", @"PCI\PORT2", "stornvme", subclass: 8, bus: 0x181);
        Controller(@"PCI\VMD", @"ACPI\PNP0A08\0", "iaVROC", subclass: 4, bus: 0x17);

        string[] controllers = [@"PCI\SATA", @"PCI\NVME1", @"PCI\NVME2", @"PCI\NVME3", @"PCI\VMD"];
        for (var number = 0; number < controllers.Length; number++)
        {
            AddDisk(number, controllers[number]);
        }

        Text("disks|visible", Disk(3), Disk(0), Disk(4), Disk(1), Disk(2));
        Text("disks|hidden");
        Buffer($"{Disk(0)}|descriptor", "descriptor-sata");
        Buffer($"{Disk(0)}|layout", "layout-gpt-windows");
        Answers[$"{Disk(0)}|signatures"] = ProbeResult.Of("partitioned: GPT");
        Text($@"DISK\3|{DeviceProperty.Service}", "nvmedisk");
        Text($@"DISK\3|{DeviceProperty.Stack}", @"\Driver\partmgr", @"\Driver\nvmedisk", @"\Driver\stornvme");
        Fail($"{Disk(4)}|identify", 1);
        Buffer($"{Disk(4)}|adapter", "adapter-raid");

        AddVolume(@"\\?\Volume{efi}\", @"\Device\HarddiskVolume1", "extents-0");
        AddVolume(WindowsVolume, @"\Device\HarddiskVolume3", "extents-0", @"C:\");
        AddVolume(@"\\?\Volume{dvd}\", @"\Device\CdRom0", null, @"R:\");
        Text(@"HKLM\SYSTEM\Setup|SystemPartition", @"\Device\HarddiskVolume1");
        Text(PageFiles, @"\??\C:\pagefile.sys");
        Fail(ClusterService, 2);
    }

    public Dictionary<string, ProbeResult> Answers { get; } = [];

    public static string Disk(int number) => $@"\\?\disk#{number}";

    public Machine Discover() => WindowsDiscovery.Discover(new ReplayedProbes(Answers));

    public Drive Drive(int number) => Discover().Drives.Single(drive => drive.Path == $"#{number}");

    public void Buffer(string key, string fixture) => Answers[key] = new(Compiled.Bytes(fixture));

    public void Text(string key, params string[] values) =>
        Answers[key] = new(Encoding.Unicode.GetBytes(string.Join('\0', values) + '\0'));

    public void Number(string key, int value) => Answers[key] = new(BitConverter.GetBytes(value));

    public void Fail(string key, int error) => Answers[key] = ProbeResult.Failed(error, $"error {error}");

    public void AddVolume(string name, string device, string? extents, params string[] mountPoints)
    {
        _volumes.Add(name);
        Text("volumes|all", [.. _volumes]);
        Text($"name of {name}|device", device);
        Text($"name of {name}|mount-points", mountPoints);
        if (extents is not null)
        {
            Buffer($"{name}|extents", extents);
        }
    }

    private void AddHost(string processors)
    {
        Buffer("processors|all", processors);
        Buffer("cpu-times|0", "cpu-times");
        Buffer("version|kernel", "version");
        Buffer("boot|time-of-day", "boot");
        Number("job|member", 0);
        Number("nodes|highest", 3);
        Number(@"HKLM\SOFTWARE\Microsoft\Windows NT\CurrentVersion|UBR", 2700);
        Answers["host|name"] = ProbeResult.Of("SYNTHETIC");
        Answers["host|system-folder"] = ProbeResult.Of(@"C:\Windows\system32");
        Text(
            @"HKLM\HARDWARE\DESCRIPTION\System\CentralProcessor\0|ProcessorNameString",
            "Synthetic 64-Core Processor     "
        );
        Text(@"HKLM\HARDWARE\DESCRIPTION\System\BIOS|SystemManufacturer", "Synthetic Inc.");
        Text(@"HKLM\HARDWARE\DESCRIPTION\System\BIOS|SystemProductName", "Server 1");
        Text(@"HKLM\HARDWARE\DESCRIPTION\System\BIOS|BIOSVersion", "2.4");
        for (var node = 0; node < 4; node++)
        {
            Answers[$"nodes|free-memory {node}"] = new(BitConverter.GetBytes((long)node << 34));
            Buffer($"counters|node-mebibytes {node}", "counter-65536");
        }
    }

    private void AddDisk(int number, string controller)
    {
        var disk = Disk(number);
        Text($"interface {disk}|instance-id", $@"DISK\{number}");
        Device($@"DISK\{number}", controller);
        Text($@"DISK\{number}|{DeviceProperty.Service}", "disk");
        Buffer($"{disk}|number", $"number-{number}");
        Buffer($"{disk}|descriptor", "descriptor-nvme");
        Buffer($"{disk}|identify", "identify");
        Buffer($"{disk}|adapter", "adapter-nvme");
        Buffer($"{disk}|adapter-serial", "adapter-serial");
        Buffer($"{disk}|geometry", "geometry");
        Buffer($"{disk}|node", "numa-unknown");
        Buffer($"{disk}|layout", "layout-mbr-blank");
        Buffer($"{disk}|cluster", "cluster-no");
        Buffer($"{disk}|attributes", "attributes-online");
        Text($@"DISK\{number}|{DeviceProperty.Stack}", @"\Driver\partmgr", @"\Driver\Disk", @"\Driver\stornvme");
        Answers[$"{disk}|signatures"] = ProbeResult.Of("");
    }

    private void Controller(string id, string parent, string service, int subclass, int bus, int width = 4)
    {
        Device(
            id,
            parent,
            (DeviceProperty.BaseClass, 1),
            (DeviceProperty.SubClass, subclass),
            (DeviceProperty.BusNumber, bus),
            (DeviceProperty.Address, 0),
            (DeviceProperty.CurrentLinkSpeed, 3),
            (DeviceProperty.MaxLinkSpeed, 4),
            (DeviceProperty.CurrentLinkWidth, width),
            (DeviceProperty.MaxLinkWidth, 4),
            (DeviceProperty.InterruptMessageMaximum, 129)
        );
        Text($"{id}|{DeviceProperty.Service}", service);
        Text($"{id}|{DeviceProperty.Stack}", $@"\Driver\{service}", @"\Driver\pci");
        Text($"{id}|{DeviceProperty.DriverVersion}", "10.0.20348.1");
    }

    private void Device(string id, string parent, params (DeviceProperty Key, int Value)[] numbers)
    {
        Text($"{id}|{DeviceProperty.Parent}", parent);
        Fail($"{id}|{DeviceProperty.NumaNode}", DeviceTreeCalls.NoSuchValue);
        foreach (var (key, value) in numbers)
        {
            Number($"{id}|{key}", value);
        }
    }
}
