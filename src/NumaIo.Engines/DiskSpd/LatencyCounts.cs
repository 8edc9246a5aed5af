using NumaIo.Model.Metrics;

namespace NumaIo.Engines.DiskSpd;

/// <summary>DiskSpd counts a process's latencies in 32 bits. Past that, its mean and percentiles are false, and it does not say so.</summary>
public static class LatencyCounts
{
    /// <summary>Just under 2^32, since a count that is worked out from a printed rate and time is not exact.</summary>
    public const double Most = 4.294e9;

    public static Measurement WithoutWrapped(Measurement measured) =>
        measured.Iops * measured.Seconds > Most && (measured.MeanLatencyMs ?? measured.P99LatencyMs) is not null
            ? measured with
            {
                MeanLatencyMs = null,
                P50LatencyMs = null,
                P99LatencyMs = null,
                P999LatencyMs = null,
                LatencyMs = Latencies.Of(direction =>
                    measured.LatencyMs?[direction] is { } tail ? new() { Count = tail.Count, Max = tail.Max } : null
                ),
                LatencyUnknown = "DiskSpd's latency counts wrap at 4.29 billion I/Os, and the run made more.",
            }
            : measured;
}
