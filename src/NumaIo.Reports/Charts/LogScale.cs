using ScottPlot;
using ScottPlot.TickGenerators;

namespace NumaIo.Reports.Charts;

/// <summary>A logarithmic axis over whole powers of ten. What is drawn on it is the logarithm of each value.</summary>
internal static class LogScale
{
    private const double Room = 0.04;
    private const int MostDecadesWithSteps = 3;

    /// <summary>A value that has no logarithm breaks the line.</summary>
    public static double Of(double value) => value > 0 ? Math.Log10(value) : double.NaN;

    public static void Apply(IYAxis axis, IReadOnlyList<double> logarithms, Func<double, string> text)
    {
        var (low, high) = ((int)Math.Floor(logarithms.Min() - Room), (int)Math.Ceiling(logarithms.Max() + Room));
        int[] steps = high - low <= MostDecadesWithSteps ? [1, 2, 5] : [1];
        var values = Enumerable
            .Range(low, high - low)
            .SelectMany(power => steps.Select(step => step * Math.Pow(10, power)))
            .Append(Math.Pow(10, high));
        axis.Range.Set(low, high);
        axis.TickGenerator = new NumericManual([.. values.Select(value => Tick.Major(Math.Log10(value), text(value)))]);
    }
}
