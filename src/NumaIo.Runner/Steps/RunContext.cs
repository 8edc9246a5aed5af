using NumaIo.Engines;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform;
using NumaIo.Platform.Disks;
using NumaIo.Platform.Health;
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
    private readonly MemoryNodes _memory = new(situation.Machine, engine);
    private readonly LateAnswers _late = new();

    public RunRequest Request => request;

    public IHost Host => host;

    public IEngine Engine => engine;

    public Situation Situation { get; private set; } = situation;

    /// <summary>The one way to start an engine, so that nothing gets round the guard.</summary>
    public LoadOutcome Launch(Load load, CancellationToken cancel, params Collector[] more)
    {
        WarnOfUnusedConsent();
        var collectors = new CollectorList([.. CollectorsFor(load), .. more], Warn);
        return collectors.Around(() => Run(load, collectors, cancel));
    }

    /// <summary>The one way to trim a drive.</summary>
    public ITrimHandle OpenToTrim(Target target)
    {
        WarnOfUnusedConsent();
        return _guard.OpenToTrim(target);
    }

    public void Commit(Step step, IReadOnlyList<LaunchOutput> outputs) =>
        Situation = Situation with
        {
            Recent = [.. Situation.Recent, results.Commit(step with { Boot = boot.Number }, outputs)],
        };

    /// <summary>Keeps the raw trace of the step that is about to be committed.</summary>
    public void KeepTrace(string file)
    {
        try
        {
            Say($"      Kept {results.KeepTrace(file)}");
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            Warn(
                $"The raw trace was not kept, though its stacks were: {failure.Message} Free some space in {request.Folder.Root}."
            );
        }
    }

    public void Say(string message) => observer.Say(message);

    public void Warn(string message) => observer.Warn(message);

    public void ShowLive(IReadOnlyList<LiveIops> drives) => observer.Live(drives);

    private void WarnOfUnusedConsent()
    {
        if (Situation.Recent.Count == 0)
        {
            Consent.Unused(request, Situation.Plan).ToList().ForEach(Warn);
        }
    }

    private Collector[] CollectorsFor(Load load) =>
        [
            new CpuCollector(host),
            new EngineCpuCollector(),
            new HealthCollector(host, Situation, load, serialsReadable: request.MachineFile is null, _late),
        ];

    private LoadOutcome Run(Load load, CollectorList collectors, CancellationToken cancel)
    {
        try
        {
            var outcome = new LoadRunner(host, engine, collectors: collectors).Run(
                _memory.Assign(load),
                () => Check(load),
                cancel
            );
            return FileCheck.AfterRun(host, load, outcome);
        }
        catch (DriveGoneException gone)
        {
            return NotStarted(load, gone.Target, gone.Message, gone.IsCertain);
        }
        catch (FileChangedException changed)
        {
            return NotStarted(load, changed.Target, changed.Message, gone: false);
        }
    }

    private void Check(Load load)
    {
        _guard.BeforeLaunch(load);
        FileCheck.BeforeLaunch(host, load);
    }

    private static LoadOutcome NotStarted(Load load, Target blamed, string reason, bool gone)
    {
        DriveResult Unmeasured(Target target) =>
            target == blamed ? new(target.Key, null, reason) { Gone = gone } : new(target.Key, null);
        return new() { Failure = reason, Drives = [.. load.Drives.Select(drive => Unmeasured(drive.Target))] };
    }
}
