using NumaIo.Model.Campaigns;
using NumaIo.Model.Health;
using NumaIo.Model.Results;
using NumaIo.Model.Traces;

namespace NumaIo.Engines;

/// <summary>What one load gave. The members mean what they do in <see cref="RunStep"/>.</summary>
public sealed record LoadOutcome
{
    public string? Failure { get; init; }

    public required IReadOnlyList<DriveResult> Drives { get; init; }

    public IReadOnlyList<CpuUsage>? Cpu { get; init; }

    public IReadOnlyList<CpuUsage>? EngineCpu { get; init; }

    public SystemLog? SystemLog { get; init; }

    public LatencyHistogram? Latency { get; init; }

    public MixedLatency? MixedLatency { get; init; }

    public IReadOnlyList<Histograms>? StreamLatency { get; init; }

    /// <summary>For each drive, from an engine that gives histograms. They are not kept.</summary>
    public IReadOnlyList<Histograms>? DriveLatency { get; init; }

    public Ending? Ending { get; init; }

    public CpuProfile? Trace { get; init; }

    public string? TraceFailure { get; init; }

    public IReadOnlyList<Launch> Launches { get; init; } = [];

    /// <summary>One for each launch.</summary>
    public IReadOnlyList<LaunchOutput> Outputs { get; init; } = [];

    /// <summary>Sums up the drives' failures, after one that is not any drive's.</summary>
    public LoadOutcome WithFailure(string? overall)
    {
        var failures = Drives
            .Where(drive => drive.Failure is not null)
            .GroupBy(drive => drive.Failure, drive => drive.Key)
            .Select(same => $"{string.Join(", ", same)}: {same.Key}");
        var text = string.Join('\n', failures.Prepend(overall).OfType<string>());
        return this with { Failure = text.Length > 0 ? text : null };
    }
}
