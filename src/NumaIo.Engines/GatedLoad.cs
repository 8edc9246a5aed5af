using NumaIo.Model.Results;
using NumaIo.Platform.Processes;

namespace NumaIo.Engines;

/// <summary>What differs between engines in one run: how their processes are held, released and read.</summary>
public abstract class GatedLoad : IDisposable
{
    public IReadOnlyList<IReadOnlyList<string>> Commands { get; protected init; } = [];

    /// <summary>Those started so far, in the order of the commands.</summary>
    public List<ChildProcess> Processes { get; } = [];

    public string? Folder { get; protected init; }

    /// <summary>How long the load goes on after the window.</summary>
    public TimeSpan Cooldown { get; protected init; }

    /// <summary>The node that a process is started with as its preferred one.</summary>
    public virtual int? PreferredNode(int process) => null;

    /// <summary>Call it for each command in turn.</summary>
    public virtual void Start(int process) =>
        Processes.Add(ChildProcess.StartEngine(Commands[process], Folder, PreferredNode(process)));

    public abstract IEnumerable<int> Waiting(IReadOnlyList<int> positions);

    public abstract void Open();

    public virtual void EndCooldown() { }

    /// <summary>The OS's running totals of this load's I/O, one for each drive where they can be told apart.</summary>
    public abstract IReadOnlyList<Func<long?>> Counters();

    /// <summary>Roughly how many I/Os each drive has had, from the OS's counters. Null where they cannot tell.</summary>
    /// <param name="alone">Whether no other load is on these drives.</param>
    public abstract IReadOnlyList<double?> IosSoFar(bool alone = true);

    /// <summary>Ends the window on every drive now, in a way that still gives a report.</summary>
    public abstract void StopEarly(int measuredSeconds);

    public abstract LoadOutcome Judge(IReadOnlyList<Launch> launches, IReadOnlyList<LaunchOutput> outputs);

    /// <summary>For a gate that never opened. The processes that did arrive were killed for another's fault, which must not count against their drives.</summary>
    /// <param name="absent">For each process, whether it ended or was late.</param>
    public virtual LoadOutcome JudgeAtGate(
        IReadOnlyList<Launch> launches,
        IReadOnlyList<LaunchOutput> outputs,
        IReadOnlyList<bool> absent
    )
    {
        var judged = Judge(launches, outputs);
        var drives = judged.Drives.Select(
            (drive, position) => absent[absent.Count == 1 ? 0 : position] ? drive : new(drive.Key, null)
        );
        return judged with { Drives = [.. drives] };
    }

    public abstract void Dispose();
}
