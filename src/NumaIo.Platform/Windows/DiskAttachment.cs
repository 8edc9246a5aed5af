using NumaIo.Model.Machines;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>What the device tree says of a disk: its driver, its PCIe link and its node.</summary>
internal sealed class DiskAttachment
{
    private const string NativeNvmeService = "nvmedisk";
    private const uint MassStorageClass = 1;
    private const uint NvmSubclass = 8;

    private static readonly double?[] LinkSpeeds = [null, 2.5, 5, 8, 16, 32, 64];

    private readonly Inquiry _inquiry;
    private readonly string _name;
    private readonly List<DeviceNode> _devices;
    private readonly string? _ancestryError;

    public DiskAttachment(Inquiry inquiry, Disk disk, string name)
    {
        (_inquiry, _name) = (inquiry, name);
        (_devices, _ancestryError) = DeviceNode.Ancestry(inquiry, disk.DevicePath);
    }

    /// <summary>False behind VMD, a RAID card or an HBA, where the PCI function and its link belong to several drives.</summary>
    public bool HasOwnNvmeFunction =>
        PciFunction is { } function
        && function.Number(DeviceProperty.BaseClass).Value == MassStorageClass
        && function.Number(DeviceProperty.SubClass).Value == NvmSubclass;

    private DeviceNode? PciFunction => _devices.Find(device => device.IsPci);

    private DeviceNode? Controller => HasOwnNvmeFunction ? PciFunction : _devices.ElementAtOrDefault(1);

    /// <summary>The controller's service: <c>stornvme</c>, or <c>stornvme+nvmedisk</c> on the native path of Server 2025.</summary>
    public (string? Name, string? Version) Driver()
    {
        if (Controller is not { } controller)
        {
            _inquiry.Unknowns.Add(new($"driver of drive {_name}", _ancestryError ?? "the disk has no controller"));
            return (null, null);
        }

        var service = _inquiry.Note($"driver of drive {_name}", controller.Text(DeviceProperty.Service));
        var native = NativeNvmeService.Equals(
            _inquiry.Note($"disk driver of drive {_name}", _devices[0].Text(DeviceProperty.Service)),
            StringComparison.OrdinalIgnoreCase
        );
        return (
            native ? $"{service}+{NativeNvmeService}".TrimStart('+') : service,
            _inquiry.Note($"driver version of drive {_name}", controller.Text(DeviceProperty.DriverVersion))
        );
    }

    /// <summary>The disk's filters, then its controller's.</summary>
    public string[]? Filters()
    {
        var what = $"filter drivers of drive {_name}";
        if (Controller is not { } controller)
        {
            _inquiry.Unknowns.Add(new(what, _ancestryError ?? "the disk has no controller"));
            return null;
        }

        return
            _inquiry.Note(what, _devices[0].Filters()) is { } ofDisk
            && _inquiry.Note(what, controller.Filters()) is { } ofController
            ? [.. ofDisk.Union(ofController)]
            : null;
    }

    public PcieInfo? Pcie(bool isNvme)
    {
        var what = $"PCIe link of drive {_name}";
        if (isNvme && !HasOwnNvmeFunction)
        {
            _inquiry.Unknowns.Add(
                new(
                    what,
                    PciFunction is null
                        ? _ancestryError ?? "the drive is on no PCI bus"
                        : "Windows shows no NVMe function of the drive's own, as happens behind VMD or a RAID card"
                )
            );
        }

        if (PciFunction is not { } function)
        {
            return null;
        }

        var upwards = _devices[_devices.IndexOf(function)..];
        var root = upwards.Find(device => !device.IsPci);
        var top = upwards.TakeWhile(device => device.IsPci).Last();
        var place = new PcieInfo
        {
            Root = root?.Id,
            UpstreamPort = root is null || top == function ? null : top.PciAddress ?? top.Id,
        };
        if (!HasOwnNvmeFunction)
        {
            return place;
        }

        int? Count(DeviceProperty key) =>
            function.Number(key).Value is > 0 and <= ushort.MaxValue and var count ? (int)count : null;
        double? Speed(DeviceProperty key) => LinkSpeeds.ElementAtOrDefault(Count(key) ?? 0);

        var pcie = place with
        {
            Address = function.PciAddress,
            Speed = Speed(DeviceProperty.CurrentLinkSpeed),
            Width = Count(DeviceProperty.CurrentLinkWidth),
            MaxSpeed = Speed(DeviceProperty.MaxLinkSpeed),
            MaxWidth = Count(DeviceProperty.MaxLinkWidth),
            InterruptVectors = Count(DeviceProperty.InterruptMessageMaximum),
        };
        if (pcie.Speed is null || pcie.Width is null)
        {
            var error = function.Number(DeviceProperty.CurrentLinkSpeed).Error
                ?? function.Number(DeviceProperty.CurrentLinkWidth).Error;
            _inquiry.Unknowns.Add(new(what, error ?? "Windows reports none"));
        }

        return pcie;
    }

    /// <summary>The node of the nearest ancestor for which firmware names one.</summary>
    public Answer<int?> Node()
    {
        var error = _ancestryError;
        foreach (var device in _devices.Skip(1))
        {
            var node = device.Number(DeviceProperty.NumaNode);
            if (node.Value < ushort.MaxValue)
            {
                return new((int)node.Value);
            }

            error ??= node.ErrorCode == DeviceTreeCalls.NoSuchValue ? null : node.Error;

            // A proximity domain is firmware's number, which need not be Windows' own.
            if (device.Number(DeviceProperty.ProximityDomain).Value is { } domain)
            {
                return _inquiry.Ask<int?>(
                    "proximity",
                    $"{domain}",
                    () => SystemCalls.NodeOfProximityDomain(domain),
                    buffer => buffer.U16(0) < ushort.MaxValue ? buffer.U16(0) : null
                );
            }
        }

        return new(null, Error: error ?? "the firmware names no node for its slot");
    }
}
