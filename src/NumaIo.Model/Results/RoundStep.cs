using NumaIo.Model.Campaigns;

namespace NumaIo.Model.Results;

/// <summary>One round of a workload on the way to steady state. When one drive fails, the others' figures still stand.</summary>
public sealed record RoundStep : PreconditionStep
{
    public required Workload Workload { get; init; }

    /// <summary>How many rounds of this workload on these same drives had succeeded before it.</summary>
    public int EarlierRounds { get; init; }

    public int? Seed { get; init; }

    public required IReadOnlyList<RoundResult> Drives { get; init; }

    public override string Slot() =>
        $"{Workload.Describe()} {string.Join(',', Drives.Select(drive => drive.Key))} {EarlierRounds}";

    public override int LeastFormat() => Workload.LeastFormat();
}

/// <param name="Round">Its place in this drive's series, from 1.</param>
/// <param name="Failure">Set when this drive's own job failed.</param>
public sealed record RoundResult(string Key, int Round, double? Iops, string? Failure = null)
{
    public long? WrittenBytes { get; init; }
}
