using System.Diagnostics;
using NumaIo.Platform.Windows;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Recording;

/// <summary>Starting and stopping a session lists every thread and driver, so it runs all through the load, and the window is cut out later.</summary>
internal sealed class EtwRecording : TraceRecording
{
    private const string Elevate =
        "Run as administrator, with an account that has the right \"Profile system performance\".";

    private readonly Stopwatch _clock;
    private double _opened;
    private double _closed;

    public EtwRecording(int cpus, int limitMib)
    {
        if (Missing() is { } missing)
        {
            throw Failed(missing);
        }

        _clock = Stopwatch.StartNew();
        if (EtwSession.Start(FilePath, cpus, limitMib, out var session) is not 0 and var refusal)
        {
            throw Failed(
                $"Windows started no trace session: {Calls.Failed(refusal).Error}. {FixFor(refusal, limitMib)}"
            );
        }

        if (EtwSession.AskForStacks(session) is not 0 and var error)
        {
            Dispose();
            throw Failed(
                $"Windows would not record stacks: {Calls.Failed(error).Error}. Record with 'wpr -start CPU -filemode', and read the file with numaio trace."
            );
        }
    }

    public override (double From, double To)? Window => (_opened, _closed);

    public static string? Missing() =>
        EtwSession.EnableProfilePrivilege() ? null : $"This account may not sample the CPUs. {Elevate}";

    public override void OpenWindow() => _opened = _clock.Elapsed.TotalSeconds;

    public override void CloseWindow() => _closed = _clock.Elapsed.TotalSeconds;

    public override void Finish(CancellationToken cancel)
    {
        // A session that reached its size limit has stopped by itself.
        if (EtwSession.Stop() is not (0 or Win32Error.MoreData or Win32Error.WmiInstanceNotFound) and var error)
        {
            throw Failed(
                $"The trace session did not stop: {Calls.Failed(error).Error}. Stop it with: logman stop {EtwSession.Name} -ets"
            );
        }
    }

    private static string FixFor(int error, int limitMib) =>
        error switch
        {
            Win32Error.AccessDenied => Elevate,
            Win32Error.DiskFull => $"{FilePath} needs room for {limitMib + 200} MiB. {OtherFolder}",
            Win32Error.AlreadyExists => $"Stop the old one with: logman stop {EtwSession.Name} -ets",
            Win32Error.NoSystemResources =>
                "Every system logger is in use. Close another profiler; 'logman query -ets' lists the sessions.",
            _ => $"A container has no system logger, and {FilePath} must be on a local disk.",
        };
}
