namespace NumaIo.Model.Campaigns;

/// <summary>How drives are brought to steady state before they are measured.</summary>
public sealed record PreconditionSettings
{
    /// <summary>How many rounds in a row show steady state.</summary>
    public const int SteadyRounds = 5;

    /// <summary>Null means the campaign's duration.</summary>
    public int? RoundSeconds { get; init; }

    public int MaxRounds { get; init; } = 25;

    /// <summary>How long a drive may wait while others are measured, and still count as in write steady state.</summary>
    public int MaxIdleSeconds { get; init; } = 600;
}
