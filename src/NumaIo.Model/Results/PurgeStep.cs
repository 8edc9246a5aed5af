namespace NumaIo.Model.Results;

/// <summary>The trim of one whole drive, before its first fill. A drive that cannot be trimmed is still filled, so that is no failure.</summary>
public sealed record PurgeStep : PreconditionStep
{
    public required string Key { get; init; }

    /// <summary>From the start of the drive.</summary>
    public long TrimmedBytes { get; init; }

    /// <summary>Why the drive was not trimmed to its end.</summary>
    public string? NotTrimmed { get; init; }

    public override string Slot() => Key;
}
