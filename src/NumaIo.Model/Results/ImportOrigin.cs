using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;

namespace NumaIo.Model.Results;

/// <summary>Where an imported run came from: one report, or several that ran together.</summary>
/// <param name="Total">All drives together. A report can tell this without telling each drive's part.</param>
/// <param name="Cpu">The mean over the machine, which a report can tell without a whole table.</param>
public sealed record ImportOrigin(IReadOnlyList<ImportSource> Sources, Measurement? Total, MachineCpu? Cpu);

/// <summary>Mean percentages over all CPUs.</summary>
public sealed record MachineCpu(double User, double Kernel, int? Count);

/// <summary>One report in a file, with what is needed to know it again.</summary>
public sealed record ImportSource
{
    /// <summary>Stands between one of the <see cref="DriveOptions"/> and its target.</summary>
    public const string OnTarget = " on ";

    /// <summary>The file's name, without its folder.</summary>
    public required string File { get; init; }

    /// <summary>Which run of the file, from 1.</summary>
    public int Index { get; init; }

    public EngineKind Engine { get; init; }

    public string? CommandLine { get; init; }

    public string? Host { get; init; }

    public DateTimeOffset? ReportedAt { get; init; }

    public IReadOnlyList<string> Targets { get; init; } = [];

    public WorkloadValues Workload { get; init; } = new();

    /// <summary>
    /// fio's options for single drives, which may change as drives are added. Runs that differ here share a series, but
    /// are not repeats. Null for DiskSpd, and in what 1.0.0 imported.
    /// </summary>
    public IReadOnlyList<string>? DriveOptions { get; init; }

    public double? Iops { get; init; }

    public double? MeanLatencyMs { get; init; }

    public MachineCpu? Cpu { get; init; }
}
