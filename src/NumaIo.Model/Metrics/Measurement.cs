using System.Text.Json.Serialization;

namespace NumaIo.Model.Metrics;

/// <summary>What an engine measured on one target over one window. A null value was not measured.</summary>
public sealed record Measurement
{
    public double? Seconds { get; init; }

    public required double Iops { get; init; }

    public double? ReadIops { get; init; }

    public double? WriteIops { get; init; }

    public double? MibPerSecond { get; init; }

    public double? MeanLatencyMs { get; init; }

    public double? P50LatencyMs { get; init; }

    public double? P99LatencyMs { get; init; }

    public double? P999LatencyMs { get; init; }

    public double? MaxLatencyMs { get; init; }

    /// <summary>Null in what 1.0.0 saved, until it is read again from the engine's output.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public Latencies? LatencyMs { get; init; }

    /// <summary>Why the mean and the percentiles are null although the engine printed them.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public string? LatencyUnknown { get; init; }

    /// <summary>The CPU time of the engine's own threads, as a number of fully busy CPUs.</summary>
    public double? EngineCpus { get; init; }

    /// <summary>IOPS in each whole second of the window.</summary>
    [JsonConverter(typeof(SeriesConverter))]
    public IReadOnlyList<double> IopsSeries { get; init; } = [];

    /// <summary>The longest pause that the load's own pacing makes, which analysis fills in.</summary>
    [JsonIgnore]
    public double PauseSeconds { get; init; }
}
