using NumaIo.Model.Results;

namespace NumaIo.Runner.Requests;

/// <summary>Hears how a campaign is going. No call may block, or a stalled console would stall the measurement.</summary>
public interface IRunObserver
{
    void Say(string message);

    void Warn(string message);

    /// <summary>A step begins.</summary>
    void Began(Progress progress);
}
