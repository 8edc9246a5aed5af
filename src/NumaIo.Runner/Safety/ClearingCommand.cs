using System.Text.RegularExpressions;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Runner.Safety;

/// <summary>A command that the user can run to blank an ordinary data disk. It finds the disk by serial, and does nothing unless exactly one has it.</summary>
internal static partial class ClearingCommand
{
    // Any other signature may be one member of a pool or array, or hold another system's memory.
    private static readonly string[] PlainFileSystems = ["NTFS", "ReFS", "exFAT", "FAT", "ext2/3/4", "XFS", "F2FS", "UDF"];

    /// <summary>Null for any other disk, and for a serial that a shell could misread.</summary>
    public static string? For(Drive disk) =>
        disk.InUse.Count == 0 || !disk.InUse.All(IsOrdinary) || disk.Serial?.Trim() is not { } serial || !PlainSerial().IsMatch(serial) ? null
        : disk.Path.StartsWith('#') ? PowerShell(serial)
        : Shell(serial);

    private static bool IsOrdinary(string reason) =>
        DriveUse.KindOf(reason) is DriveUse.Partitioned or DriveUse.Mounted || PlainFileSystems.Any(name => reason == DriveUse.Reason(DriveUse.Signature, name));

    // Get-Disk gives an NVMe drive's EUI as SerialNumber. The label's serial is in AdapterSerialNumber, followed by a controller id.
    // Clear-Disk asks before it acts, and only takes a disk that has a partition table.
    private static string PowerShell(string serial) =>
        "$disk = @(Get-Disk | Where-Object { @(\"$($_.SerialNumber)\".Trim(), (\"$($_.AdapterSerialNumber)\".Trim() -replace '\\s*_[0-9A-F]{4}$')) "
        + $"-ccontains {PowerShellText.Quote(serial)} }}); "
        + "if ($disk.Count -ne 1) { throw 'Not exactly one disk has that serial.' } "
        + "else { $disk | Where-Object PartitionStyle -eq RAW | Initialize-Disk -Confirm; $disk | Clear-Disk -RemoveData -RemoveOEM }";

    // No match or several give a name that is no device. wipefs itself refuses a disk that is mounted.
    private static string Shell(string serial) => $"wipefs --all \"$(lsblk -dnpo NAME,SERIAL | awk 'NF == 2 && $2 == \"{serial}\" {{ print $1 }}')\"";

    [GeneratedRegex(@"\A[A-Za-z0-9._:+-]+\z")]
    private static partial Regex PlainSerial();
}
