using NumaIo.Model.Machines;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>Why a disk must not be written. A check that fails is itself a reason.</summary>
internal static class DiskUse
{
    public static IReadOnlyList<string> Reasons(Inquiry inquiry, Disk disk, string? bus, bool hidden, VolumeUse volumes)
    {
        List<string> reasons = [];
        reasons.AddRange(disk.Number.Value is { } number ? volumes.Of(number) : [Unreadable("disk number", disk.Number)]);
        reasons.AddRange(disk.Layout.Value ?? [Unreadable("partition table", disk.Layout)]);
        if (bus == StorageDecoder.SpacesBus)
        {
            reasons.Add(DriveUse.Reason(DriveUse.Pooled, "a virtual disk of Storage Spaces"));
        }

        if (hidden)
        {
            reasons.Add(DriveUse.Reason(DriveUse.Held, "Windows hides this disk, as it does the members of a pool"));
        }

        if (disk.Clustered.Value)
        {
            reasons.Add(DriveUse.Reason(DriveUse.Clustered, "a failover cluster owns it"));
        }
        else if (disk.Clustered.Failed && !ClusteringIsAbsent(inquiry))
        {
            reasons.Add(Unreadable("cluster state", disk.Clustered));
        }

        // The sectors repeat what Windows has already said of a table that it knows.
        var knownTable = disk.Layout.Value is { Length: > 0 };
        reasons.AddRange(disk.Signatures.Value?.Where(reason => !knownTable || DriveUse.KindOf(reason) != DriveUse.Partitioned)
            ?? [Unreadable("first and last sectors", disk.Signatures)]);
        return [.. reasons.Distinct()];
    }

    public static string Unreadable<T>(string check, Answer<T> answer) =>
        DriveUse.Reason(DriveUse.Unreadable, $"{check}: {answer.Error}{(answer.ErrorCode == Win32Error.AccessDenied ? "; run elevated" : "")}");

    // Without the cluster service no disk is clustered, whether or not its driver knows the question.
    private static bool ClusteringIsAbsent(Inquiry inquiry) =>
        inquiry.Registry(@"SYSTEM\CurrentControlSet\Services\ClusSvc", "Start", buffer => buffer.U32(0)).ErrorCode == Win32Error.FileNotFound;
}
