using MathNet.Numerics.Distributions;
using MathNet.Numerics.RootFinding;
using NumaIo.Model.Campaigns;

namespace NumaIo.Analysis.Stopping;

/// <summary>Decides each second whether a run has measured enough. docs/campaigns.md says what it cannot see.</summary>
public sealed class StopRule(EarlyStop settings, int maxSeconds)
{
    private const double Risk = 0.05;

    private readonly double _z = Boundary((double)maxSeconds / Math.Max(settings.MinSeconds, Trend.FewestSamples));

    /// <param name="drives">Each drive's rate in every second of the window so far, in any one unit.</param>
    /// <returns>Null while it is too soon to look. The run may stop when the reason is <see cref="StopReason.Precise"/>.</returns>
    public Ending? Look(IReadOnlyList<IReadOnlyList<double>> drives)
    {
        var seconds = drives[0].Count;
        if (seconds < Math.Max(settings.MinSeconds, Trend.FewestSamples))
        {
            return null;
        }

        if (drives.Any(rates => !(rates.Average() > 0)))
        {
            return new(StopReason.NoCounters, seconds, null, null);
        }

        var total = Trend.Of([.. Enumerable.Range(0, seconds).Select(second => drives.Sum(rates => rates[second]))]);
        var margin = 100 * Critical(total) * total.MeanError / total.Mean;

        var drift = drives.Select(Trend.Of).Max(trend => 100 * Drift(trend, seconds) / trend.Mean);
        var reason = margin > settings.PrecisionPercent ? StopReason.Noisy : drift > settings.PrecisionPercent ? StopReason.Drifting : StopReason.Precise;
        return new(reason, seconds, margin, drift);
    }

    // Going on to the longest would move the mean by the slope times half the time that is left. That shrinks to nothing near
    // the end, so a slope that is beyond doubt counts over the whole duration.
    private double Drift(Trend trend, int seconds)
    {
        var doubt = Critical(trend) * trend.SlopeError;
        return Math.Max((Math.Abs(trend.Slope) + doubt) * (maxSeconds - seconds) / 2, (Math.Abs(trend.Slope) - doubt) * maxSeconds);
    }

    // Student's t at the level of the boundary, by the Cornish-Fisher series, which is cheap enough to use for every drive each second.
    private double Critical(Trend trend)
    {
        var (z, freedom) = (_z, trend.DegreesOfFreedom);
        return z + ((Math.Pow(z, 3) + z) / (4 * freedom))
            + (((5 * Math.Pow(z, 5)) + (16 * Math.Pow(z, 3)) + (3 * z)) / (96 * freedom * freedom))
            + (((3 * Math.Pow(z, 7)) + (19 * Math.Pow(z, 5)) + (17 * Math.Pow(z, 3)) - (15 * z)) / (384 * Math.Pow(freedom, 3)));
    }

    // The level that a running mean crosses with this risk when it is looked at continuously over a span of times (Miller and Siegmund, 1982).
    private static double Boundary(double span) =>
        Bisection.FindRoot(z => (Normal.PDF(0, 1, z) * (((z - (1 / z)) * Math.Log(Math.Max(span, 1))) + (4 / z))) - Risk, 1.5, 6, accuracy: 1e-6);
}
