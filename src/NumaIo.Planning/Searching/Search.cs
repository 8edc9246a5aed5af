using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;

namespace NumaIo.Planning.Searching;

/// <summary>
/// Finds the peak, then halves its way down to the cheapest setting that reaches the target: threads first, then depth.
/// It keeps no state, so a later run can overturn any earlier judgement. docs/tune.md gives the method.
/// </summary>
internal sealed class Search
{
    private const int MostRepeats = 6;

    // A setting is repeated until it lies this many standard errors from the target, less a difference that nobody would mind.
    private const double ClearErrors = 1.6;
    private const double Negligible = 0.01;

    private const double LeaderError = 0.015;

    // No loss from too much depth explains a setting below this share of the peak.
    private const double FarShort = 0.85;

    // The gap in outstanding I/Os at the latency limit that is not worth closing.
    private const double CloseEnough = 1.06;

    private readonly TuningSettings _space;
    private readonly Samples _samples;
    private readonly IReadOnlyList<Setting> _rejected;

    /// <param name="space">With only the threads that fit the machine.</param>
    public Search(TuningSettings space, Samples samples, IReadOnlyList<Setting> rejected)
    {
        (_space, _samples, _rejected) = (space, samples, rejected);
        Peak = Peak.Of(samples.Tried.Where(setting => !IsBarred(setting) && !IsSlow(setting)), samples);
    }

    public Peak? Peak { get; }

    /// <summary>The cheapest setting that is known to reach the target.</summary>
    public Setting? Winner() =>
        Peak is { } peak
            ? _samples.Tried.Where(setting => Reaches(setting, peak) == true).MinBy(setting => setting.Cost)
            : null;

    /// <summary>The setting to measure next. Null when the winner stands.</summary>
    public Setting? Next()
    {
        var wanted = new Survey(_space, _samples).Next();
        return Peak is { } peak ? wanted ?? TowardsLatencyLimit(peak) ?? UnsureLeader(peak) ?? Cheaper(peak) : wanted;
    }

    private static Setting? Middle(List<Setting> settings) => settings.Count == 0 ? null : settings[settings.Count / 2];

    // Depths are far apart, but other thread counts give totals in between.
    private Setting? TowardsLatencyLimit(Peak peak)
    {
        if (_space.MaxP99Ms is null)
        {
            return null;
        }

        var alike = _samples.Tried.Where(setting => 2 * setting.Threads > peak.Leader.Threads).ToList();
        var within = alike.Where(setting => !IsSlow(setting)).Max(setting => setting.Outstanding);
        var between =
            from threads in _space.Threads.Reverse()
            from depth in _space.QueueDepths
            let setting = new Setting(threads, depth)
            where
                2 * threads > peak.Leader.Threads
                && setting.Outstanding > within * CloseEnough
                && setting.Outstanding <= 2 * within
            where !IsBarred(setting) && !alike.Exists(other => IsSlow(other) && Queues(setting, other))
            orderby setting.Outstanding
            select setting;
        return Middle([.. between.DistinctBy(setting => setting.Outstanding)]);
    }

    private Setting? UnsureLeader(Peak peak)
    {
        var needed = Math.Clamp(Math.Ceiling(Math.Pow(_samples.Noise / LeaderError, 2)), 2, MostRepeats);
        return _samples.Count(peak.Leader) < needed || IsLatencyUnsure(peak.Leader) ? peak.Leader : null;
    }

    private Setting? Cheaper(Peak peak)
    {
        var winner = Winner()!;
        var failing = _samples.Tried.Where(setting => Reaches(setting, peak) == false).ToLookup(IsSlow);
        var tooLittle = failing[false].Where(setting => setting.Cost.CompareTo(winner.Cost) < 0).ToList();
        bool IsOpen(Setting setting) =>
            !IsBarred(setting)
            && !failing[true].Contains(setting)
            && !tooLittle.Exists(other => RulesOut(other, setting, peak));

        var fewerThreads = _space
            .Threads.Where(threads => threads < winner.Threads)
            .Select(threads => DeepEnough(threads, peak, [.. failing[true]]))
            .OfType<Setting>();
        var lessDepth = _space
            .QueueDepths.Where(depth => depth < winner.QueueDepth)
            .Select(depth => winner with { QueueDepth = depth });

        // The knee is seldom more than two depths down.
        return Middle([.. fewerThreads.Where(IsOpen)]) ?? Middle([.. lessDepth.Where(IsOpen).TakeLast(4)]);
    }

    /// <summary>With as many I/Os in flight as the peak has, or else the most that the limits allow.</summary>
    private Setting? DeepEnough(int threads, Peak peak, List<Setting> slow)
    {
        var allowed = _space
            .QueueDepths.Select(depth => new Setting(threads, depth))
            .Where(setting => !slow.Exists(other => Queues(setting, other)))
            .ToList();
        return allowed.Find(setting => setting.Outstanding >= peak.Leader.Outstanding) ?? allowed.LastOrDefault();
    }

    /// <summary>Whether a setting waits at least as long as another: it has no more threads, for no fewer I/Os.</summary>
    private static bool Queues(Setting setting, Setting other) =>
        setting.Threads <= other.Threads && setting.Outstanding >= other.Outstanding;

    // What fell short with more threads and more I/Os speaks for this setting too, unless it may have had too many I/Os.
    private bool RulesOut(Setting tooLittle, Setting setting, Peak peak) =>
        tooLittle.Threads >= setting.Threads
        && tooLittle.Outstanding >= setting.Outstanding
        && (
            tooLittle.Outstanding <= 2 * Math.Max(setting.Outstanding, peak.Leader.Outstanding)
            || _samples.Iops(tooLittle) < FarShort * peak.Iops
        );

    /// <summary>Null while more runs could change the answer.</summary>
    private bool? Reaches(Setting setting, Peak peak)
    {
        if (setting == peak.Leader)
        {
            return true;
        }

        var runs = _samples.Count(setting);
        var surplus = (_samples.Iops(setting) / peak.Iops) - (_space.TargetPercent / 100);
        var isClear =
            runs >= MostRepeats || Math.Abs(surplus) > (ClearErrors * _samples.Error(runs, peak.Runs)) - Negligible;
        if (IsBarred(setting) || (isClear && surplus < 0))
        {
            return false;
        }

        if (IsLatencyUnsure(setting))
        {
            return null;
        }

        if (IsSlow(setting))
        {
            return false;
        }

        return isClear ? surplus >= 0 : null;
    }

    private bool IsBarred(Setting setting) => _rejected.Contains(setting) || _samples.KeepsFailing(setting);

    private bool IsSlow(Setting setting) => _samples.P99Ms(setting) > _space.MaxP99Ms;

    private bool IsLatencyUnsure(Setting setting) =>
        _space.MaxP99Ms is { } limit
        && _samples.Count(setting) is < MostRepeats and var runs
        && Math.Abs((_samples.P99Ms(setting) / limit) - 1) < 2 * _samples.Noise / Math.Sqrt(runs);
}
