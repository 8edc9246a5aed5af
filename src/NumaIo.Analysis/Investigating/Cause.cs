using NumaIo.Analysis.Rules;

namespace NumaIo.Analysis.Investigating;

/// <summary>The words for each cause that an experiment can test.</summary>
/// <param name="Name">As in "ruled out: ...".</param>
/// <param name="Confirmed">What is so, given the names of the drives.</param>
/// <param name="Advice">Null keeps that of the sweep's finding.</param>
public sealed record Cause(string Name, Func<string, string> Confirmed, string? Advice = null)
{
    public const string DepthId = "too-little-depth";
    public const string SlowCoresId = "slow-cores";
    public const string Noise = "noise";

    public static Cause Of(string finding) =>
        finding switch
        {
            CpuSaturatedRule.Id => new(
                "too few cores",
                drives => $"CPU limits {drives}",
                "Give each drive more threads, each on a core of its own."
            ),
            KernelCostRisingRule.Id => new(
                "contention in the kernel",
                drives => $"contention in the kernel limits {drives}: the cores stay busy without doing more I/O",
                "More threads will not help. Compare NUMA profiles, and NVMe drivers (on Server 2025, the native path)."
            ),
            DepthId => new(
                "too little depth",
                drives => $"too little depth limits {drives}",
                "Raise the queue depth, if the latency allows."
            ),
            SharedBottleneckRule.Id => new(
                "a shared bottleneck",
                drives => $"{drives} hold each other back",
                "Look for what they share: a switch, port, cable, backplane or power limit. If that is every drive, compare NUMA profiles and drivers too."
            ),
            SlowDriveRule.Id => new(
                "a slow drive",
                drives => $"the drive or its slot limits {drives}, alone and on a good drive's cores too",
                "Swap it with a fast drive to see whether the fault moves."
            ),
            LinkDegradedRule.Id => new("a degraded link", drives =>
                $"the drive or its slot, whose link is degraded and full, limits {drives}"
            ),
            SlowCoresId => new(
                "slow cores",
                drives => $"the pinned cores limit {drives}",
                "Look for other work on those cores, and for a low clock speed or slow memory there."
            ),
            RemotePlacementRule.Id => new(
                "remote placement",
                drives => $"remote threads limit {drives}",
                "Keep each drive's threads on its own node: use fewer threads, or spread the drives over more nodes."
            ),
            InterruptHotspotRule.Id => new("an interrupt hotspot", drives =>
                $"interrupts on the pinned CPUs limit {drives}"
            ),
            BackgroundLoadRule.Id => new("other programs", drives => $"other work on the pinned CPUs limits {drives}"),
            UnstableRule.Id => new("unsteady repeats", drives => $"the IOPS of {drives} differ from run to run"),
            DriveLimitedRule.Id => new("the drives' own limit", drives => $"{drives} can do no more"),
            _ => new(finding, drives => $"{finding} holds for {drives}"),
        };
}
