using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>What a stall points at.</summary>
public enum StallSource
{
    /// <summary>Every drive, or one stream on every drive, stalled at once.</summary>
    Host,

    /// <summary>Other drives went on.</summary>
    Drive,

    /// <summary>One stream stopped, and the drive went on with the others.</summary>
    Stream,

    /// <summary>No other device was there to compare with.</summary>
    Unknown,
}

/// <summary>The stalls that began and ended together in one run. A drive that stayed stalled has another event for that.</summary>
/// <param name="Positions">Of the drives that stalled, in the point's order.</param>
/// <param name="Stall">The longest of those that ended first.</param>
public sealed record StallEvent(PointSummary Point, RunStep Run, IReadOnlyList<int> Positions, Stall Stall)
{
    /// <summary>Each drive's seconds are counted by its own engine's clock.</summary>
    internal const double TogetherSeconds = 1.5;

    /// <summary>The name of the stream, when only that stalled.</summary>
    public string? Stream { get; private init; }

    public IReadOnlyList<string> Keys => [.. Positions.Select(position => Point.Drives[position].Target.Key)];

    /// <summary>Whether it took every drive that was at work.</summary>
    public bool IsOfAll => Positions.Count > 1 && Others.All(other => other == Activity.Idle);

    public StallSource Source =>
        (AreSeparateDevices(), Stream) switch
        {
            (true, _) when IsOfAll => StallSource.Host,
            (_, not null) => StallSource.Stream,
            (true, _) when Others.Contains(Activity.WentOn) => StallSource.Drive,
            _ => StallSource.Unknown,
        };

    private IReadOnlyList<Activity> Others { get; init; } = [];

    /// <summary>Those of its drives as a whole, then those of single streams.</summary>
    public static IEnumerable<StallEvent> Of(PointSummary point) =>
        point.Streams.Prepend(point).SelectMany(part => point.Runs.SelectMany((_, run) => In(point, part, run)));

    /// <param name="part">The point, or one of its streams.</param>
    private static IEnumerable<StallEvent> In(PointSummary point, PointSummary part, int run)
    {
        var stalls = part
            .Drives.SelectMany((_, position) => Own(point, part, run, position).Select(stall => (position, stall)))
            .OrderBy(one => one.stall.Start)
            .ToList();
        for (int first = 0, next = 0; first < stalls.Count; first = next)
        {
            while (next < stalls.Count && stalls[next].stall.Start - stalls[first].stall.Start <= TogetherSeconds)
            {
                next++;
            }

            for (var stalled = stalls[first..next]; stalled.Count > 0; )
            {
                var end = stalled.Min(one => one.stall.End) + TogetherSeconds;
                var shared = stalled.Select(one => one.stall).Where(stall => stall.End <= end);
                yield return Of(
                    point,
                    part,
                    run,
                    shared.MaxBy(stall => stall.Seconds)!,
                    [.. stalled.Select(one => one.position)]
                );
                stalled.RemoveAll(one => one.stall.End <= end);
            }
        }
    }

    // A pause of a second or two empties a whole second of some drives and not of others.
    private static StallEvent Of(PointSummary point, PointSummary part, int run, Stall stall, HashSet<int> stalled)
    {
        var activities = part.Runs[run]
            .Drives.Select(
                (drive, position) => stalled.Contains(position) ? Activity.Paused : drive.Measurement.During(stall)
            )
            .ToList();
        var positions = Enumerable
            .Range(0, activities.Count)
            .Where(position => activities[position] == Activity.Paused);
        return new(point, point.Runs[run], [.. positions], stall)
        {
            Stream = part.Stream,
            Others = activities.FindAll(activity => activity != Activity.Paused),
        };
    }

    // A stall is the whole drive's only if no stream went on, however small its share of the total.
    private static IEnumerable<Stall> Own(PointSummary point, PointSummary part, int run, int position)
    {
        bool IsOfStream(Stall stall) =>
            point.Streams.Any(stream => stream.Runs[run].Drives[position].Measurement.During(stall) == Activity.WentOn)
            && point.Streams.Any(stream => StallsOf(stream).Any(own => Covers(own, stall)));
        IReadOnlyList<Stall> StallsOf(PointSummary summary) => summary.Drives[position].Steadiness.Stalls[run];
        var whole = StallsOf(point).Where(stall => !IsOfStream(stall)).ToList();
        return part.Stream is null ? whole : StallsOf(part).Where(own => !whole.Exists(stall => Covers(stall, own)));
    }

    private static bool Covers(Stall outer, Stall inner) =>
        outer.Start - TogetherSeconds <= inner.Start && inner.End <= outer.End + TogetherSeconds;

    private bool AreSeparateDevices() =>
        !Point.SharesOneDevice
        && Point.Drives.All(drive => drive.Target.Kind == TargetKind.Raw || drive.Target.Device is not null);
}
