using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Import.Readers;

/// <summary>One run, as far as its report tells it. A failed run has no figures.</summary>
public sealed record ImportedRun
{
    public required ImportSource Source { get; init; }

    public string? EngineVersion { get; init; }

    public string? Failure { get; init; }

    /// <summary>All targets together; null when the report has lost its total.</summary>
    public Measurement? Total { get; init; }

    /// <summary>What is left when there is no total.</summary>
    public LooseFigures? Loose { get; init; }

    /// <summary>Empty when the report does not name them all.</summary>
    public IReadOnlyList<ImportedDrive> Drives { get; init; } = [];

    public Placement Placement { get; init; } = Placement.Unknown;

    public int? TotalThreads { get; init; }

    /// <summary>Null unless every CPU is there.</summary>
    public IReadOnlyList<CpuUsage>? Cpu { get; init; }

    public LatencyHistogram? Latency { get; init; }

    public MixedLatency? MixedLatency { get; init; }

    public required Machine Machine { get; init; }

    public IReadOnlyList<string> Warnings { get; init; } = [];

    /// <summary>The part of the file that holds the run.</summary>
    public ReadOnlyMemory<char> Text { get; init; }

    /// <summary>In place of <see cref="Text"/>, for a large file.</summary>
    internal PackedText? Packed { get; init; }

    public string Name => Source.Index == 1 ? Source.File : $"{Source.File}, run {Source.Index}";

    public ImportedRun Failed(string reason) =>
        this with
        {
            Failure = reason,
            Source = Source with { Iops = null, MeanLatencyMs = null, Cpu = null },
            Total = null,
            Loose = null,
            Cpu = null,
            Latency = null,
            MixedLatency = null,
            Warnings = [],
            Drives = [.. Drives.Select(drive => drive with { Measurement = null })],
        };
}

/// <param name="Cpus">Empty when unpinned or not told.</param>
public sealed record ImportedDrive(string Path, Measurement? Measurement, IReadOnlyList<CpuId> Cpus);

public sealed record LooseFigures(double? Seconds, double? ReadIops, double? WriteIops, double? P99LatencyMs);
