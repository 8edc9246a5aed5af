using MathNet.Numerics.Statistics;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;

namespace NumaIo.Analysis.Comparing;

/// <summary>A percentile from p99 up, or the maximum, that rose by a multiple that ordinary noise does not reach.</summary>
/// <param name="Point">The id of the new point.</param>
public sealed record WorseTail(string Point, Change Change)
{
    private const double LeastTimes = 3;
    private const double LeastTimesWhenThin = 10;

    // One pause delays every I/O in flight. A percentile is thin unless it would take several pauses to move it.
    private const int FewestPauses = 10;
    private const int FewestIosBeyond = 100;

    // The maximum is one I/O, and a healthy host holds one up for tens of milliseconds now and then.
    private const double LeastMaximumMs = 500;

    public double Times => Change.New / Change.Base;

    /// <summary>The one to name. A percentile says more than the maximum does.</summary>
    public static WorseTail Gravest(IEnumerable<WorseTail> tails) =>
        tails.MaxBy(tail => (tail.Change.Metric.IosNeeded is not null, tail.Times))!;

    /// <param name="ios">The count behind the figure, in the repeat that has fewest.</param>
    /// <param name="inFlight">The I/Os that are outstanding at any time.</param>
    internal static bool Is(Metric metric, Estimate before, Estimate after, double ios, long inFlight)
    {
        if (metric.Percentile < 99 || ios < metric.IosNeeded || before.Samples.Min() <= 0)
        {
            return false;
        }

        if (metric.Percentile == 100 && after.Samples.Median() < LeastMaximumMs)
        {
            return false;
        }

        // A fault need not show in every repeat.
        if (after.Samples.Median() >= LeastTimesWhenThin * before.Samples.Max())
        {
            return true;
        }

        var beyond = ios * (100 - metric.Percentile) / 100;
        var thin = beyond < Math.Max(FewestIosBeyond, FewestPauses * inFlight);
        return after.Samples.Min() >= LeastTimes * before.Samples.Max()
            && (!thin || after.Samples.Median() >= LeastTimesWhenThin * before.Samples.Median());
    }
}
