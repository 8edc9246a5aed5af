using NumaIo.Engines;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform;
using NumaIo.Runner.Measuring;
using NumaIo.Runner.Safety;
using NumaIo.Store;

namespace NumaIo.Runner;

/// <summary>What the steps of one <c>run</c> command share.</summary>
internal sealed class RunContext(
    RunRequest request, IHost host, IEngine engine, ResultsWriter results, ScratchFiles scratch, Boot boot, Situation situation, IRunObserver observer)
{
    private readonly WriteGuard _guard = new(request, host, scratch.IsOurs);
    private readonly LoadRunner _loads = new(host, engine);

    public RunRequest Request => request;

    public IHost Host => host;

    public IEngine Engine => engine;

    public Situation Situation { get; private set; } = situation;

    /// <summary>The one way to start an engine, so that nothing gets round the guard.</summary>
    public LoadOutcome Launch(Load load, CancellationToken cancel)
    {
        if (Situation.Recent.Count == 0)
        {
            Consent.Unused(request, Situation.Plan).ToList().ForEach(Warn);
        }

        return _loads.Run(load, () => _guard.BeforeLaunch(load), cancel);
    }

    public void Commit(Step step, IReadOnlyList<LaunchOutput> outputs) =>
        Situation = Situation with { Recent = [.. Situation.Recent, results.Commit(step with { Boot = boot.Number }, outputs)] };

    public void Say(string message) => observer.Say(message);

    public void Warn(string message) => observer.Warn(message);
}
