using System.Globalization;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Comparing;

/// <summary>From the mildest to the gravest.</summary>
public enum ChangeOutcome
{
    Tie,
    NoiseUnknown,
    Better,

    /// <summary>Significantly worse, but within the tolerance or not gated.</summary>
    Worse,

    /// <summary>Gated and worse by more than the tolerance, but noise may explain it.</summary>
    Inconclusive,
    Regression,
}

public static class ChangeOutcomes
{
    public static string Words(this ChangeOutcome outcome) => outcome.Word().Replace('-', ' ');
}

/// <summary>How one figure moved. The interval and the p-value are null without repeats on both sides.</summary>
public sealed record Change(Metric Metric, double Base, double New, bool HigherIsBetter)
{
    private const double LeastNoise = 0.001;

    public double? Percent => Base == 0 ? null : (New - Base) / Math.Abs(Base) * 100;

    public double? LowPercent { get; private init; }

    public double? HighPercent { get; private init; }

    /// <summary>Of this change by itself, before Holm's correction.</summary>
    public double? PValue { get; private init; }

    public bool Significant { get; private init; }

    public bool Gated { get; private init; }

    /// <summary>A tail that rose by more than noise explains, even without repeats. See <see cref="WorseTail"/>.</summary>
    public bool MuchWorse { get; internal init; }

    public ChangeOutcome Outcome { get; private init; }

    /// <summary>How much worse it got, in percent; negative for a gain.</summary>
    public double Loss => (HigherIsBetter ? -1 : 1) * (Percent ?? (New == 0 ? 0 : New * double.PositiveInfinity));

    public static string WithSign(double? percent) =>
        percent?.ToString("+0.0;-0.0;0.0", CultureInfo.InvariantCulture) ?? "";

    /// <summary>Such as <c>-9.8%* [-11.0, -8.5]</c>. Null when the base is 0.</summary>
    public string? Describe()
    {
        if (Percent is null)
        {
            return null;
        }

        var interval = LowPercent is null ? "" : $" [{WithSign(LowPercent)}, {WithSign(HighPercent)}]";
        return $"{WithSign(Percent)}%{(Significant ? "*" : "")}{interval}";
    }

    internal static Change? Of(Metric metric, Estimate? before, Estimate? after, bool higherIsBetter)
    {
        if (before is null || after is null)
        {
            return null;
        }

        // Noise is a share of the figure, so it is tested on the log scale. Only a score can be zero or negative.
        var change = new Change(metric, before.Mean, after.Mean, higherIsBetter);
        var all = before.Samples.Concat(after.Samples).ToList();
        if (all.Min() > 0)
        {
            var (ratio, test) = (
                after.Mean / before.Mean,
                MeanTest.Of(
                    [.. before.Samples.Select(value => Math.Log(value))],
                    [.. after.Samples.Select(value => Math.Log(value))],
                    LeastNoise
                )
            );
            double? Edge(double? margin) =>
                margin is { } shift && (ratio * Math.Exp(shift)) is var edge && double.IsFinite(edge * 100)
                    ? (edge - 1) * 100
                    : null;
            return change with
            {
                PValue = test?.PValue,
                LowPercent = Edge(-test?.Margin),
                HighPercent = Edge(test?.Margin),
            };
        }

        var plain = MeanTest.Of(
            before.Samples,
            after.Samples,
            LeastNoise * (all.Max(Math.Abs) is > 0 and var size ? size : 1)
        );
        var margin = plain?.Margin / Math.Abs(before.Mean) * 100;
        return change with
        {
            PValue = plain?.PValue,
            LowPercent = all.Min() >= 0 && change.Percent - margin < -100 ? -100 : change.Percent - margin,
            HighPercent = change.Percent + margin,
        };
    }

    /// <param name="threshold">The highest significant p-value in its family.</param>
    internal Change Judged(Limits limits, double? threshold)
    {
        var (significant, gated) = (PValue <= threshold, limits.Gates.Contains(Metric));

        // Rounded, so that a drop of exactly the tolerance does not exceed it.
        var overLimit = gated && Math.Round(Loss, 9) > limits.TolerancePercent;
        var outcome = (overLimit, significant || MuchWorse) switch
        {
            (true, true) => ChangeOutcome.Regression,
            (true, false) => ChangeOutcome.Inconclusive,
            (false, true) => Loss > 0 ? ChangeOutcome.Worse : ChangeOutcome.Better,
            _ => PValue is null ? ChangeOutcome.NoiseUnknown : ChangeOutcome.Tie,
        };
        return this with { Significant = significant, Gated = gated, Outcome = outcome };
    }
}
