using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Validation;

/// <summary>In rising order of gravity.</summary>
public enum VerdictResult
{
    Pass,
    Inconclusive,
    Fail,
}

public enum Scope
{
    Alone,

    /// <summary>At the campaign's highest drive count.</summary>
    Together,
}

/// <summary>Whether one drive, or the server, met one requirement.</summary>
/// <param name="Drive">A target's key; null for the server as a whole.</param>
/// <param name="Requirement">A metric's word, or one of the constants here.</param>
public sealed record Verdict(string? Drive, string Requirement, VerdictResult Result, string Message)
{
    public const string Errors = "errors";
    public const string Health = "health";
    public const string Spec = "spec";

    public Scope? Scope { get; init; }

    public string? NumaProfile { get; init; }

    public string? Workload { get; init; }

    public int? Threads { get; init; }

    public int? QueueDepth { get; init; }

    /// <summary>Null when the verdict has no workload.</summary>
    public WorkloadValues? Values { get; init; }

    public string? Point { get; init; }

    /// <summary>Null when the verdict is not about a figure.</summary>
    public Goal? Goal { get; init; }

    /// <summary>In the goal's unit, as is <see cref="Margin"/>, which is half the 95% interval.</summary>
    public double? Measured { get; init; }

    public double? Margin { get; init; }

    public double? Low => Margin > Measured ? 0 : Measured - Margin;

    /// <summary>How far the figure is from its limit, in percent of the limit. Below 0 when it misses.</summary>
    public double? HeadroomPercent
    {
        get
        {
            if (Goal is not { Limit: > 0 } goal || Measured is not { } measured)
            {
                return null;
            }

            return 100 * Math.Abs(measured - goal.Limit) / goal.Limit * (goal.IsMetBy(measured) ? 1 : -1);
        }
    }

    public bool FarAboveRating { get; init; }

    /// <summary>The part of the message that qualifies the figure, and that other drives may share.</summary>
    public string? Remark { get; init; }

    /// <summary>What tells it from the drive's other verdicts.</summary>
    public string Title =>
        string.Join(
            ", ",
            new[]
            {
                $"{Workload} {Goal?.Metric.Label ?? Requirement}".Trim(),
                Goal?.Stream is { } stream ? $"stream {stream}" : null,
                Values?.Streams?.Describe() ?? (Threads is null ? null : $"depth {Threads}x{QueueDepth}"),
                WorkloadKey.OptionalLabels(Values ?? new()).ToList() is [_, ..] labels
                    ? string.Join(", ", labels)
                    : null,
                Scope?.Word(),
                NumaProfile,
            }.OfType<string>()
        );
}

/// <summary>A figure to reach: a spec's rating, or a campaign's requirement.</summary>
/// <param name="Rating">Null for a requirement.</param>
public sealed record Goal(Metric Metric, Quantity Figure, Rating? Rating = null)
{
    /// <summary>Null for each drive's total.</summary>
    public string? Stream { get; init; }

    public double Limit =>
        Figure.Value * (100 + (Metric.HigherIsBetter ? -1 : 1) * (Rating?.TolerancePercent ?? 0)) / 100;

    // Converting units can put a result that is exactly at the limit one rounding error beyond it.
    public bool IsMetBy(double value) => (Metric.HigherIsBetter ? Limit - value : value - Limit) <= Limit * 1e-12;

    public string Describe() =>
        $"{(Metric.HigherIsBetter ? "at least" : "at most")} {Figure.Show(Limit)}"
        + Rating switch
        {
            null => " required",
            { TolerancePercent: 0 } => " rated",
            _ => FormattableString.Invariant(
                $" ({Figure.Show(Figure.Value)} rated, {Rating.TolerancePercent}% tolerance)"
            ),
        };
}
