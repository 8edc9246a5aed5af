namespace NumaIo.Model.Health;

/// <summary>One look at a drive: its log, or why there is none.</summary>
public sealed record HealthReading(HealthLog? Log, string? Unknown = null)
{
    public static HealthReading Failed(string reason) => new(null, reason);
}

/// <param name="Second">From the start of the measured window.</param>
public sealed record TimedHealth(int Second, HealthLog Log);

/// <summary>An NVMe drive's SMART / Health Information log. The counters cover the drive's whole life.</summary>
public sealed record HealthLog
{
    /// <summary>The bits that <see cref="CriticalWarnings"/> names.</summary>
    public int CriticalWarning { get; init; }

    public int? TemperatureCelsius { get; init; }

    /// <summary>Shown but never judged: the drive raises a warning bit when it is too low, and some drives always report 0.</summary>
    public int AvailableSpare { get; init; }

    /// <summary>Of the rated endurance. It may pass 100.</summary>
    public int PercentUsed { get; init; }

    public long BytesWritten { get; init; }

    public long MediaErrors { get; init; }

    /// <summary>At or above the drive's warning temperature.</summary>
    public long HotMinutes { get; init; }

    /// <summary>Entries into either level of thermal throttling.</summary>
    public long ThrottleEvents { get; init; }

    public long ThrottleSeconds { get; init; }
}

public static class CriticalWarnings
{
    public const int Temperature = 2;

    private static readonly string[] ByBit =
    [
        "spare capacity low", "temperature beyond its threshold", "reliability degraded", "read-only", "power-loss protection failed",
        "persistent memory unreliable", "warning bit 6", "warning bit 7",
    ];

    public static IReadOnlyList<string> Words(int bits) => [.. ByBit.Where((_, bit) => (bits & (1 << bit)) != 0)];
}
