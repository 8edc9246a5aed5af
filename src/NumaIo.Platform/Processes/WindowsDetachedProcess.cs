using System.ComponentModel;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Processes;

/// <summary>Starts a process with no console and none of our handles, outside the job that WinRM and OpenSSH end with their connection.</summary>
internal static unsafe class WindowsDetachedProcess
{
    private const uint DetachedProcess = 0x8;
    private const uint NewProcessGroup = 0x200;
    private const uint BreakAwayFromJob = 0x1000000;
    private const int StartupInfoBytes = 104;

    /// <returns>False when it had to stay in a job.</returns>
    public static bool Start(SelfCommand command)
    {
        if (TryStart(command, BreakAwayFromJob, out var free))
        {
            return free;
        }

        WindowsJob.SpareChildren();
        return TryStart(command, 0, out _) ? false : throw new Win32Exception();
    }

    private static bool TryStart(SelfCommand command, uint flags, out bool free)
    {
        free = false;
        var startup = new SuspendedProcess.StartupInfoEx { Size = StartupInfoBytes };
        fixed (
            char* line = $"{SelfCommand.WindowsQuoted(command.Executable)} {command.WindowsArguments()}\0".ToCharArray()
        )
        {
            flags |= DetachedProcess | NewProcessGroup;
            if (
                SuspendedProcess.CreateProcessW(
                    command.Executable,
                    line,
                    0,
                    0,
                    0,
                    flags,
                    null,
                    command.WorkingFolder,
                    &startup,
                    out var started
                ) == 0
            )
            {
                return false;
            }

            // Breaking away from nested jobs succeeds even when it ends at an outer one that forbids it.
            free = Kernel32.IsProcessInJob(started.Process, 0, out var inJob) && inJob == 0;
            _ = SuspendedProcess.CloseHandle(started.Process);
            _ = SuspendedProcess.CloseHandle(started.Thread);
            return true;
        }
    }
}
