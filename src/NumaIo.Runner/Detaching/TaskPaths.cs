using NumaIo.Model;
using NumaIo.Platform;
using NumaIo.Platform.Processes;
using NumaIo.Platform.Startup;
using NumaIo.Runner.Requests;

namespace NumaIo.Runner.Detaching;

/// <summary>The paths that a task needs. It runs outside this logon, and may run after a restart.</summary>
public static class TaskPaths
{
    /// <summary>Why a task could not reach what this campaign needs; null when it can.</summary>
    public static string? OutOfReach(RunRequest request, string engine, IHost host) =>
        Of(request, engine).FirstOrDefault(path => host.DescribeFile(path).NeedsLogon) is { } path
            ? $"SYSTEM cannot see {path}"
            : null;

    /// <summary>A warning when any user could change what a task will run as SYSTEM or root.</summary>
    public static string? OpenToAll(RunRequest request, string engine)
    {
        // Nothing in a target is run, and the applications' folders under --scratch are private.
        var open = Of(request, engine)
            .Except([.. request.Campaign.Targets.Files, request.ScratchFolder ?? ""])
            .Where(PathAccess.IsOpenToAll)
            .ToList();
        return open.Count == 0
            ? null
            : "The campaign will run as SYSTEM or root, and any user of this machine can change these, or add files beside them:"
                + string.Concat(open.Select(path => $"\n  - {path}"))
                + "\nUnless you trust every user, keep them in a folder that only administrators can write to.";
    }

    internal static IEnumerable<string> Of(RunRequest request, string engine) =>
        [
            request.Folder.Root,
            Environment.ProcessPath!,
            Path.TrimEndingDirectorySeparator(AppContext.BaseDirectory),
            engine,
            .. request.KeptOptions.Concat(request.Campaign.Targets.Files).Where(Path.IsPathFullyQualified),
            .. request
                .Campaign.Applications.Select(application => ChildProcess.Locate(application.Command[0]))
                .OfType<string>(),
            .. request.Campaign.Applications.SelectMany(application => application.Inputs),
        ];

    internal static void ThrowIfLostAtRestart(IEnumerable<string> paths, Func<string, FileFacts> describe)
    {
        var lost = string.Concat(
            paths.Distinct().Select(path => WhyLost(path, describe(path)) is { } reason ? $"\n  - {path} {reason}" : "")
        );
        if (lost.Length > 0)
        {
            throw new NumaIoException(
                "restart-refused",
                $"--reboot cannot work here, because the campaign could not go on or put the BIOS back after a restart:{lost}\nUse a lasting folder on a local disk."
            );
        }
    }

    internal static string? WhyLost(string path, FileFacts facts) =>
        facts.NeedsLogon ? "is on a network share or a mapped drive, which SYSTEM cannot see"
        : facts.InMemory ? "is in RAM"
        : $"{path}/".StartsWith("/tmp/", StringComparison.Ordinal) ? "is under /tmp, which a restart may empty"
        : null;
}
