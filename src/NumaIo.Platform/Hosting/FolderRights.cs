using System.Runtime.InteropServices;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Hosting;

/// <summary>Asks the OS whether a folder could be written to, and writes nothing.</summary>
public static partial class FolderRights
{
    private const uint AddFile = 0x2;
    private const uint AddSubdirectory = 0x4;
    private const uint BackupSemantics = 0x02000000;
    private const int AccessDenied = 5;
    private const int WriteProtected = 19;
    private const int WriteAndSearch = 2 | 1;

    /// <summary>Why no file could be made in the folder, which need not exist yet. Null when one could.</summary>
    public static string? WhyUnwritable(string folder)
    {
        var nearest = Path.GetFullPath(folder);
        while (!Path.Exists(nearest) && Path.GetDirectoryName(nearest) is { } parent)
        {
            nearest = parent;
        }

        if (!Directory.Exists(nearest))
        {
            return $"{nearest} is not a folder.";
        }

        if (!OperatingSystem.IsWindows())
        {
            return Access(nearest, WriteAndSearch) == 0 ? null : LastError();
        }

        using var handle = StorageCalls.Open(
            nearest,
            Directory.Exists(folder) ? AddFile : AddSubdirectory,
            BackupSemantics
        );

        // Another failure, such as a sharing violation, says nothing about new files.
        return handle.IsInvalid && Marshal.GetLastPInvokeError() is AccessDenied or WriteProtected ? LastError() : null;
    }

    private static string LastError() => Marshal.GetLastPInvokeErrorMessage().TrimEnd('.') + ".";

    [LibraryImport("libc", EntryPoint = "access", SetLastError = true, StringMarshalling = StringMarshalling.Utf8)]
    private static partial int Access(string path, int mode);
}
