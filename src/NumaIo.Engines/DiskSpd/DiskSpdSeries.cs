using NumaIo.Model.Metrics;

namespace NumaIo.Engines.DiskSpd;

/// <summary>IOPS in each whole second of a time span, from DiskSpd's buckets.</summary>
public static class DiskSpdSeries
{
    private const double TimerTick = 0.02;

    /// <summary>Empty unless the buckets are seconds, and all of them are there.</summary>
    public static double[] Series(this DiskSpdTimeSpan span)
    {
        if (span.Buckets.Count == 0 || span.Request is not { BucketMilliseconds: 1000 })
        {
            return [];
        }

        // A partial last bucket is divided by its full width, so it is dropped. Idle buckets at the end are left out, so they are put back.
        var whole = (int)Math.Clamp(span.Seconds + TimerTick, 0, Acceptance.LongestSeries);
        var planned = Math.Clamp(span.Request.DurationSeconds ?? whole, 0, whole);
        double[] series =
        [
            .. Enumerable.Range(1, planned).Select(second => span.Buckets.GetValueOrDefault(second * 1000L)),
        ];

        // I/Os after the planned end are counted, but are in no bucket. With far more left over, buckets were cut out of the report.
        var overtime = span.Seconds - planned;
        var leftOver = Math.Max(0, span.Counts.Sum(count => (double)count.Ios) - span.Buckets.Values.Sum());
        var peak = span.Buckets.Values.Max();
        if (planned == 0 || leftOver > 2 * peak * (overtime + 1))
        {
            return [];
        }

        // A stall that was under way is what kept the window open, and those I/Os came at its end.
        var late = series[^1] < Consistency.StalledShare * peak ? 0 : Math.Round(leftOver / overtime);
        return [.. series, .. Enumerable.Repeat(late, whole - planned)];
    }
}
