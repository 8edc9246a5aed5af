using System.Diagnostics;
using NumaIo.Model;
using NumaIo.Platform.Processes;

namespace NumaIo.Platform.Startup;

/// <summary>Hands an admitted campaign to a NumaIo that outlives this logon.</summary>
public static class Detach
{
    private static readonly TimeSpan StartLimit = TimeSpan.FromMinutes(2);

    /// <summary>Returns once the other process has written to the log.</summary>
    /// <param name="noTask">Why a scheduled task would not do, if that is known.</param>
    /// <returns>A warning when it will not outlive a logoff.</returns>
    public static string? Start(SelfCommand command, string log, string? noTask)
    {
        var logged = Length(log);
        void AwaitStart()
        {
            for (var clock = Stopwatch.StartNew(); Length(log) == logged; Thread.Sleep(100))
            {
                if (clock.Elapsed > StartLimit)
                {
                    throw new NumaIoException(
                        "detach-failed",
                        "The detached NumaIo did not start. Run without --detach to see why.",
                        ExitCode.Failed
                    );
                }
            }
        }

        if (OperatingSystem.IsWindows())
        {
            return OnWindows(command, AwaitStart, noTask);
        }

        // The script is constant: the command reaches it as arguments, which the shell does not interpret.
        string[] script =
        [
            "-c",
            "setsid \"$@\" </dev/null >/dev/null 2>&1 &",
            "sh",
            command.Executable,
            .. command.Arguments,
        ];
        using var shell = Process.Start(
            new ProcessStartInfo("/bin/sh", script) { WorkingDirectory = command.WorkingFolder }
        )!;
        shell.WaitForExit();
        AwaitStart();
        return null;
    }

    // A logoff ends every process of a desktop logon, however it was started. Only a task escapes that.
    private static string? OnWindows(SelfCommand command, Action awaitStart, string? noTask)
    {
        var task = $"NumaIo-detach-{Environment.ProcessId}";
        string? refusal;
        try
        {
            refusal = noTask
                ?? ScheduledTask.Register(
                    task,
                    ScheduledTask.Definition(command, "Starts one detached NumaIo campaign.", atStartUp: false)
                )
                ?? (ScheduledTask.Start(task) ? null : "the task did not start");
            if (refusal is null)
            {
                awaitStart();
                return null;
            }
        }
        finally
        {
            ScheduledTask.Remove(task);
        }

        var brokeAway = WindowsDetachedProcess.Start(command);
        awaitStart();
        return brokeAway && Process.GetCurrentProcess().SessionId == 0
            ? null
            : $"The campaign will outlive this console but not a logoff, because no scheduled task could start it ({refusal.TrimEnd('.')}). For that, run as an administrator, with local paths.";
    }

    private static long Length(string log) => File.Exists(log) ? new FileInfo(log).Length : 0;
}
