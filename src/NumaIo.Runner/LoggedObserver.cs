using NumaIo.Model.Results;
using NumaIo.Runner.Requests;
using NumaIo.Store;

namespace NumaIo.Runner;

/// <summary>Keeps in the results folder what the console is told, since a detached campaign has no console.</summary>
internal sealed class LoggedObserver(IRunObserver console, ResultsWriter results) : IRunObserver
{
    private Progress? _step;

    public void Say(string message)
    {
        results.Log(message);
        console.Say(message);
    }

    public void Warn(string message)
    {
        results.Log("warning: " + message);
        console.Warn(message);
    }

    public void Began(Progress progress)
    {
        results.Log($"[{progress.StepsDone + 1}/{progress.StepsTotal}] {progress.Activity}");
        results.WriteProgress(progress);
        console.Began(progress);
        _step = progress;
    }

    public void Live(IReadOnlyList<LiveIops> drives)
    {
        results.WriteProgress(_step! with { LiveIops = drives });
        console.Live(drives);
    }
}
