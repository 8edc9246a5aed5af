using System.Text.RegularExpressions;
using NumaIo.Model.Health;

namespace NumaIo.Platform.Health;

/// <summary>Picks the storage and hardware faults out of the records of /dev/kmsg.</summary>
internal static partial class KernelLogDecoder
{
    private const int LongestMessage = 300;

    /// <summary>Null for a record of anything else.</summary>
    /// <param name="record"><c>priority,sequence,time,flags;text</c>, then lines of properties.</param>
    public static SystemEvent? Decode(string record, ILookup<string, string> drives)
    {
        // Priorities from 8 up belong to programs, which may write anything.
        if (KernelRecord().Match(record) is not { Success: true } parsed || parsed.Groups[1].Value is not { } text || KindOf(text) is not { } kind)
        {
            return null;
        }

        // nvme0c3n1 is the path to a disk through controller nvme3.
        var names = Device().Matches(text).Select(device => device.Groups["controller"].Success ? "nvme" + device.Groups["controller"].Value : device.Value);
        return new(kind, "kernel", text[..Math.Min(text.Length, LongestMessage)]) { Drives = [.. names.SelectMany(name => drives[name]).Distinct()] };
    }

    private static SystemEventKind? KindOf(string text) =>
        Removal().IsMatch(text) ? SystemEventKind.Removal
        : Reset().IsMatch(text) ? SystemEventKind.Reset
        : IoError().IsMatch(text) ? SystemEventKind.IoError
        : Retry().IsMatch(text) ? SystemEventKind.Retry
        : Hardware().IsMatch(text) ? SystemEventKind.HardwareError
        : null;

    [GeneratedRegex(@"\A[0-7],[^;\n]*;(.*)")]
    private static partial Regex KernelRecord();

    [GeneratedRegex(@"\b(nvme\d+c(?<controller>\d+)n\d+|nvme\d+(n\d+)?|[sv]d[a-z]+|loop\d+|[0-9a-f]{4,5}:[0-9a-f]{2}:[0-9a-f]{2}\.[0-7])\b")]
    private static partial Regex Device();

    [GeneratedRegex(@"\Anvme nvme\d+: (Removing after probe failure|Disabling device after reset failure)|\Anvme\d+n\d+: detected capacity change from \d+ to 0\z|pciehp: .*(Link Down|Card not present)")]
    private static partial Regex Removal();

    [GeneratedRegex(@"\Anvme nvme\d+: .*(reset controller|resetting controller|controller is down|disable controller|after slot reset)")]
    private static partial Regex Reset();

    [GeneratedRegex(@"\b(I/O|timeout|protection|critical (medium|target|nexus)) error, dev ")]
    private static partial Regex IoError();

    [GeneratedRegex(@"\Anvme nvme\d+: .*timeout, (aborting|completion polled)")]
    private static partial Regex Retry();

    [GeneratedRegex(@"\[Hardware Error\]|PCIe Bus Error|DPC: containment event|\AEDAC .* (CE|UE) ")]
    private static partial Regex Hardware();
}
