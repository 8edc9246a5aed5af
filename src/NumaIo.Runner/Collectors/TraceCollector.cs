using NumaIo.Engines;
using NumaIo.Platform.Processes;
using NumaIo.Platform.Recording;
using NumaIo.Runner.Traces;

namespace NumaIo.Runner.Collectors;

/// <summary>The CPU samples of the window, as folded stacks.</summary>
/// <param name="keep">Given the raw file once it has been read, before it is deleted.</param>
internal sealed class TraceCollector(Load load, int cpus, Action<string>? keep, CancellationToken cancel)
    : Collector("a trace")
{
    private TraceRecording? _recording;

    public override void Start() =>
        _recording = TraceRecording.Start(cpus, load.WarmupSeconds + load.DurationSeconds, cancel);

    public override void WindowOpened(IReadOnlyList<ChildProcess> engines) => _recording!.OpenWindow();

    public override void WindowClosed() => _recording!.CloseWindow();

    public override LoadOutcome Finish(LoadOutcome outcome)
    {
        if (outcome.Failure is not null)
        {
            return outcome;
        }

        var trace = RecordedTrace.Read(_recording!, load.DurationSeconds, cancel);
        keep?.Invoke(TraceRecording.FilePath);
        return outcome with { Trace = trace };
    }

    public override LoadOutcome Unknown(LoadOutcome outcome, string reason) =>
        outcome.Trace is null ? outcome with { TraceFailure = reason + "." } : outcome;

    public override void Dispose()
    {
        _recording?.Dispose();
        base.Dispose();
    }
}
