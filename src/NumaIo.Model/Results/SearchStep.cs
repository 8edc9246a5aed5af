namespace NumaIo.Model.Results;

/// <summary>A decision of a search. It is kept, so that a release with other rules still shows what was done and why.</summary>
public sealed record SearchStep : Step
{
    /// <summary>The <see cref="Points.PointId.SearchId"/> of its runs.</summary>
    public required string Subject { get; init; }

    public required SearchDecision Decision { get; init; }

    public required string Reason { get; init; }

    // A search that was given up is made good only by another ending.
    public override string Slot() => Decision.Ends() ? Subject : $"{Subject} {Decision.Action}";

    public override bool Measures() => false;
}
