using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;

namespace NumaIo.Planning.Searching;

/// <summary>The coarse look for the peak, one run to a setting. It goes by first runs, so that repeats never change its path.</summary>
internal sealed class Survey(TuningSettings space, Samples samples)
{
    // Below this share of the highest so far, less depth can hold no peak.
    private const double PastTheKnee = 0.9;

    // Below this many thread counts, the ladder leaves none out that could matter.
    private const int DenseRungs = 4;

    private readonly List<Setting> _usable = [];

    private Setting Highest => _usable.MaxBy(setting => samples.First(setting).Iops)!;

    /// <summary>Null when the survey is over.</summary>
    public Setting? Next()
    {
        var rungs = space
            .Threads.Where((_, position) => int.IsPow2(position + 1) || position == space.Threads.Count - 1)
            .ToList();
        var depth = space.QueueDepths[^1];
        foreach (var threads in rungs)
        {
            if (Descend(new(threads, depth)) is { } wanted)
            {
                return wanted;
            }

            // More threads at this depth only queue more.
            if (_usable is not [.., var last] || last.Threads != threads)
            {
                break;
            }

            depth = last.QueueDepth;
        }

        if (_usable.Count == 0 || space.MaxP99Ms is not null)
        {
            return null;
        }

        return BetweenRungs(rungs) ?? Shallower();
    }

    // Contention can put the peak between two rungs.
    private Setting? BetweenRungs(List<int> rungs)
    {
        var highest = Highest;
        var above = rungs.Find(threads => threads > highest.Threads);
        var between = space.Threads.Where(threads => threads > highest.Threads && threads < above).ToList();
        return between.Count < DenseRungs - 1 ? null : Descend(highest with { Threads = between[between.Count / 2] });
    }

    // Too much depth can cost IOPS.
    private Setting? Shallower()
    {
        var start = Highest;
        var depths = space
            .QueueDepths.Where(depth => depth < start.QueueDepth)
            .Reverse()
            .Where((_, position) => position % 2 == 1);
        foreach (
            var setting in depths
                .Select(depth => start with { QueueDepth = depth })
                .Where(one => !samples.KeepsFailing(one))
        )
        {
            if (samples.Count(setting) == 0)
            {
                return setting;
            }

            _usable.Add(setting);
            if (samples.First(setting).Iops < PastTheKnee * samples.First(Highest).Iops)
            {
                break;
            }
        }

        return null;
    }

    /// <summary>Lowers the depth until a setting is usable, and notes it. Gives the setting that must be measured first, if any.</summary>
    private Setting? Descend(Setting setting)
    {
        if (samples.KeepsFailing(setting))
        {
            return Below(setting, setting.QueueDepth);
        }

        if (samples.Count(setting) == 0)
        {
            return setting;
        }

        // By Little's law, latency falls no faster than depth. The margin keeps noise from skipping a depth that fits.
        var share = space.MaxP99Ms / samples.First(setting).P99Ms;
        if (share < 1)
        {
            return Below(setting, 1.4 * share.Value * setting.QueueDepth);
        }

        _usable.Add(setting);
        return null;
    }

    private Setting? Below(Setting setting, double mostDepth)
    {
        var lower = space.QueueDepths.Where(depth => depth < setting.QueueDepth).ToList();
        return lower.Count == 0
            ? null
            : Descend(setting with { QueueDepth = lower.LastOrDefault(depth => depth <= mostDepth, lower[0]) });
    }
}
