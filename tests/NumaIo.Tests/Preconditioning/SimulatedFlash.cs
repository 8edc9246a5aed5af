using NumaIo.Model.Campaigns;

namespace NumaIo.Tests.Preconditioning;

/// <summary>A synthetic drive that is fast and level until 80% of its capacity has been written at random, and four times slower from then on.</summary>
internal sealed class SimulatedFlash(long capacity, double freshBytesPerSecond)
{
    private double _randomBytes;

    public long Capacity => capacity;

    public double Passes => _randomBytes / capacity;

    public bool IsPastCliff => Passes >= 0.8;

    public void Fill() => _randomBytes = 0;

    /// <returns>The mean IOPS.</returns>
    public double Load(Workload workload, double seconds)
    {
        // Shallow queues are bound by latency.
        var fresh = Math.Min(
            freshBytesPerSecond / workload.BlockSize,
            20_000.0 * workload.Threads * workload.QueueDepth
        );
        if (!workload.Writes || workload.Pattern == AccessPattern.Sequential)
        {
            _randomBytes = workload.Writes ? 0 : _randomBytes;
            return fresh;
        }

        var bytesPerIo = workload.BlockSize * workload.WritePercent / 100.0;
        var fast = Math.Clamp(((0.8 * capacity) - _randomBytes) / (fresh * bytesPerIo), 0, seconds);
        var ios = (fresh * fast) + (fresh / 4 * (seconds - fast));
        _randomBytes += ios * bytesPerIo;
        return ios / seconds;
    }
}
