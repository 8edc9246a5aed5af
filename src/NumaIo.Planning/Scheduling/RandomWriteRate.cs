using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;

namespace NumaIo.Planning.Scheduling;

/// <summary>How fast a drive should take random writes, for the estimate, until it has shown its own rate.</summary>
public static class RandomWriteRate
{
    public const long AssumedBytesPerSecond = 500_000_000;

    public static double Expected(Campaign campaign, Target target, int blockSize) =>
        Rated(campaign, target, blockSize) ?? AssumedBytesPerSecond;

    /// <summary>In bytes a second. Null when the drive's spec has no such rating.</summary>
    public static double? Rated(Campaign campaign, Target target, int blockSize) =>
        campaign
            .Validation?.SpecOf(target)
            ?.Ratings.Where(rating =>
                rating is { Pattern: AccessPattern.Random, WritePercent: 100 } && rating.BlockSize == blockSize
            )
            .Max(BytesPerSecond);

    private static double? BytesPerSecond(Rating rating) =>
        rating.Metric.Unit switch
        {
            MetricUnit.Iops => rating.Rated.Value * rating.BlockSize,
            MetricUnit.MibPerSecond => rating.Rated.Value / rating.Rated.InThisUnit(1, rating.Metric.Unit) * (1 << 20),
            _ => null,
        };
}
