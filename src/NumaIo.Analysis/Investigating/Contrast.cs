using MathNet.Numerics.Distributions;
using MathNet.Numerics.Statistics;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Investigating;

/// <summary>How much faster a treatment is than its control, in percent, with an interval that holds however soon the runs stop.</summary>
public sealed record Contrast(double ChangePercent, double LowPercent, double HighPercent)
{
    public const int FewestPairs = 2;
    public const int MostPairs = 8;

    private const double LeastGainPercent = 5;
    private const double NoGainPercent = 10;

    /// <summary>The risk of 5% is split among all the looks (Bonferroni).</summary>
    private const double RiskOfALook = 0.05 / (MostPairs - FewestPairs + 1);

    /// <summary>Assumed when runs agree better than this, as a few can by chance.</summary>
    private const double LeastNoise = 0.005;

    public Effect Effect =>
        this switch
        {
            { LowPercent: > LeastGainPercent } => Effect.Gain,
            { HighPercent: < NoGainPercent } => Effect.NoGain,
            _ => Effect.Unclear,
        };

    /// <summary>Welch's interval on the logarithms. Drift between alternating runs widens it by more than it moves it.</summary>
    /// <returns>Null with too few runs.</returns>
    public static Contrast? Of(IReadOnlyList<double> control, IReadOnlyList<double> treatment)
    {
        if (Math.Min(control.Count, treatment.Count) < FewestPairs)
        {
            return null;
        }

        var (a, b) = (SquaredError(control), SquaredError(treatment));
        var freedom = (a + b) * (a + b) / ((a * a / (control.Count - 1)) + (b * b / (treatment.Count - 1)));
        var margin = StudentT.InvCDF(0, 1, freedom, 1 - (RiskOfALook / 2)) * Math.Sqrt(a + b);
        var change = treatment.Average(Math.Log) - control.Average(Math.Log);

        // Two runs that disagree wildly would otherwise give an infinite bound.
        static double Percent(double logarithm) => 100 * (Math.Exp(Math.Min(logarithm, 20)) - 1);
        return new(Percent(change), Percent(change - margin), Percent(change + margin));
    }

    /// <summary>Geometric, so that the two sides' means give the change. Null without runs.</summary>
    public static double? Mean(IReadOnlyList<double> iops) => iops.Count == 0 ? null : Math.Exp(iops.Average(Math.Log));

    /// <summary>The variance of the logarithms, which for small noise is the square of its share.</summary>
    public static double Variance(IEnumerable<double> iops) => iops.Select(value => Math.Log(value)).Variance();

    private static double SquaredError(IReadOnlyList<double> iops) =>
        Math.Max(Variance(iops), LeastNoise * LeastNoise) / iops.Count;
}
