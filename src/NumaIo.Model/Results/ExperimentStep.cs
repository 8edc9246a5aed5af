namespace NumaIo.Model.Results;

public enum Effect
{
    /// <summary>The runs ran out, or failed, before the answer was clear.</summary>
    Unclear,

    /// <summary>The treatment is faster, by enough to matter.</summary>
    Gain,

    /// <summary>A gain that would matter is ruled out.</summary>
    NoGain,
}

/// <summary>The decision to end an experiment, with what its runs showed. The figures are null when too few of them count.</summary>
public sealed record ExperimentStep : Step
{
    /// <summary>What the ids of its runs' points start with.</summary>
    public required string Id { get; init; }

    /// <summary>The campaign's point that it is about.</summary>
    public required string PointId { get; init; }

    /// <summary>The id of the finding that it tests, if any.</summary>
    public string? Finding { get; init; }

    public required string Suspected { get; init; }

    /// <summary>The one thing in which the treatment differs from the control.</summary>
    public required string Change { get; init; }

    /// <summary>The keys of the drives whose IOPS are compared.</summary>
    public IReadOnlyList<string> Drives { get; init; } = [];

    /// <summary>The flags of <c>run</c> that give the treatment, where there are any.</summary>
    public string? Flags { get; init; }

    public Effect Effect { get; init; }

    public int Pairs { get; init; }

    public double? ControlIops { get; init; }

    public double? TreatmentIops { get; init; }

    public double? ChangePercent { get; init; }

    public double? LowPercent { get; init; }

    public double? HighPercent { get; init; }

    public override string Slot() => Id;

    public override bool Measures() => false;
}
