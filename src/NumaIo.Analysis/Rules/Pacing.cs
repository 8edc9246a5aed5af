using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;

namespace NumaIo.Analysis.Rules;

/// <summary>Whether drives kept to their workload's rate.</summary>
internal static class Pacing
{
    /// <summary>Whether it gave all that its rate asked, so that nothing else was its limit.</summary>
    public static bool ReachedRate(this DriveAtPoint drive) =>
        HasRate(drive.Point)
        && PerStream(drive.Point, drive.Key)
            .All(part => part.Point.Point.Workload.RateIops is not null && part.BelowRate() is null);

    public static bool ReachedRate(this PointSummary point) =>
        HasRate(point) && DriveAtPoint.Of(point).All(ReachedRate);

    /// <summary>Whether its pace may be all that limits a point. Only for a rate is that known.</summary>
    public static bool IsHeldByPace(this CampaignFigures analysis, PointSummary point) =>
        HasRate(point) ? point.ReachedRate() : analysis.Record.Campaign.Paces(point.Point.Workload);

    /// <summary>The drives of a point, once for each stream if it has any.</summary>
    /// <param name="key">Null for all the point's drives.</param>
    public static IEnumerable<DriveAtPoint> PerStream(PointSummary point, string? key = null) =>
        point.Streams.DefaultIfEmpty(point).SelectMany(DriveAtPoint.Of).Where(drive => key is null || drive.Key == key);

    /// <summary>The IOPS of its slowest repeat, if that is too few.</summary>
    public static double? BelowRate(this DriveAtPoint drive) =>
        drive.Summary.Iops!.Samples.Min() is var least && least < drive.Point.Point.Workload.RateIops - Slack(drive)
            ? least
            : null;

    /// <summary>The IOPS of its fastest repeat, if that is too many.</summary>
    public static double? AboveRate(this DriveAtPoint drive) =>
        drive.Summary.Iops!.Samples.Max() is var most && most > drive.Point.Point.Workload.RateIops + Slack(drive)
            ? most
            : null;

    /// <summary>Why a figure is not one at the stated load. Null when it is.</summary>
    /// <param name="key">Null for all the point's drives.</param>
    public static string? OffRateReason(PointSummary point, string? key)
    {
        foreach (var drive in PerStream(point, key))
        {
            if ((drive.BelowRate() ?? drive.AboveRate()) is { } iops)
            {
                var what = drive.ReachedRate() ? "exceeded" : "not reached";
                return $"The rate was {what}: {Figures(drive, iops)}.";
            }
        }

        return null;
    }

    public static string Figures(DriveAtPoint drive, double iops)
    {
        var workload = drive.Point.Point.Workload;
        var rate = workload.Rate!.Value;
        var who = drive.Point.Stream is { } stream ? $"stream {stream} on {drive.Key}" : drive.Key;
        return $"{who} gave {rate.Show(iops, workload.BlockSize)} where {rate.Describe()} was asked";
    }

    private static bool HasRate(PointSummary point) =>
        point.Point.Workload.PerStream().Any(stream => stream.RateIops is not null);

    // Each thread's count of reads, and of writes, can be one out at the window's ends, which shows in a slow, short run.
    private static double Slack(DriveAtPoint drive)
    {
        var workload = drive.Point.Point.Workload;
        var seconds = drive.Point.Runs.SelectMany(run => run.Drives).Min(result => result.Measurement?.Seconds);
        var counts = workload.Threads * (workload.WritePercent is 0 or 100 ? 1 : 2);
        return (Rate.Tolerance * workload.RateIops ?? 0) + (seconds > 0 ? counts / seconds.Value : 0);
    }
}
