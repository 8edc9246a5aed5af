using NumaIo.Engines;
using NumaIo.Model.Machines;
using NumaIo.Platform;

namespace NumaIo.Runner.Safety;

/// <summary>Looks at file targets again around every load, since a file that has been cut or emptied is read from no drive at all.</summary>
internal static class FileCheck
{
    private const int SectorBytes = 512;

    /// <exception cref="FileChangedException">The load must not start, but others may.</exception>
    public static void BeforeLaunch(IHost host, Load load)
    {
        foreach (var target in load.Drives.Select(drive => drive.Target))
        {
            if (Change(host, target) is { } change)
            {
                throw new FileChangedException(
                    target,
                    $"{target.Path} {change}, so nothing was started. Restore the file, then run again with --retry-failed."
                );
            }
        }
    }

    public static LoadOutcome AfterRun(IHost host, Load load, LoadOutcome outcome)
    {
        if (outcome.Failure is not null)
        {
            return outcome;
        }

        var drives = outcome.Drives.Zip(load.Drives, (result, drive) =>
            Change(host, drive.Target) is { } change
                ? result with
                {
                    Measurement = null,
                    Failure = $"The file changed during the run, and {change}.",
                }
                : result
        );
        return (outcome with { Drives = [.. drives] }).WithFailure(overall: null);
    }

    private static string? Change(IHost host, Target target)
    {
        if (target.Kind == TargetKind.Raw)
        {
            return null;
        }

        var length = LengthOf(target.Path);
        return host.DescribeFile(target.Path) switch
        {
            { NotARegularFile: true } => "is no longer an ordinary file",
            _ when length is null => "is now missing",
            _ when length < target.SizeBytes / SectorBytes * SectorBytes => $"has shrunk to {length} bytes",
            { InMemory: true } => "is now in memory and not on a drive",
            { CompressedOrEncrypted: true } => "is now compressed or encrypted",
            { Sparse: true } => "is now sparse, and is read without touching the drive",
            _ => null,
        };
    }

    private static long? LengthOf(string path)
    {
        try
        {
            return ((FileInfo?)File.ResolveLinkTarget(path, returnFinalTarget: true) ?? new FileInfo(path)).Length;
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return null;
        }
    }
}

internal sealed class FileChangedException(Target target, string message) : Exception(message)
{
    public Target Target { get; } = target;
}
