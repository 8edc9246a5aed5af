using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;

namespace NumaIo.Analysis.Validation;

/// <summary>Whether stalls are why one drive missed a goal, and whose they were.</summary>
/// <param name="held">The point, or the stream that the goal is for.</param>
internal sealed class StallBlame(PointSummary point, PointSummary held, string drive, Goal goal)
{
    // A stall fills a second, so it is no shorter latency.
    private const double ShortestStallMs = 1000;

    // Its ends, and the drives' clocks, blur a stall by this much.
    private const int BlurSeconds = 2;

    // By position, since a scratch file's path changes when its folder is moved.
    private readonly int _position = held.Drives.TakeWhile(one => one.Target.Key != drive).Count();

    private Metric Metric => goal.Metric;

    private double Figure => held.Drives[_position][Metric]!.Mean;

    private bool IsStallLatency => Metric.Merge == Merge.Percentile && Figure >= ShortestStallMs;

    /// <summary>Whether it may have met the goal but for the stalls of all drives together.</summary>
    public bool HostExplains()
    {
        if (Stalls().Where(stall => stall.Source == StallSource.Host).ToList() is not [_, ..] stalls)
        {
            return false;
        }

        var rest = Without(stalls);
        var lost = stalls.Sum(stall => stall.Stall.Seconds);
        var seconds = Measurements().Sum(measured => measured?.IopsSeries.Count(double.IsFinite) ?? 0);
        var share = Math.Min(1, lost / seconds);
        if (IsStallLatency)
        {
            return Figure / 1000 <= stalls.Max(stall => stall.Stall.Seconds) + BlurSeconds
                && rest.TrueForAll(measured => Meets(1000 * Consistency.LongestStallSeconds(measured)));
        }

        return Metric.Merge switch
        {
            Merge.Worst => rest.TrueForAll(measured => Meets(Metric.Read!(measured))),
            Merge.Sum => Meets(Figure / (1 - share)),

            // Every I/O in flight waited throughout.
            Merge.MeanPerIo => Meets(Figure - (1000 * share * InFlight() / held.Drives[_position].Iops!.Mean)),

            // A paced load then catches up at its full depth, which slows as many I/Os as it had missed.
            _ => Metric.IosNeeded is not null
                && Measurements().Any(measured => measured?.PauseSeconds > 0)
                && 100 * share >= 100 - Metric.Percentile,
        };
    }

    /// <summary>Whether the figure is that of a stall in which other drives went on.</summary>
    public bool DriveExplains()
    {
        var own = Stalls().Where(stall => stall.Source == StallSource.Drive).Select(stall => stall.Stall.Seconds);
        if (Metric == MetricTable.LongestStall)
        {
            return own.Any(seconds => !Meets(seconds));
        }

        return Metric == MetricTable.Consistency
            ? own.Any() && Figure < 100 * Consistency.StalledShare
            : IsStallLatency && own.Any(seconds => !Meets(1000 * seconds));
    }

    private IEnumerable<StallEvent> Stalls() =>
        StallEvent
            .Of(point)
            .Where(stall => stall.Positions.Contains(_position))
            .Where(stall => stall.Stream is null || held.Stream is null || stall.Stream == held.Stream);

    private IEnumerable<Measurement?> Measurements() => held.Runs.Select(run => run.Drives[_position].Measurement);

    // What is left unknown cannot be held against the drive.
    private bool Meets(double? figure) =>
        goal.Figure.InThisUnit(figure, Metric.Unit) is not { } value || goal.IsMetBy(value);

    private int InFlight() => held.Point.Workload.PerStream().Sum(stream => stream.Threads * stream.QueueDepth);

    private List<Measurement> Without(List<StallEvent> stalls)
    {
        List<Measurement> rest = [];
        foreach (var (run, measured) in point.Runs.Zip(Measurements()).Where(one => one.Second is not null))
        {
            var blurred = stalls
                .Where(stall => ReferenceEquals(stall.Run, run))
                .SelectMany(one => Enumerable.Range(one.Stall.First - BlurSeconds, one.Stall.Count + (2 * BlurSeconds)))
                .ToHashSet();
            var series = measured!.IopsSeries.Select((iops, second) => blurred.Contains(second) ? double.NaN : iops);
            rest.Add(measured with { IopsSeries = [.. series] });
        }

        return rest;
    }
}
