using System.Runtime.InteropServices;
using System.Text;
using Microsoft.Win32.SafeHandles;
using NumaIo.Platform.Disks;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Windows.Native;

/// <summary>Questions to disks and volumes. Nothing here opens a device for writing.</summary>
internal static class StorageCalls
{
    public const uint NoAccess = 0;
    public const uint ReadAccess = 0x80000000;
    public const uint AllowFolder = 0x02000000;

    private const uint ShareReadWrite = 3;
    private const uint OpenExisting = 3;
    private const uint NoBuffering = 0x20000000;
    private const int ReplyBytes = 4096;
    private const int SectorAlignment = 64 << 10;

    public static SafeFileHandle Open(string path, uint access, uint flags = 0) => Kernel32.CreateFileW(path, access, ShareReadWrite, 0, OpenExisting, flags, 0);

    public static ProbeResult Control(string path, Ioctl code, byte[]? input = null, int replyBytes = ReplyBytes)
    {
        using var device = Open(path, NoAccess);
        return device.IsInvalid ? Calls.LastError() : Control(device, code, input, replyBytes);
    }

    public static ProbeResult Control(SafeFileHandle device, Ioctl code, byte[]? input = null, int replyBytes = ReplyBytes) =>
        Calls.Growing(Math.Max(replyBytes, input?.Length ?? 0), (byte[] buffer, ref int length) =>
            Calls.ErrorUnless(Kernel32.DeviceIoControl(device, (uint)code, input, input?.Length ?? 0, buffer, buffer.Length, out length, 0)));

    public static ProbeResult Volumes()
    {
        var name = new byte[1024];
        var search = Kernel32.FindFirstVolumeW(name, name.Length / sizeof(char));
        if (search == -1)
        {
            return Calls.LastError();
        }

        var names = new StringBuilder();
        int error;
        do
        {
            names.Append(new RawBuffer(name).Text()).Append('\0');
            error = Calls.ErrorUnless(Kernel32.FindNextVolumeW(search, name, name.Length / sizeof(char)));
        }
        while (error == 0);

        Kernel32.FindVolumeClose(search);
        return error == Win32Error.NoMoreFiles ? new(Encoding.Unicode.GetBytes(names.ToString())) : Calls.Failed(error);
    }

    /// <param name="volume">As Windows lists it: <c>\\?\Volume{...}\</c>. With the last backslash it would open the root folder.</param>
    public static ProbeResult Extents(string volume) => Control(volume.TrimEnd('\\'), Ioctl.VolumeGetVolumeDiskExtents);

    public static ProbeResult KernelName(string volume) => Calls.Text((buffer, size) => Kernel32.QueryDosDeviceW(volume.Trim('\\', '?'), buffer, size) > 0);

    public static ProbeResult MountPoints(string volume) => Calls.Text((buffer, size) => Kernel32.GetVolumePathNamesForVolumeNameW(volume, buffer, size, out _));

    /// <summary>One in-use reason a line. The sectors hold the user's data, so they never leave this method.</summary>
    public static ProbeResult Signatures(string path, long capacity)
    {
        using var disk = Open(path, ReadAccess, NoBuffering);
        if (disk.IsInvalid)
        {
            return Calls.LastError();
        }

        var tailBytes = (int)Math.Min(capacity, DiskSignatures.TailBytes);
        var head = ReadSectors(disk, 0, (int)Math.Min(capacity, DiskSignatures.HeadBytes));
        var tail = head.Data is null ? head : ReadSectors(disk, capacity - tailBytes, tailBytes);
        return tail.Data is null ? tail : ProbeResult.Of(string.Join('\n', DiskSignatures.Reasons(head.Data, tail.Data)));
    }

    private static unsafe ProbeResult ReadSectors(SafeFileHandle disk, long offset, int length)
    {
        var buffer = (byte*)NativeMemory.AlignedAlloc((nuint)length, SectorAlignment);
        try
        {
            if (!Kernel32.SetFilePointerEx(disk, offset, 0, 0) || !Kernel32.ReadFile(disk, buffer, length, out var read, 0))
            {
                return Calls.LastError();
            }

            return read == length
                ? new(new ReadOnlySpan<byte>(buffer, length).ToArray())
                : ProbeResult.Failed(Win32Error.BadLength, $"the disk gave {read} of {length} bytes at offset {offset}");
        }
        finally
        {
            NativeMemory.AlignedFree(buffer);
        }
    }
}
