using System.Collections.Concurrent;
using System.Diagnostics;

namespace NumaIo.Platform.Probing;

/// <summary>Asks the OS, with a time limit on each question, and remembers the answers for a bundle.</summary>
public sealed class LiveProbes(TimeSpan? timeLimit = null) : IProbes
{
    private readonly TimeSpan _timeLimit = timeLimit ?? TimeSpan.FromSeconds(10);
    private readonly ConcurrentDictionary<string, ProbeResult> _answers = new();
    private readonly Stopwatch _age = Stopwatch.StartNew();

    public IReadOnlyDictionary<string, ProbeResult> Answers => _answers;

    public ProbeResult Read(string key, Func<ProbeResult> ask) => Read(key, ask, _timeLimit);

    public IProbes Until(TimeSpan deadline, TimeSpan? each = null) => new Limited(this, deadline, each ?? deadline);

    private ProbeResult Read(string key, Func<ProbeResult> ask, TimeSpan limit)
    {
        if (limit <= TimeSpan.Zero)
        {
            return _answers[key] = ProbeResult.Failed(-1, "no answer within the time that was left");
        }

        // A thread of its own, because a call that hangs in a driver never gives its thread back.
        var asking = Task.Factory.StartNew(
            () => Guarded(ask),
            CancellationToken.None,
            TaskCreationOptions.LongRunning,
            TaskScheduler.Default
        );
        return _answers[key] = asking.Wait(limit)
            ? asking.Result
            : ProbeResult.Failed(-1, FormattableString.Invariant($"no answer within {limit.TotalSeconds:0.###} s"));
    }

    private static ProbeResult Guarded(Func<ProbeResult> ask)
    {
        try
        {
            return ask();
        }
        catch (Exception failure)
        {
            // A missing entry point, a fault in the call, a refusal: whatever it is, only this probe is lost.
            return ProbeResult.Failed(failure.HResult, failure.Message);
        }
    }

    private sealed class Limited(LiveProbes probes, TimeSpan deadline, TimeSpan each) : IProbes
    {
        public ProbeResult Read(string key, Func<ProbeResult> ask)
        {
            var left = deadline - probes._age.Elapsed;
            return probes.Read(key, ask, left < each ? left : each);
        }

        public IProbes Until(TimeSpan deadline, TimeSpan? each = null) => probes.Until(deadline, each);
    }
}
