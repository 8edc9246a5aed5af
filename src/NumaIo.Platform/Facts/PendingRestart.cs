using Microsoft.Win32;
using NumaIo.Model.Machines;
using NumaIo.Platform.Linux;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;

namespace NumaIo.Platform.Facts;

/// <summary>Whether an installed update waits for a restart, which may then change the OS build.</summary>
internal static class PendingRestart
{
    // Debian and Ubuntu make it. Other distributions leave no such mark.
    private const string LinuxMark = "/run/reboot-required";
    private const int NoSuchFile = 2;

    // Each exists only while a restart is due.
    private static readonly string[] WindowsKeys =
    [
        @"SOFTWARE\Microsoft\Windows\CurrentVersion\Component Based Servicing\RebootPending",
        @"SOFTWARE\Microsoft\Windows\CurrentVersion\WindowsUpdate\Auto Update\RebootRequired",
    ];

    public static Answer<bool?> Read(OsKind os, IProbes probes)
    {
        if (os != OsKind.Windows)
        {
            var mark = new SysFs(probes).Read(LinuxMark);
            return mark.Data is not null || mark.ErrorCode == NoSuchFile
                ? new(mark.Data is not null)
                : new(null, mark.ErrorCode, mark.Error);
        }

        var inquiry = new Inquiry(probes);
        var answers = WindowsKeys
            .Select(key => inquiry.Ask<bool?>($@"HKLM\{key}", "exists", () => Exists(key), buffer => buffer.U8(0) != 0))
            .ToList();
        return answers.Find(answer => answer.Value == true) ?? answers.Find(answer => answer.Failed) ?? answers[0];
    }

    private static ProbeResult Exists(string path)
    {
        if (!OperatingSystem.IsWindows())
        {
            throw new PlatformNotSupportedException();
        }

        using var key = Registry.LocalMachine.OpenSubKey(path);
        return new(BitConverter.GetBytes(key is not null));
    }
}
