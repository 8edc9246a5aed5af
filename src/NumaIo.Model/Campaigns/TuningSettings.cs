namespace NumaIo.Model.Campaigns;

/// <summary>Makes a campaign a search for the best threads and depth, in place of a sweep.</summary>
public sealed record TuningSettings
{
    /// <summary>The threads per drive that may be tried, ascending.</summary>
    public IReadOnlyList<int> Threads { get; init; } = [.. Enumerable.Range(1, 16)];

    /// <summary>The depths per thread that may be tried, ascending.</summary>
    public IReadOnlyList<int> QueueDepths { get; init; } = [1, 2, 4, 8, 16, 32, 64, 128, 256];

    /// <summary>The share of the peak that the best setting must reach.</summary>
    public double TargetPercent { get; init; } = 95;

    /// <summary>A setting with a higher p99 latency counts neither as the peak nor as the best.</summary>
    public double? MaxP99Ms { get; init; }

    /// <summary>For all the searches of one NUMA profile. Null for no limit.</summary>
    public int? BudgetSeconds { get; init; }
}
