namespace NumaIo.Model.Results;

public enum FindingStatus
{
    Suspected,
    Confirmed,
    Refuted,
}

/// <summary>What an investigation decided about one cause on some drives. It is kept, so that later rules still show what was done and why.</summary>
public sealed record ConclusionStep : Step
{
    public required string PointId { get; init; }

    /// <summary>The id of the finding that names the cause. Empty when the budget ran out before an experiment that has none.</summary>
    public required string Finding { get; init; }

    /// <summary>Suspected only when the budget ran out before its next experiment.</summary>
    public required FindingStatus Status { get; init; }

    public IReadOnlyList<string> Drives { get; init; } = [];

    /// <summary>The <see cref="ExperimentStep.Id"/> of each experiment that it rests on.</summary>
    public IReadOnlyList<string> Experiments { get; init; } = [];

    /// <summary>What a confirmed cause costs the point, by which causes are ranked.</summary>
    public double? LostIops { get; init; }

    /// <summary>For drives that hold each other back, what they gave together.</summary>
    public double? CeilingIops { get; init; }

    public override string Slot() => $"{PointId} {Finding} {Status} {string.Join(' ', Experiments)}";

    public override bool Measures() => false;
}
