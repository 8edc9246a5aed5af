using MathNet.Numerics;

namespace NumaIo.Analysis.Stopping;

/// <summary>The mean and slope of a rate that is sampled once a second, with standard errors that allow for autocorrelation.</summary>
internal sealed record Trend(double Mean, double MeanError, double Slope, double SlopeError, double DegreesOfFreedom)
{
    public const int FewestSamples = 8;

    private const int Batches = 8;
    private const double MostCorrelation = 0.95;

    public static Trend Of(IReadOnlyList<double> samples)
    {
        var n = samples.Count;
        var (mean, middle, spread) = (samples.Average(), (n - 1) / 2.0, n * (((double)n * n) - 1) / 12);
        var (_, slope) = Fit.Line(Generate.LinearRange(0, n - 1), [.. samples]);

        var (squares, lagged, previous, batchSize) = (0.0, 0.0, 0.0, n / Batches);
        var batchSums = new double[Batches + 1];
        for (var second = 0; second < n; second++)
        {
            var residual = samples[second] - mean - (slope * (second - middle));
            (squares, lagged, previous) = (squares + (residual * residual), lagged + (residual * previous), residual);
            batchSums[Math.Min((n - 1 - second) / batchSize, Batches)] += residual;
        }

        // The larger of two estimates of the long-run variance: from lag-one correlation, and from batch means, which need no model.
        var correlation = Unbiased(squares > 0 ? lagged / squares : 0, n);
        var inflation = (1 + correlation) / (1 - correlation);
        var variance = Math.Max(
            squares / (n - 2) * inflation,
            batchSums.Take(Batches).Sum(sum => sum * sum) / batchSize / (Batches - 2)
        );
        return new(
            mean,
            Math.Sqrt(variance / n),
            slope,
            Math.Sqrt(variance / spread),
            Math.Max(2, (n / inflation) - 2)
        );
    }

    // Fitting a line to a short series hides about (2 + 4r) / n of its correlation. A negative one earns no credit.
    private static double Unbiased(double seen, int n) => Math.Clamp(seen + ((2 + (4 * seen)) / n), 0, MostCorrelation);
}
