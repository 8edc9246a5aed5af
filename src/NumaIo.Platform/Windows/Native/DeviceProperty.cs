using System.Runtime.InteropServices;

namespace NumaIo.Platform.Windows.Native;

/// <summary>A DEVPROPKEY.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly record struct DeviceProperty(Guid Set, uint Id)
{
    private const string Device = "a45c254e-df1c-4efd-8020-67d146a850e0";
    private const string Numa = "540b947e-8b40-45bc-a8a2-6a0b894cbda2";
    private const string Pci = "3ab22e31-8264-4b4e-9af5-a8d2d8e33e62";

    public static DeviceProperty InstanceId { get; } = new(new("78c34fc8-104a-4aca-9ea4-524d52996e57"), 256);

    public static DeviceProperty Parent { get; } = new(new("4340a6c5-93fa-4706-972c-7b648008a5a7"), 8);

    public static DeviceProperty DriverVersion { get; } = new(new("a8b865dd-2e3d-4094-ad97-e593a70c75d6"), 3);

    public static DeviceProperty Service { get; } = new(new(Device), 6);

    public static DeviceProperty BusNumber { get; } = new(new(Device), 23);

    public static DeviceProperty Address { get; } = new(new(Device), 30);

    public static DeviceProperty ProximityDomain { get; } = new(new(Numa), 1);

    public static DeviceProperty NumaNode { get; } = new(new(Numa), 3);

    public static DeviceProperty Stack { get; } = new(new(Numa), 14);

    public static DeviceProperty BaseClass { get; } = new(new(Pci), 3);

    public static DeviceProperty SubClass { get; } = new(new(Pci), 4);

    public static DeviceProperty CurrentLinkSpeed { get; } = new(new(Pci), 9);

    public static DeviceProperty CurrentLinkWidth { get; } = new(new(Pci), 10);

    public static DeviceProperty MaxLinkSpeed { get; } = new(new(Pci), 11);

    public static DeviceProperty MaxLinkWidth { get; } = new(new(Pci), 12);

    public static DeviceProperty InterruptMessageMaximum { get; } = new(new(Pci), 15);

    /// <summary>The spelling that pnputil and Device Manager use for a key.</summary>
    public override string ToString() => $"{Set:B} {Id}";
}
