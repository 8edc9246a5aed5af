using NumaIo.Model.Points;

namespace NumaIo.Model.Results;

public enum SearchAction
{
    /// <summary>The setting looks best, and is to be measured afresh.</summary>
    Choose,

    /// <summary>Its fresh runs did not bear it out, so the search goes on without it.</summary>
    Reject,

    /// <summary>Its fresh runs bore it out. This ends the search.</summary>
    Confirm,

    /// <summary>The search ends without a confirmed setting.</summary>
    Stop,
}

/// <summary>What a search concluded from the runs before it.</summary>
/// <param name="Setting">Null when the search stops with none to offer.</param>
public sealed record SearchDecision(SearchAction Action, Setting? Setting)
{
    public double? PeakIops { get; init; }

    /// <summary>The settings that could not be told from the peak, the highest first.</summary>
    public IReadOnlyList<Setting> Plateau { get; init; } = [];

    /// <summary>The standard deviation of one run of a setting.</summary>
    public double? NoisePercent { get; init; }

    /// <summary>The most threads that the CPUs allowed, and the most depth.</summary>
    public Setting? Edge { get; init; }

    /// <summary>Whether the search wanted more runs than its time allowed.</summary>
    public bool OutOfTime { get; init; }

    public bool Ends() => Action is SearchAction.Confirm or SearchAction.Stop;
}
