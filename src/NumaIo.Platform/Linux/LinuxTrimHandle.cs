using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;
using NumaIo.Platform.Disks;

namespace NumaIo.Platform.Linux;

/// <summary>A block device, held exclusively so that nothing mounts it meanwhile.</summary>
internal sealed class LinuxTrimHandle(string path, IHost host) : ITrimHandle
{
    private const uint BlkDiscard = 0x1277;
    private const int FromEnd = 2;
    private const int NotSupported = 95;

    private readonly SafeFileHandle _disk = Libc.OpenToTrim(path)
        ?? throw new IOException($"{path} cannot be opened: {Libc.LastFailure().Error}");

    // This link leads to what is open, whatever its name has become. A file or a partition has no serial.
    public string? Serial => host.ReadSerial($"/proc/self/fd/{_disk.DangerousGetHandle()}");

    public long? CapacityBytes => Libc.Seek(_disk, 0, FromEnd) is >= 0 and var end ? end : null;

    public void Trim(long offset, long length)
    {
        Span<long> range = [offset, length];
        if (Libc.Ioctl(_disk, BlkDiscard, MemoryMarshal.AsBytes(range)) != 0)
        {
            var failure = Libc.LastFailure();
            throw new IOException(failure.ErrorCode == NotSupported ? ITrimHandle.Unsupported : failure.Error);
        }
    }

    public void Dispose() => _disk.Dispose();
}
