using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;

namespace NumaIo.Planning.Scheduling;

/// <summary>All that decides what a campaign does next.</summary>
public sealed record Situation(Campaign Campaign, Machine Machine, Plan Plan)
{
    /// <summary>The steps that earlier commands committed.</summary>
    public IReadOnlyList<Step> Earlier { get; init; } = [];

    /// <summary>The steps that this command has committed, one straight after another.</summary>
    public IReadOnlyList<Step> Recent { get; init; } = [];

    /// <summary>Whether steps that failed under an earlier command get another try.</summary>
    public bool RetryFailed { get; init; }

    /// <summary>The time that a run takes beyond its warm-up and its window.</summary>
    public double OverheadSeconds { get; init; }

    /// <summary>Whether a recording that failed under an earlier command gets another try.</summary>
    public bool RetryRecording { get; init; }

    public IEnumerable<Step> History => Earlier.Concat(Recent);

    /// <summary>The steps of one kind that need not be done again.</summary>
    public IEnumerable<T> Settled<T>()
        where T : Step => Earlier.OfType<T>().Where(step => !RetryFailed || step.Counts).Concat(Recent.OfType<T>());
}
