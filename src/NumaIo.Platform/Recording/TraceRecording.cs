using NumaIo.Model;
using NumaIo.Platform.Windows;

namespace NumaIo.Platform.Recording;

/// <summary>
/// A recording of every CPU's samples with their stacks. A machine has one at a time, under a fixed name, so its caller
/// holds the machine's lock. Disposing ends it and deletes its file.
/// </summary>
public abstract class TraceRecording : IDisposable
{
    private const double MibPerCpuSecond = 0.4;
    private const int SpareSeconds = 15;
    private const int LeastMib = 64;
    private const int MostMib = 4096;

    /// <summary>Outside the results folder, which may be on a share or a drive under test, and is sent to others.</summary>
    public static string FilePath =>
        Path.GetFullPath(
            Path.Combine(StateFolders.Lasting, OperatingSystem.IsWindows() ? "numaio-trace.etl" : "numaio-trace.perf")
        );

    /// <summary>The window in seconds from the recording's start. Null when the file holds nothing else.</summary>
    public virtual (double From, double To)? Window => null;

    /// <summary>Why no recording could start, and the fix; null when nothing is known against it. Nothing is recorded.</summary>
    public static string? Obstacle() => OperatingSystem.IsWindows() ? EtwRecording.Missing() : PerfRecording.Missing();

    /// <param name="seconds">Until the window will close.</param>
    /// <exception cref="NumaIoException">It did not start. The message names the cause and the fix.</exception>
    public static TraceRecording Start(int cpus, int seconds, CancellationToken cancel)
    {
        try
        {
            EndAndDelete();
            Directory.CreateDirectory(StateFolders.Lasting);
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            throw Failed($"Cannot write {FilePath}: {failure.Message} {OtherFolder}");
        }

        var limitMib = (int)Math.Min(MostMib, LeastMib + (cpus * MibPerCpuSecond * (seconds + SpareSeconds)));
        return OperatingSystem.IsWindows() ? new EtwRecording(cpus, limitMib) : new PerfRecording(limitMib, cancel);
    }

    /// <summary>Ends and deletes what a killed NumaIo left, which an ETW session outlives.</summary>
    /// <returns>A warning when that failed.</returns>
    public static string? RemoveLeftover()
    {
        try
        {
            // A session holds its file open, so there is none without it.
            if (File.Exists(FilePath))
            {
                EndAndDelete();
            }

            return null;
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return $"The trace {FilePath} of a NumaIo that was killed cannot be removed, and may still be recording: {failure.Message} Run this command as administrator.";
        }
    }

    /// <summary>Quick, as is <see cref="CloseWindow"/>.</summary>
    public abstract void OpenWindow();

    public abstract void CloseWindow();

    /// <summary>Ends the recording, and leaves its file whole.</summary>
    public abstract void Finish(CancellationToken cancel);

    public virtual void Dispose()
    {
        GC.SuppressFinalize(this);
        EndAndDelete();
    }

    internal static string OtherFolder =>
        $"Free some space there, or set {StateFolders.Variable} to another local folder.";

    internal static NumaIoException Failed(string message) => new("trace-failed", message, ExitCode.Failed);

    private static void EndAndDelete()
    {
        if (OperatingSystem.IsWindows())
        {
            EtwSession.Stop();
        }

        if (File.Exists(FilePath))
        {
            File.Delete(FilePath);
        }
    }
}
