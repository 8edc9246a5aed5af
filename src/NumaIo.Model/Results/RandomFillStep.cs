namespace NumaIo.Model.Results;

/// <summary>One chunk of the random writes that take drives past their write cliff. When one drive fails, what the others wrote still stands.</summary>
public sealed record RandomFillStep : PreconditionStep
{
    /// <summary>Which of the campaign's random fills it belongs to, from 1.</summary>
    public required int Fill { get; init; }

    /// <summary>Whether it left every drive with enough.</summary>
    public bool Finished { get; init; }

    public required int BlockSize { get; init; }

    public int? Seed { get; init; }

    public required IReadOnlyList<RandomFillPart> Drives { get; init; }

    /// <summary>A failed chunk is made good only by finishing the random fill.</summary>
    public override string Slot() => Counts && !Finished ? $"{Fill} part" : $"{Fill}";
}

/// <summary>The bytes that a chunk is known to have written on one drive.</summary>
/// <param name="Failure">Set when this drive's own job failed.</param>
public sealed record RandomFillPart(string Key, long Bytes, double? BytesPerSecond = null, string? Failure = null);
