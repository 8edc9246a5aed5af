using MathNet.Numerics.Distributions;
using MathNet.Numerics.Statistics;

namespace NumaIo.Analysis.Figures;

/// <summary>A mean over repeats, with the half-width of its 95% Student's t interval when there are two or more.</summary>
public sealed record Estimate(double Mean, double? Margin, IReadOnlyList<double> Samples)
{
    /// <summary>With few repeats the interval can reach below zero. It ends there, unless the figure was seen to be negative.</summary>
    public double? Low => Margin > Mean && Samples.All(sample => sample >= 0) ? 0 : Mean - Margin;

    public double? High => Mean + Margin;

    /// <summary>Null when nothing was measured.</summary>
    public static Estimate? Of(IEnumerable<double?> values)
    {
        var samples = values.OfType<double>().Where(double.IsFinite).ToList();
        return samples.Count switch
        {
            0 => null,
            1 => new(samples[0], null, samples),
            var n => new(
                samples.Average(),
                StudentT.InvCDF(0, 1, n - 1, 0.975) * samples.StandardDeviation() / Math.Sqrt(n),
                samples
            ),
        };
    }
}
