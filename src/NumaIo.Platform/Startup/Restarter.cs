using System.Security.Cryptography;
using System.Text;
using NumaIo.Model;
using NumaIo.Platform.Processes;

namespace NumaIo.Platform.Startup;

/// <summary>The only code that restarts the machine or installs a start-up task. A hook, when one is named, does all of it instead.</summary>
public static class Restarter
{
    public const string HookVariable = "NUMAIO_RESTART_HOOK";

    private const string Description = "Goes on with a NumaIo campaign after a BIOS change";

    public static bool HasHook => Hook is not null;

    private static string? Hook =>
        Environment.GetEnvironmentVariable(HookVariable) is { Length: > 0 } hook ? hook : null;

    public static void ThrowIfUnable()
    {
        if (Obstacle() is { } obstacle)
        {
            throw new NumaIoException("restart-refused", $"--reboot cannot work here. {obstacle}");
        }
    }

    public static void Restart()
    {
        var refusal = Hook switch
        {
            { } hook => SystemTool.Refusal(hook, "restart"),
            _ when OperatingSystem.IsWindows() => SystemTool.Refusal(
                SystemTool.InWindows("shutdown.exe"),
                "/r",
                "/t",
                "10",
                "/d",
                "p:1:1",
                "/c",
                "NumaIo is applying a BIOS change."
            ),
            _ => SystemTool.Refusal("systemctl", "reboot"),
        };
        ThrowIf(refusal, "The machine did not restart", "The BIOS change is staged, so restart it by hand.");
    }

    public static void Register(string folder, SelfCommand command)
    {
        var name = NameFor(folder);
        var refusal = Hook switch
        {
            { } hook => SystemTool.Refusal(hook, ["register", name, command.Executable, .. command.Arguments]),
            _ when OperatingSystem.IsWindows() => ScheduledTask.Register(
                name,
                ScheduledTask.Definition(command, Description, atStartUp: true)
            ),
            _ => SystemdUnit.Register(name, SystemdUnit.Definition(command, Description)),
        };
        ThrowIf(
            refusal,
            $"The start-up task {name} could not be registered",
            "Fix that and run the same command, or leave out --reboot and change the BIOS by hand."
        );
    }

    /// <summary>A task that is not there is no error.</summary>
    public static void Unregister(string folder)
    {
        var name = NameFor(folder);
        var refusal = Hook switch
        {
            { } hook => SystemTool.Refusal(hook, "unregister", name),
            _ when !OperatingSystem.IsWindows() => SystemdUnit.Remove(name),
            _ when !Environment.IsPrivilegedProcess => "only an administrator can see it",
            _ => ScheduledTask.Remove(name) || !ScheduledTask.Exists(name) ? null : "the Task Scheduler refused",
        };
        ThrowIf(
            refusal,
            $"The start-up task {name} could not be removed",
            "Remove it by hand, or it runs at the next boot."
        );
    }

    /// <summary>One name for each results folder, so that campaigns never remove each other's task or credential.</summary>
    public static string NameFor(string folder)
    {
        var path = OperatingSystem.IsWindows() ? folder.ToUpperInvariant() : folder;
        return "numaio-resume-"
            + Convert.ToHexString(SHA256.HashData(Encoding.UTF8.GetBytes(path)), 0, 6).ToLowerInvariant();
    }

    private static string? Obstacle()
    {
        if (Hook is { } hook)
        {
            return Path.IsPathFullyQualified(hook) && File.Exists(hook)
                ? null
                : $"{HookVariable} must be the full path of a program, and '{hook}' is not.";
        }

        if (!Environment.IsPrivilegedProcess)
        {
            var account = OperatingSystem.IsWindows() ? "an administrator" : "root";
            return $"Run as {account}, or leave it out and restart by hand.";
        }

        return OperatingSystem.IsWindows() || SystemdUnit.IsAvailable
            ? null
            : $"This system does not run systemd. Name your own program in {HookVariable}, or leave it out and restart by hand.";
    }

    private static void ThrowIf(string? refusal, string what, string remedy)
    {
        if (refusal is not null)
        {
            throw new NumaIoException("restart-failed", $"{what}: {refusal.TrimEnd('.')}. {remedy}", ExitCode.Failed);
        }
    }
}
