using NumaIo.Model.Machines;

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

    /// <summary>How many times its capacity a drive gets in random writes, before any round of them.</summary>
    public double RandomPasses { get; init; } = 1;

    /// <summary>Trim each whole drive before its first fill.</summary>
    public bool Purge { get; init; }

    public long RandomBytes(Target target) => (long)Math.Ceiling(RandomPasses * (target.SizeBytes ?? 0));

    /// <summary>A reader of format 1 would go on without what was asked for.</summary>
    public int LeastFormat() => Purge || RandomPasses is not (0 or 1) ? 2 : 1;
}
