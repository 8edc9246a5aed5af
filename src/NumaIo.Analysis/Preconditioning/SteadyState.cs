using MathNet.Numerics;
using NumaIo.Model.Campaigns;

namespace NumaIo.Analysis.Preconditioning;

/// <summary>The steady-state criteria of the SNIA Solid State Storage Performance Test Specification 2.0.2, over five rounds.</summary>
/// <param name="RangePercent">The highest round less the lowest, as a share of their mean.</param>
/// <param name="SlopePercent">How far the fitted line rises or falls from the first round to the last, as a share of their mean.</param>
public sealed record SteadyState(double Mean, double RangePercent, double SlopePercent)
{
    public const int Window = PreconditionSettings.SteadyRounds;
    public const double MostRangePercent = 20;
    public const double MostSlopePercent = 10;

    // A series exactly on a limit passes, whichever way its last bit was rounded.
    private const double Rounding = 1e-9;

    public bool Holds => RangePercent <= MostRangePercent + Rounding && SlopePercent <= MostSlopePercent + Rounding;

    /// <summary>Of the last five rounds. Null when there are fewer, or they did no I/O.</summary>
    public static SteadyState? Of(IEnumerable<double> rounds)
    {
        var window = rounds.TakeLast(Window).ToList();
        if (window.Count < Window || window.Average() is not (> 0 and var mean))
        {
            return null;
        }

        var (_, slope) = Fit.Line(Generate.LinearRange(1, Window), [.. window]);
        return new(mean, 100 * (window.Max() - window.Min()) / mean, 100 * Math.Abs(slope) * (Window - 1) / mean);
    }

    /// <summary>How many rounds it took until the criteria first held; null when they never did.</summary>
    public static int? ReachedAfter(IReadOnlyList<double> rounds) =>
        Enumerable
            .Range(1, rounds.Count)
            .Select(count => (int?)count)
            .FirstOrDefault(count => Of(rounds.Take(count!.Value)) is { Holds: true });
}
