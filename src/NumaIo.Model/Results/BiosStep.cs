using NumaIo.Model.Numa;

namespace NumaIo.Model.Results;

public enum BiosAction
{
    /// <summary>The start-up task is about to be registered, and the changes sent to the BMC.</summary>
    Stage,

    /// <summary>The changes are staged, and the machine is about to restart.</summary>
    Restart,

    /// <summary>The machine came up as asked.</summary>
    Took,

    /// <summary>The machine came up in some other state.</summary>
    Missed,

    /// <summary>The profile is left out. This is the only action that fails.</summary>
    GaveUp,

    /// <summary>The user asked for failed work again, so tries are counted afresh.</summary>
    Retry,

    /// <summary>The original values are about to be sent to the BMC.</summary>
    Restore,

    /// <summary>The BMC holds the original values, in force or staged.</summary>
    Restored,
}

/// <summary>One move of an unattended campaign. What changes the machine is recorded before it is done.</summary>
public sealed record BiosStep : Step
{
    public BiosAction Action { get; init; }

    /// <summary>The profile aimed at; null when only SMT is set, or all is put back.</summary>
    public string? Profile { get; init; }

    /// <summary>The first From of each attribute is its original value.</summary>
    public IReadOnlyList<BiosChange> Changes { get; init; } = [];

    /// <summary>The server that the BMC belongs to.</summary>
    public string? SystemId { get; init; }

    /// <summary>The path of Dell's configuration job.</summary>
    public string? Job { get; init; }

    /// <summary>The boot that a restart is to end.</summary>
    public string? BootId { get; init; }

    public string? Note { get; init; }

    /// <summary>The last try at each move that never succeeded.</summary>
    public static IEnumerable<BiosStep> Failures(IEnumerable<Step> steps) =>
        steps
            .OfType<BiosStep>()
            .GroupBy(step => step.Slot())
            .Where(tries => !tries.Any(step => step.Counts))
            .Select(tries => tries.Last());

    // A profile that takes in the end makes good the step that gave it up.
    public override string Slot() =>
        Action is BiosAction.Took or BiosAction.GaveUp ? $"reach {Profile}" : $"{Action} {Profile}";

    public override bool Measures() => false;
}
