using System.Runtime.InteropServices;
using System.Text;
using Microsoft.Win32.SafeHandles;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Linux;

/// <summary>The C library calls that .NET does not offer. Only <see cref="OpenToTrim"/> opens anything for writing.</summary>
internal static unsafe partial class Libc
{
    public const int NoSuchFile = 2;
    public const int Busy = 16;
    public const int OpenExclusive = 0x80;
    public const int OpenNonBlocking = 0x800;
    public const uint NvmeAdminCommand = 0xC0484E41;
    public const int NvmeCommandBytes = 72;

    private const string Library = "libc";
    private const int CloseOnExec = 0x80000;
    private const int ReadWrite = 2;
    private const int PathMax = 4096;

    public static int OpenDirect => RuntimeInformation.ProcessArchitecture is Architecture.Arm64 ? 0x10000 : 0x4000;

    public static ProbeResult LastFailure() => ProbeResult.Failed(Marshal.GetLastPInvokeError(), Marshal.GetLastPInvokeErrorMessage());

    public static SafeFileHandle? OpenForReading(string path, int flags) =>
        Open(path, flags | CloseOnExec) is >= 0 and var descriptor ? new(descriptor, ownsHandle: true) : null;

    public static SafeFileHandle? OpenToTrim(string path) =>
        Open(path, ReadWrite | OpenExclusive | CloseOnExec) is >= 0 and var descriptor ? new(descriptor, ownsHandle: true) : null;

    public static string? RealPath(string path)
    {
        var buffer = stackalloc byte[PathMax];
        return RealPath(path, buffer) is null ? null : Encoding.UTF8.GetString(MemoryMarshal.CreateReadOnlySpanFromNullTerminated(buffer));
    }

    /// <summary>Follows links. Null when nothing is there.</summary>
    public static FileStatus? Status(string path)
    {
        const int CurrentFolder = -100;
        const uint BasicFields = 0x7FF;
        return Statx(CurrentFolder, path, 0, BasicFields, out var status) == 0 ? status : null;
    }

    [LibraryImport(Library, EntryPoint = "lseek", SetLastError = true)]
    public static partial long Seek(SafeFileHandle file, long offset, int whence);

    [LibraryImport(Library, EntryPoint = "read", SetLastError = true)]
    public static partial nint Read(SafeFileHandle file, Span<byte> buffer, nuint length);

    [LibraryImport(Library, EntryPoint = "ioctl", SetLastError = true)]
    public static partial int Ioctl(SafeFileHandle file, nuint request, Span<byte> argument);

    [LibraryImport(Library, EntryPoint = "sched_setaffinity", SetLastError = true)]
    public static partial int SetAffinity(int thread, nuint maskBytes, ReadOnlySpan<ulong> mask);

    [LibraryImport(Library, EntryPoint = "open", SetLastError = true, StringMarshalling = StringMarshalling.Utf8)]
    private static partial int Open(string path, int flags);

    [LibraryImport(Library, EntryPoint = "realpath", SetLastError = true, StringMarshalling = StringMarshalling.Utf8)]
    private static partial byte* RealPath(string path, byte* resolved);

    [LibraryImport(Library, EntryPoint = "statx", SetLastError = true, StringMarshalling = StringMarshalling.Utf8)]
    private static partial int Statx(int folder, string path, int flags, uint fields, out FileStatus status);
}

/// <summary><c>struct statx</c>, which is laid out alike on every architecture.</summary>
[StructLayout(LayoutKind.Explicit, Size = 256)]
internal readonly struct FileStatus
{
    [FieldOffset(28)]
    private readonly ushort _mode;
    [FieldOffset(128)]
    private readonly uint _ownMajor;
    [FieldOffset(132)]
    private readonly uint _ownMinor;
    [FieldOffset(136)]
    private readonly uint _volumeMajor;
    [FieldOffset(140)]
    private readonly uint _volumeMinor;

    public bool IsRegularFile => (_mode & 0xF000) == 0x8000;

    /// <summary><c>major:minor</c> when this is a block device.</summary>
    public string? BlockDevice => (_mode & 0xF000) == 0x6000 ? $"{_ownMajor}:{_ownMinor}" : null;

    /// <summary><c>major:minor</c> of the file system that holds it.</summary>
    public string Volume => $"{_volumeMajor}:{_volumeMinor}";
}
