using NumaIo.Engines;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform;
using NumaIo.Runner.Collectors;
using NumaIo.Runner.Measuring;
using NumaIo.Runner.Requests;
using NumaIo.Runner.Safety;
using NumaIo.Store;

namespace NumaIo.Runner.Steps;

/// <summary>What the steps of one <c>run</c> command share.</summary>
internal sealed class RunContext(
    RunRequest request,
    IHost host,
    IEngine engine,
    ResultsWriter results,
    ScratchFiles scratch,
    Boot boot,
    Situation situation,
    IRunObserver observer
)
{
    private readonly WriteGuard _guard = new(request, host, scratch.IsOurs);

    public RunRequest Request => request;

    public IEngine Engine => engine;

    public Situation Situation { get; private set; } = situation;

    /// <summary>The one way to start an engine, so that nothing gets round the guard.</summary>
    public LoadOutcome Launch(Load load, CancellationToken cancel)
    {
        if (Situation.Recent.Count == 0)
        {
            Consent.Unused(request, Situation.Plan).ToList().ForEach(Warn);
        }

        var collectors = new CollectorList(CollectorsFor(load), Warn);
        return collectors.Around(() => Run(load, collectors, cancel));
    }

    public void Commit(Step step, IReadOnlyList<LaunchOutput> outputs) =>
        Situation = Situation with
        {
            Recent = [.. Situation.Recent, results.Commit(step with { Boot = boot.Number }, outputs)],
        };

    public void Say(string message) => observer.Say(message);

    public void Warn(string message) => observer.Warn(message);

    private Collector[] CollectorsFor(Load load) =>
        [
            new CpuCollector(host),
            new HealthCollector(host, Situation, load, serialsReadable: request.MachineFile is null),
        ];

    private LoadOutcome Run(Load load, CollectorList collectors, CancellationToken cancel)
    {
        try
        {
            return new LoadRunner(host, engine, collectors: collectors).Run(
                load,
                () => _guard.BeforeLaunch(load),
                cancel
            );
        }
        catch (DriveGoneException gone)
        {
            DriveResult Unmeasured(Target target) =>
                target == gone.Target
                    ? new(target.Key, null, gone.Message) { Gone = gone.IsCertain }
                    : new(target.Key, null);
            return new()
            {
                Failure = gone.Message,
                Drives = [.. load.Drives.Select(drive => Unmeasured(drive.Target))],
            };
        }
    }
}
