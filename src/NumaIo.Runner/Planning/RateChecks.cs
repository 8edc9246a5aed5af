using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Runner.Planning;

internal static class RateChecks
{
    // DiskSpd paces by GetTickCount64, which moves this often.
    private const double TicksPerSecond = 64;

    /// <summary>A latency at a light load would be taken for that of an even one.</summary>
    public static IEnumerable<string> Warnings(Campaign campaign, EngineKind engine)
    {
        var bursty = campaign.Workloads.Where(workload => workload.PerStream().Any(QueuesUp)).ToList();
        if (engine == EngineKind.Diskspd && bursty.Count > 0)
        {
            yield return $"DiskSpd holds the rate of {Display.Names(bursty.Select(workload => workload.Name))} on average, but issues the I/Os in a burst "
                + "every 16 ms, up to the full queue depth, so latency is higher than under an even load. Use the least depth that reaches the rate.";
        }
    }

    private static bool QueuesUp(Workload workload) =>
        workload.QueueDepth > 1 && workload.RateIops > workload.Threads * TicksPerSecond;
}
