using System.Buffers.Binary;
using Microsoft.Win32.SafeHandles;
using NumaIo.Platform.Disks;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>A physical drive that is open for writing.</summary>
internal sealed class WindowsTrimHandle : ITrimHandle
{
    private const uint WriteAccess = 0x40000000;
    private const uint ManageDataSet = 0x2D9404;
    private const int TrimAction = 1;
    private const uint NotFileSystemAllocated = 0x80000000;
    private const int HeaderBytes = 28;
    private const int RangeOffset = 32;
    private const int RangeBytes = 16;

    private readonly Inquiry _inquiry = new(new LiveProbes());
    private readonly SafeFileHandle _handle;
    private readonly Disk _disk;

    public WindowsTrimHandle(string path)
    {
        var number = WindowsPaths.DiskNumber(path) ?? throw new IOException($"{path} is not a disk");
        var device = $@"\\.\PhysicalDrive{number}";
        _handle = StorageCalls.Open(device, StorageCalls.ReadAccess | WriteAccess);
        if (_handle.IsInvalid)
        {
            throw new IOException($"{path} cannot be opened: {Calls.LastError().Error}");
        }

        _disk = new(_inquiry, device, _handle);
    }

    public string? Serial =>
        _disk.Identity(_disk.DevicePath).Serial is var serial && !_inquiry.AnythingHung ? serial : null;

    public long? CapacityBytes => _disk.Geometry.Value?.CapacityBytes;

    /// <summary>DEVICE_MANAGE_DATA_SET_ATTRIBUTES, then one DEVICE_DATA_SET_RANGE.</summary>
    public static byte[] Request(long offset, long length)
    {
        var request = new byte[RangeOffset + RangeBytes];
        uint[] header = [HeaderBytes, TrimAction, NotFileSystemAllocated, 0, 0, RangeOffset, RangeBytes];
        Buffer.BlockCopy(header, 0, request, 0, HeaderBytes);
        BinaryPrimitives.WriteInt64LittleEndian(request.AsSpan(RangeOffset), offset);
        BinaryPrimitives.WriteInt64LittleEndian(request.AsSpan(RangeOffset + sizeof(long)), length);
        return request;
    }

    public void Trim(long offset, long length)
    {
        if (_disk.TrimEnabled.Value == false)
        {
            throw new IOException(ITrimHandle.Unsupported);
        }

        var request = Request(offset, length);
        var error = Calls.ErrorUnless(
            Kernel32.DeviceIoControl(_handle, ManageDataSet, request, request.Length, [], 0, out _, 0)
        );
        if (error is Win32Error.InvalidFunction or Win32Error.NotSupported)
        {
            throw new IOException(ITrimHandle.Unsupported);
        }

        if (error != 0)
        {
            throw new IOException(Calls.Failed(error).Error);
        }
    }

    public void Dispose() => _handle.Dispose();
}
