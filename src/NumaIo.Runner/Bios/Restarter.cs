using System.Security.Cryptography;
using System.Text;
using NumaIo.Model;
using NumaIo.Runner.Detaching;
using NumaIo.Store;

namespace NumaIo.Runner.Bios;

/// <summary>The only code that restarts the machine or installs a start-up task. A hook, when one is named, does all of it instead.</summary>
public static class Restarter
{
    public const string HookVariable = "NUMAIO_RESTART_HOOK";

    private const string Description = "Goes on with a NumaIo campaign after a BIOS change";

    internal static bool HasHook => Hook is not null;

    private static string? Hook => Environment.GetEnvironmentVariable(HookVariable) is { Length: > 0 } hook ? hook : null;

    public static void ThrowIfUnable()
    {
        var obstacle = Hook is { } hook ? Path.IsPathFullyQualified(hook) && File.Exists(hook) ? null : $"{HookVariable} must be the full path of a program, and '{hook}' is not."
            : !Environment.IsPrivilegedProcess ? $"Run as {(OperatingSystem.IsWindows() ? "an administrator" : "root")}, or leave it out and restart by hand."
            : OperatingSystem.IsWindows() || SystemdUnit.IsAvailable ? null
            : $"This system does not run systemd. Name your own program in {HookVariable}, or leave it out and restart by hand.";
        if (obstacle is not null)
        {
            throw new NumaIoException("restart-refused", $"--reboot cannot work here. {obstacle}");
        }
    }

    public static void Restart()
    {
        var refusal = Hook is { } hook ? SystemTool.Refusal(hook, "restart")
            : OperatingSystem.IsWindows() ? SystemTool.Refusal(SystemTool.InWindows("shutdown.exe"), "/r", "/t", "10", "/d", "p:1:1", "/c", "NumaIo is applying a BIOS change.")
            : SystemTool.Refusal("systemctl", "reboot");
        ThrowIf(refusal, "The machine did not restart", "The BIOS change is staged, so restart it by hand.");
    }

    internal static void Register(ResultsFolder folder, SelfCommand command)
    {
        var name = NameFor(folder);
        var refusal = Hook is { } hook ? SystemTool.Refusal(hook, ["register", name, command.Executable, .. command.Arguments])
            : OperatingSystem.IsWindows() ? ScheduledTask.Register(name, ScheduledTask.Definition(command, Description, atStartUp: true))
            : SystemdUnit.Register(name, SystemdUnit.Definition(command, Description));
        ThrowIf(refusal, $"The start-up task {name} could not be registered", "Mend that and run the same command, or leave out --reboot and change the BIOS by hand.");
    }

    /// <summary>A task that is not there is no error.</summary>
    internal static void Unregister(ResultsFolder folder)
    {
        var name = NameFor(folder);
        var refusal = Hook is { } hook ? SystemTool.Refusal(hook, "unregister", name)
            : !OperatingSystem.IsWindows() ? SystemdUnit.Remove(name)
            : !Environment.IsPrivilegedProcess ? "only an administrator can see it"
            : ScheduledTask.Remove(name) || !ScheduledTask.Exists(name) ? null
            : "the Task Scheduler refused";
        ThrowIf(refusal, $"The start-up task {name} could not be removed", "Remove it by hand, or it runs at the next boot.");
    }

    /// <summary>One name for each results folder, so that campaigns never remove each other's task or credential.</summary>
    internal static string NameFor(ResultsFolder folder)
    {
        var path = OperatingSystem.IsWindows() ? folder.Root.ToUpperInvariant() : folder.Root;
        return "numaio-resume-" + Convert.ToHexString(SHA256.HashData(Encoding.UTF8.GetBytes(path)), 0, 6).ToLowerInvariant();
    }

    private static void ThrowIf(string? refusal, string what, string remedy)
    {
        if (refusal is not null)
        {
            throw new NumaIoException("restart-failed", $"{what}: {refusal.TrimEnd('.')}. {remedy}", ExitCode.Failed);
        }
    }
}
