using MathNet.Numerics;
using MathNet.Numerics.Distributions;
using MathNet.Numerics.Statistics;

namespace NumaIo.Analysis.Comparing;

/// <summary>A two-sided t test of two means whose noise may differ.</summary>
/// <param name="Margin">Half the width of the difference's 95% interval.</param>
internal sealed record MeanTest(double PValue, double Margin)
{
    /// <summary>Null unless both sides have repeats.</summary>
    /// <param name="leastNoise">The deviation assumed when repeats agree better than that, as rounded figures can by chance.</param>
    public static MeanTest? Of(IReadOnlyList<double> one, IReadOnlyList<double> other, double leastNoise)
    {
        if (one.Count < 2 || other.Count < 2)
        {
            return null;
        }

        double SquaredError(IReadOnlyList<double> samples) => Math.Max(samples.Variance(), leastNoise * leastNoise) / samples.Count;
        var (a, b) = (SquaredError(one), SquaredError(other));

        // With few repeats, Welch's (1947) degrees of freedom give too many false alarms when one side is noisier, and Hsu's (1938) lower bound misses
        // real drops. Halfway between them holds the 5% in simulation for equal counts. Unequal counts need the bound itself.
        var welch = (a + b) * (a + b) / ((a * a / (one.Count - 1)) + (b * b / (other.Count - 1)));
        var bound = Math.Min(one.Count, other.Count) - 1;
        var freedom = one.Count == other.Count ? (welch + bound) / 2 : bound;
        var error = Math.Sqrt(a + b);
        var t = (other.Average() - one.Average()) / error;
        return new(SpecialFunctions.BetaRegularized(freedom / 2, 0.5, freedom / (freedom + (t * t))), StudentT.InvCDF(0, 1, freedom, 0.975) * error);
    }
}
