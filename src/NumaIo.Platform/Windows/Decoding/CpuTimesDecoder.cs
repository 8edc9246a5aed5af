using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Windows.Decoding;

/// <summary>Reads the SYSTEM_PROCESSOR_PERFORMANCE_INFORMATION array of one group.</summary>
internal static class CpuTimesDecoder
{
    public const int EntryBytes = 48;

    private const double TicksPerSecond = 1e7;

    public static IReadOnlyList<CpuTimes> Decode(RawBuffer buffer, int group)
    {
        var entries = buffer.Entries(EntryBytes);
        if (entries.Count == 0)
        {
            throw new InvalidDataException("Windows listed no processors");
        }

        // No DPC or interrupt time at all since boot means that it is not counted.
        var detailed = entries.Any(entry => entry.I64(24) != 0 || entry.I64(32) != 0);
        return
        [
            .. entries.Select(
                (entry, index) =>
                {
                    var (idle, kernelWithIdle, user) = (entry.I64(0), entry.I64(8), entry.I64(16));
                    return new CpuTimes(
                        new(group, index),
                        Total: (kernelWithIdle + user) / TicksPerSecond,
                        User: user / TicksPerSecond,
                        Kernel: Math.Max(0, kernelWithIdle - idle) / TicksPerSecond,
                        Dpc: detailed ? entry.I64(24) / TicksPerSecond : null,
                        Interrupt: detailed ? entry.I64(32) / TicksPerSecond : null
                    );
                }
            ),
        ];
    }
}
