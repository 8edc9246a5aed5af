using NumaIo.Engines;

namespace NumaIo.Runner.Collectors;

/// <summary>The collectors of one load. One that fails gives a warning and an unknown, never a lost run.</summary>
public sealed class CollectorList(IReadOnlyList<Collector> collectors, Action<string> warn)
{
    private readonly Dictionary<Collector, string> _failures = [];

    public LoadOutcome Around(Func<LoadOutcome> launch)
    {
        try
        {
            Each(collector => collector.Start());
            var outcome = launch();
            Each(collector => outcome = collector.Finish(outcome));
            return _failures.Aggregate(outcome, (sum, failure) => failure.Key.Unknown(sum, failure.Value));
        }
        finally
        {
            foreach (var collector in collectors)
            {
                Guard(collector, _ => collector.Dispose());
                if (_failures.TryGetValue(collector, out var reason))
                {
                    warn($"Collecting {collector.Subject} failed: {reason}. The run is kept.");
                }
            }
        }
    }

    internal void Each(Action<Collector> call)
    {
        foreach (var collector in collectors.Where(collector => !_failures.ContainsKey(collector)))
        {
            Guard(collector, call);
        }
    }

    private void Guard(Collector collector, Action<Collector> call)
    {
        try
        {
            call(collector);
        }
        catch (Exception failure)
        {
            _failures.TryAdd(collector, failure.Message.TrimEnd('.'));
        }
    }
}
