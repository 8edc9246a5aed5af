using System.Runtime.InteropServices;
using System.Text;

namespace NumaIo.Platform;

/// <summary>What it takes for a rename to succeed and to last.</summary>
public static class Renaming
{
    // On Windows a virus scanner or a reader holds a new file for a moment, and a rename fails meanwhile.
    public static void Patiently(Action rename)
    {
        for (var attempt = 1; ; attempt++)
        {
            try
            {
                rename();
                return;
            }
            catch (Exception failure)
                when (failure is IOException or UnauthorizedAccessException
                    && OperatingSystem.IsWindows()
                    && attempt < 12
                )
            {
                Thread.Sleep(50 * attempt);
            }
        }
    }

    // NTFS journals a rename. Linux keeps one only once its folder is flushed, which .NET cannot do. Some file systems refuse; that is no error.
    public static void FlushFolder(string folder)
    {
        if (
            OperatingSystem.IsLinux()
            && open(Encoding.UTF8.GetBytes(folder + '\0'), CloseOnExec) is >= 0 and var descriptor
        )
        {
            _ = fsync(descriptor);
            _ = close(descriptor);
        }
    }

    private const int CloseOnExec = 0x80000;

    [DllImport("libc")]
    private static extern int open(byte[] path, int flags);

    [DllImport("libc")]
    private static extern int fsync(int descriptor);

    [DllImport("libc")]
    private static extern int close(int descriptor);
}
