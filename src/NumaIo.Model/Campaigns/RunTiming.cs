namespace NumaIo.Model.Campaigns;

/// <summary>How long one run of a workload takes.</summary>
/// <param name="DurationSeconds">With <paramref name="EarlyStop"/>, the longest.</param>
public sealed record RunTiming(int WarmupSeconds, int DurationSeconds, EarlyStop? EarlyStop = null)
{
    public int Seconds => WarmupSeconds + DurationSeconds;
}
