using NumaIo.Engines;
using NumaIo.Platform.Processes;

namespace NumaIo.Runner.Collectors;

/// <summary>Gathers one kind of evidence around one load. Any call may throw: <see cref="CollectorList"/> guards them.</summary>
public abstract class Collector(string subject) : IDisposable
{
    public string Subject => subject;

    /// <summary>Before the engines are launched, so it may take its time.</summary>
    public virtual void Start() { }

    /// <summary>The engines are waiting, and are about to be released.</summary>
    public virtual void AtGate(GatedLoad gated) { }

    /// <summary>At the edges of the measured window, so these two must be quick. A load that fails to start has none.</summary>
    public virtual void WindowOpened(IReadOnlyList<ChildProcess> engines) { }

    public virtual void WindowClosed() { }

    /// <summary>Adds its record, once the engines have ended.</summary>
    public abstract LoadOutcome Finish(LoadOutcome outcome);

    /// <summary>Instead of a record, after a failure. Null already means unknown.</summary>
    public virtual LoadOutcome Unknown(LoadOutcome outcome, string reason) => outcome;

    /// <summary>Always called, even after a failure or a cancellation.</summary>
    public virtual void Dispose() => GC.SuppressFinalize(this);
}
