using NumaIo.Model.Text;
using NumaIo.Platform.Processes;

namespace NumaIo.Engines.DiskSpd;

/// <summary>How long one DiskSpd process can run before its report is false or too large to keep.</summary>
internal static class DiskSpdLimits
{
    // A line of -D is about 350 bytes for reads alone. Each thread has one a second, and so does their sum.
    private const double BucketBytes = 400;
    private const double OtherBytesPerThread = 4096;
    private const double OtherBytes = 1 << 20;

    // Generous ceilings: PCIe 5.0 x4 where the link is unknown, 1 us of CPU for an I/O, and 5 us for its round trip.
    private const double UnknownLinkBytesPerSecond = 16e9;
    private const double IopsPerThread = 1e6;
    private const double IopsPerQueueSlot = 2e5;

    public static DurationLimit Report(Load load) =>
        DurationLimit.Of(
            ChildProcess.StdoutLimit - OtherBytes - (OtherBytesPerThread * load.Workload.Threads),
            BucketBytes * (load.Workload.Threads + 1),
            $"DiskSpd's report would pass the {Display.Size(ChildProcess.StdoutLimit)} that NumaIo keeps"
        );

    public static DurationLimit Latency(Load load, double? linkBytesPerSecond)
    {
        var workload = load.Workload;

        // A link carries reads and writes at once.
        var busierShare = Math.Max(workload.WritePercent, 100 - workload.WritePercent) / 100.0;
        double[] ceilings =
        [
            (linkBytesPerSecond ?? UnknownLinkBytesPerSecond) / workload.BlockSize / busierShare,
            workload.Threads * Math.Min(IopsPerThread, workload.QueueDepth * IopsPerQueueSlot),
            workload.Threads * (PacedIops(load) ?? double.PositiveInfinity),
            workload.RateIops ?? double.PositiveInfinity,
        ];
        return DurationLimit.Of(
            LatencyCounts.Most,
            ceilings.Min(),
            $"a drive may reach {Display.Number(ceilings.Min())} IOPS, and DiskSpd's latencies are false after 4.29 billion I/Os"
        );
    }

    // For each thread: -g gives bytes a millisecond, or IOPS when it ends in i. The last one counts.
    private static double? PacedIops(Load load)
    {
        var pace = load.ExtraArguments.LastOrDefault(argument => argument is ['-', 'g', ..]);
        if (pace is null || !uint.TryParse(pace[2..].TrimEnd('i'), out var rate) || rate == 0)
        {
            return null;
        }

        return pace.EndsWith('i') ? rate : rate * 1000.0 / load.Workload.BlockSize;
    }
}
