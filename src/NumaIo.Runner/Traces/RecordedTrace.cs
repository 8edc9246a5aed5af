using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Model.Traces;
using NumaIo.Platform;
using NumaIo.Platform.Recording;
using NumaIo.Runner.Safety;
using NumaIo.Tracing;

namespace NumaIo.Runner.Traces;

/// <summary>NumaIo's own recording, once it is over.</summary>
public static class RecordedTrace
{
    private const int MostStacks = 4000;
    private const double LeastCoverage = 0.8;

    /// <summary>Ends a recording that a killed NumaIo left. One that belongs to a running NumaIo is left alone.</summary>
    /// <returns>A warning when that failed.</returns>
    public static string? RemoveLeftover()
    {
        if (!File.Exists(TraceRecording.FilePath))
        {
            return null;
        }

        try
        {
            using var alone = MachineLock.Take("removing an old trace");
            return TraceRecording.RemoveLeftover();
        }
        catch (NumaIoException refusal)
        {
            return refusal.Id == "machine-busy" ? null : refusal.Message;
        }
    }

    /// <param name="seconds">How long the window was.</param>
    internal static CpuProfile Read(TraceRecording recording, double seconds, CancellationToken cancel)
    {
        recording.Finish(cancel);
        var window = recording.Window is var (from, to) ? new TimeRange(from, to) : null;
        var profile = ReadFile(window, cancel).WithAtMost(MostStacks);
        if (profile.Seconds >= LeastCoverage * seconds)
        {
            return profile;
        }

        var cut =
            $"The samples cover only {Display.Brief(profile.Seconds)} s of {Display.Brief(seconds)} s. The file may have reached its size limit or filled its disk: check the room in {StateFolders.Lasting}.";
        return profile with { Warnings = [.. profile.Warnings, cut] };
    }

    private static CpuProfile ReadFile(TimeRange? window, CancellationToken cancel)
    {
        try
        {
            return TraceFile.Read(TraceRecording.FilePath, window, cancel);
        }
        catch (NumaIoException none) when (none.Id == "trace-no-samples")
        {
            throw new NumaIoException(
                none.Id,
                "The trace holds no CPU samples. Another profiler, an antivirus or a hypervisor can keep them out: close or pause it.",
                cause: none
            );
        }
    }
}
