using NumaIo.Model.Metrics;

namespace NumaIo.Analysis.Figures;

/// <summary>What a drive or a stream did while something else stalled.</summary>
internal enum Activity
{
    /// <summary>It has no series.</summary>
    Unknown,

    /// <summary>It was not measured then, or was doing nothing anyway.</summary>
    Idle,

    /// <summary>It lost about as much time, whether or not that emptied one of its seconds.</summary>
    Paused,
    WentOn,
}

internal static class Activities
{
    // Noise alone seldom takes this much of the shortest stall's time.
    private const double PausedShare = 0.75;

    public static Activity During(this Measurement? measured, Stall stall)
    {
        if (measured is not { IopsSeries: [_, ..] series })
        {
            return measured is null ? Activity.Idle : Activity.Unknown;
        }

        double At(int second) => second >= 0 && second < series.Count ? series[second] : double.NaN;
        double[] beyond = [At(stall.First - 2), At(stall.First + stall.Count + 1)];
        var level = beyond.Where(double.IsFinite).DefaultIfEmpty(measured.Iops).Min();
        if (level <= 0 || double.IsNaN(At(stall.First)))
        {
            return Activity.Idle;
        }

        var lost = Enumerable
            .Range(stall.First - 1, stall.Count + 2)
            .Select(At)
            .Where(iops => iops < level)
            .Sum(iops => 1 - (iops / level));
        return lost >= Math.Max(PausedShare * stall.Seconds, stall.Seconds - StallEvent.TogetherSeconds)
            ? Activity.Paused
            : Activity.WentOn;
    }
}
