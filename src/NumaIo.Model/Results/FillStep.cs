namespace NumaIo.Model.Results;

/// <summary>One chunk of the sequential fill. When one drive fails, what the others wrote still stands.</summary>
public sealed record FillStep : PreconditionStep
{
    /// <summary>Which of the campaign's fills it belongs to, from 1.</summary>
    public required int Fill { get; init; }

    /// <summary>Whether it left every drive filled.</summary>
    public bool Finished { get; init; }

    public int? Seed { get; init; }

    public required IReadOnlyList<FillPart> Drives { get; init; }

    /// <summary>A failed chunk is made good only by finishing the fill.</summary>
    public override string Slot() => Counts && !Finished ? $"{Fill} part" : $"{Fill}";
}

/// <summary>The bytes of one drive that a chunk is known to have written: from <paramref name="From"/> up to, but not including, <paramref name="To"/>.</summary>
/// <param name="Pass">From 1.</param>
/// <param name="Failure">Set when this drive's own job failed.</param>
public sealed record FillPart(string Key, long SizeBytes, int Pass, long From, long To, double? BytesPerSecond = null, string? Failure = null);
