using NumaIo.Model.Results;
using NumaIo.Platform.Processes;

namespace NumaIo.Engines;

/// <summary>What differs between engines in one run: how their processes are held, released and read.</summary>
public interface IGatedLoad : IDisposable
{
    IReadOnlyList<IReadOnlyList<string>> Commands { get; }

    string? Folder { get; }

    /// <summary>How long the load goes on after the window.</summary>
    TimeSpan Cooldown { get; }

    IEnumerable<int> Waiting(IReadOnlyList<int> positions, IReadOnlyList<ChildProcess> processes);

    void Open(IReadOnlyList<ChildProcess> processes);

    void EndCooldown();

    /// <summary>The OS's running totals of this load's I/O, one for each drive where they can be told apart.</summary>
    IReadOnlyList<Func<long?>> Counters(IReadOnlyList<ChildProcess> processes);

    /// <summary>Ends the window on every drive now, in a way that still gives a report.</summary>
    void StopEarly(IReadOnlyList<ChildProcess> processes, int measuredSeconds);

    LoadOutcome Judge(IReadOnlyList<Launch> launches, IReadOnlyList<LaunchOutput> outputs);
}
