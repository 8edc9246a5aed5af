using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>One device of the Plug and Play tree.</summary>
internal sealed class DeviceNode(Inquiry inquiry, string id)
{
    private const int MaxDepth = 32;
    private const string TreeRoot = @"HTREE\ROOT\0";

    public string Id => id;

    public bool IsPci => id.StartsWith(@"PCI\", StringComparison.OrdinalIgnoreCase);

    /// <summary>Segment, bus, device and function, as Linux writes them. Windows keeps the segment above the bus number.</summary>
    public string? PciAddress =>
        (Number(DeviceProperty.BusNumber).Value, Number(DeviceProperty.Address).Value) is ({ } bus, { } address)
            ? $"{bus >> 8:x4}:{bus & 0xFF:x2}:{address >> 16:x2}.{address & 0xFFFF:x}"
            : null;

    /// <summary>The disk behind a device interface, then its ancestors. The error says why the list stops short of the tree's root.</summary>
    public static (List<DeviceNode> Devices, string? Error) Ancestry(Inquiry inquiry, string interfacePath)
    {
        List<DeviceNode> devices = [];
        var next = inquiry.Ask(
            $"interface {interfacePath}",
            "instance-id",
            () => DeviceTreeCalls.InterfaceProperty(interfacePath, DeviceProperty.InstanceId),
            buffer => buffer.Text()
        );
        for (; next.Value is { } nextId; next = devices[^1].Text(DeviceProperty.Parent))
        {
            if (nextId.Equals(TreeRoot, StringComparison.OrdinalIgnoreCase))
            {
                return (devices, null);
            }

            if (devices.Count == MaxDepth || devices.Exists(device => device.Id == nextId))
            {
                return (devices, "the device tree has no root");
            }

            devices.Add(new(inquiry, nextId));
        }

        return (devices, next.Error ?? "Windows names no device");
    }

    public Answer<string> Text(DeviceProperty key) => Property(key, buffer => buffer.Text());

    public Answer<uint?> Number(DeviceProperty key) => Property<uint?>(key, buffer => buffer.U32(0));

    /// <summary>The upper and lower filters, the device's own and its class's. The stack also holds the function driver and, last, the bus driver.</summary>
    public Answer<string[]> Filters()
    {
        var service = Text(DeviceProperty.Service);
        if (service.Failed)
        {
            return new(null, service.ErrorCode, service.Error);
        }

        return Property<string[]>(DeviceProperty.Stack, buffer =>
            [
                .. buffer
                    .TextList()
                    .SkipLast(1)
                    .Select(driver => driver.Split('\\')[^1])
                    .Where(driver => !driver.Equals(service.Value, StringComparison.OrdinalIgnoreCase)),
            ]
        );
    }

    private Answer<T> Property<T>(DeviceProperty key, Func<RawBuffer, T?> decode) =>
        inquiry.Ask(id, key.ToString(), () => DeviceTreeCalls.Property(id, key), decode);
}
