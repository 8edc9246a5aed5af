using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>Finds the filter drivers that a file's I/O passes before it reaches the disk.</summary>
internal static class VolumeFilterReader
{
    private const string VolumeClass = @"SYSTEM\CurrentControlSet\Control\Class\{71a27cdd-812a-11d0-bec7-08002be2092f}";

    /// <summary>Every mounted volume whose filters Windows tells.</summary>
    public static List<VolumeFilters> Read(Inquiry inquiry)
    {
        Lazy<string[]> ofEveryVolume = new(() =>
            [.. ClassFilters(inquiry, "UpperFilters"), .. ClassFilters(inquiry, "LowerFilters")]
        );
        List<VolumeFilters> found = [];
        foreach (
            var volume in VolumeUse
                .Read(inquiry)
                .Volumes.Where(volume => volume is { MountPoints: [_, ..], Disks: [_, ..] })
        )
        {
            var answer = inquiry.Ask(
                volume.Name,
                "minifilters",
                () => FilterCalls.Instances(volume.KernelName ?? volume.MountPoints[0]),
                Minifilters
            );
            if (inquiry.Note($"filter drivers of volume {volume.Label}", answer) is { } minifilters)
            {
                found.Add(
                    new(
                        volume.MountPoints,
                        volume.Disks is [var disk] ? $"#{disk}" : volume.Name,
                        [.. minifilters.Union(ofEveryVolume.Value)]
                    )
                );
            }
        }

        return found;
    }

    private static string[] Minifilters(RawBuffer instances) =>
        [
            .. instances
                .Entries(FilterCalls.RecordBytes)
                .Select(instance => instance.Slice(instance.U16(18), instance.U16(16)).Text())
                .OfType<string>(),
        ];

    private static string[] ClassFilters(Inquiry inquiry, string value)
    {
        var answer = inquiry.Registry(VolumeClass, value, buffer => buffer.TextList());
        return answer.ErrorCode == Win32Error.FileNotFound
            ? []
            : inquiry.Note($"{value} of the volume class", answer) ?? [];
    }
}
