using NumaIo.Model.Results;

namespace NumaIo.Runner.Requests;

/// <summary>Hears how a campaign is going. No call may block, or a stalled console would stall the measurement.</summary>
public interface IRunObserver
{
    void Say(string message);

    void Warn(string message);

    /// <summary>A step begins.</summary>
    void Began(Progress progress);

    /// <summary>The step's drives as they are doing now. It comes from another thread.</summary>
    void Live(IReadOnlyList<LiveIops> drives);
}
