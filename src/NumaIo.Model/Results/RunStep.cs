using System.Text.Json.Serialization;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Health;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Traces;

namespace NumaIo.Model.Results;

/// <summary>Why a run was made. Only the campaign's own runs enter its points and verdicts.</summary>
public enum RunPurpose
{
    Campaign,
    Trace,
    Experiment,
    Search,
}

/// <summary>One measurement of a point.</summary>
public sealed record RunStep : Step
{
    public required Point Point { get; init; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public RunPurpose Purpose { get; init; }

    /// <summary>From 1.</summary>
    public required int Repeat { get; init; }

    /// <summary>Set for each saved part of a soak.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public SoakPart? Part { get; init; }

    /// <summary>Set for a whole soak, which analysis joins from its parts. Its drives' series have NaN in the gaps.</summary>
    [JsonIgnore]
    public Soak? Soak { get; init; }

    public int? Seed { get; init; }

    /// <summary>In the order of the point's drives.</summary>
    public required IReadOnlyList<DriveResult> Drives { get; init; }

    /// <summary>Every CPU of the machine, sampled once over the window.</summary>
    public IReadOnlyList<CpuUsage>? Cpu { get; init; }

    /// <summary>The same window as the engine reported it, kept as a cross-check.</summary>
    public IReadOnlyList<CpuUsage>? EngineCpu { get; init; }

    /// <summary>All drives together, from an engine that gives histograms.</summary>
    public LatencyHistogram? Latency { get; init; }

    /// <summary>The same for reads and writes apart, when there were both.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public MixedLatency? MixedLatency { get; init; }

    /// <summary>The same for each stream of the workload.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public IReadOnlyList<Histograms>? StreamLatency { get; init; }

    /// <summary>Null when the log was not watched, as for an imported run.</summary>
    public SystemLog? SystemLog { get; init; }

    /// <summary>For a run that could stop early, why it ended when it did.</summary>
    public Ending? Ending { get; init; }

    /// <summary>For a traced run, the CPU samples of its window.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public CpuProfile? Trace { get; init; }

    /// <summary>For a traced run, why nothing could be recorded, and the fix. The run has then failed.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public string? TraceFailure { get; init; }

    /// <summary>For a run that was imported, where it came from.</summary>
    public ImportOrigin? Imported { get; init; }

    /// <summary>Its boot's <see cref="Machines.HostFacts.IdleKernelCpus"/>, which analysis fills in.</summary>
    [JsonIgnore]
    public double? IdleKernelCpus { get; init; }

    public override string Slot() =>
        this switch
        {
            { Part: { } part } => $"{Point.Id} {Repeat} part {part.Number}",
            { Purpose: RunPurpose.Campaign } => $"{Point.Id} {Repeat}",
            _ => $"{Purpose} {Point.Id} {Repeat}",
        };

    public override int LeastFormat() =>
        Purpose == RunPurpose.Campaign && Part is null ? Point.Workload.LeastFormat() : 2;

    /// <summary>Whether any of its I/O went through the OS's cache.</summary>
    public bool IsCached() =>
        (Imported?.Sources ?? [])
            .Select(source => source.Workload)
            .Append(Point.Workload.Known)
            .Any(values => values.Traits.Has(TraitKind.Cached));
}

/// <param name="Key">The <see cref="Target.Key"/>.</param>
/// <param name="Failure">Set when this drive's own job failed.</param>
public sealed record DriveResult(string Key, Measurement? Measurement, string? Failure = null)
{
    /// <summary>For each stream of the workload. The drive's own measurement is their total.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public IReadOnlyList<Measurement>? Streams { get; init; }

    public DriveState State { get; init; }

    /// <summary>The drive was not at its path, before the run or after it failed.</summary>
    public bool Gone { get; init; }

    /// <summary>Null unless the target is a raw NVMe drive.</summary>
    public HealthReading? HealthBefore { get; init; }

    public HealthReading? HealthAfter { get; init; }

    /// <summary>In a soak, the readings within the window.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public IReadOnlyList<TimedHealth>? HealthDuring { get; init; }
}
