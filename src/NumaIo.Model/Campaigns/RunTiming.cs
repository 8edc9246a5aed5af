namespace NumaIo.Model.Campaigns;

/// <summary>How long one run of a workload takes.</summary>
/// <param name="DurationSeconds">With <paramref name="EarlyStop"/>, the longest.</param>
public sealed record RunTiming(int WarmupSeconds, int DurationSeconds, EarlyStop? EarlyStop = null)
{
    public int Seconds => WarmupSeconds + DurationSeconds;
}

public static class RunTimings
{
    /// <summary>The times that the campaign's workloads have among them.</summary>
    public static IEnumerable<RunTiming> Timings(this Campaign campaign) =>
        campaign.Workloads.DefaultIfEmpty(WorkloadSection.Default).Select(campaign.TimingOf).Distinct();
}
