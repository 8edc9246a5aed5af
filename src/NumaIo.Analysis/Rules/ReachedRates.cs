using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Rules;

/// <summary>What outputs say of a rate, beside the figures.</summary>
public static class ReachedRates
{
    /// <summary>Whether every paced stream, or the workload itself, reached its rate. Null without a rate or a figure.</summary>
    /// <param name="drive">Null for all the point's drives.</param>
    public static bool? RateReached(this PointSummary point, DriveSummary? drive = null)
    {
        var paced = point
            .Streams.DefaultIfEmpty(point)
            .Where(part => part.Point.Workload.RateIops is not null)
            .SelectMany(DriveAtPoint.Of)
            .Where(one => drive is null || one.Key == drive.Target.Key)
            .ToList();
        return paced.Count == 0 ? null : paced.TrueForAll(one => one.BelowRate() is null);
    }

    public static string? Word(bool? reached) =>
        reached switch
        {
            true => "reached",
            false => "not reached",
            null => null,
        };
}
