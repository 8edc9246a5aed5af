using System.Globalization;
using System.Text.RegularExpressions;
using NumaIo.Model.Machines;

namespace NumaIo.Platform.Linux;

/// <summary>The PCI functions on the way to a device, as its real path under /sys/devices spells them.</summary>
internal sealed partial class PciPath
{
    private readonly SysFs _sys;
    private readonly string[] _segments;

    public PciPath(SysFs sys, string? devicePath)
    {
        _sys = sys;
        var segments = devicePath?.Split('/') ?? [];
        _segments = segments[..(Array.FindLastIndex(segments, Function().IsMatch) + 1)];
    }

    /// <summary>The folder of the function nearest to the device; null when it is not on PCI.</summary>
    public string? Folder => _segments.Length == 0 ? null : string.Join('/', _segments);

    /// <summary>Behind Intel VMD a drive may give -1 while the VMD function above it knows the node.</summary>
    public int? Node => (int?)Enumerable.Range(0, _segments.Length).Reverse()
        .Where(position => Function().IsMatch(_segments[position]))
        .Select(position => _sys.Number(string.Join('/', _segments[..(position + 1)]) + "/numa_node"))
        .FirstOrDefault(node => node >= 0);

    public PcieInfo? Describe()
    {
        // VMD starts a second PCI domain, and the root port is the first function in that one.
        var rootPort = Array.FindLastIndex(_segments, HostBridge().IsMatch) + 1;
        return Folder is null ? null : new()
        {
            Address = _segments[^1],
            Root = Array.Find(_segments, HostBridge().IsMatch),
            UpstreamPort = rootPort > 0 && rootPort < _segments.Length - 1 ? _segments[rootPort] : null,
            Speed = Speed("current_link_speed"),
            Width = Width("current_link_width"),
            MaxSpeed = Speed("max_link_speed"),
            MaxWidth = Width("max_link_width"),
            InterruptVectors = _sys.List($"{Folder}/msi_irqs")?.Length,
        };
    }

    private double? Speed(string file) =>
        double.TryParse(SysFs.Words(_sys.Text($"{Folder}/{file}")).FirstOrDefault(), CultureInfo.InvariantCulture, out var speed) && speed > 0 ? speed : null;

    // An unknown width reads as 0, 63 or 255.
    private int? Width(string file) => _sys.Number($"{Folder}/{file}") is >= 1 and <= 32 and var width ? (int)width : null;

    [GeneratedRegex(@"\A[0-9a-f]{4,}:[0-9a-f]{2}:[0-9a-f]{2}\.[0-7]\z")]
    private static partial Regex Function();

    [GeneratedRegex(@"\Apci[0-9a-f]{4,}:[0-9a-f]{2}\z")]
    private static partial Regex HostBridge();
}
