using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Platform.Probing;

namespace NumaIo.Runner.SelfTesting;

/// <summary>What a check works from. It reaches the system only through the probes, so a bundle replays on any OS.</summary>
/// <param name="DrawChart">A replay never calls it.</param>
public sealed record Subject(Machine Machine, IProbes Probes, Func<ChartSample> DrawChart)
{
    public HostFacts Facts { get; init; } = new();

    public string? EnginePath { get; init; }

    public CancellationToken Cancel { get; init; }

    internal bool IsWindows => Machine.Host.Os == OsKind.Windows;
}

/// <summary>Tries NumaIo's calls to the system against a second source each.</summary>
public static class SelfTest
{
    // Every deadline counts from the making of the probes, so a stage has what the ones before it did not use.
    public static readonly TimeSpan DiscoveryDeadline = TimeSpan.FromSeconds(35);
    public static readonly TimeSpan FactsDeadline = TimeSpan.FromSeconds(40);
    public static readonly TimeSpan EngineDeadline = TimeSpan.FromSeconds(60);
    internal static readonly TimeSpan CleanUpDeadline = TimeSpan.FromSeconds(112);

    // These try calls that only Windows has.
    private static readonly Func<Subject, Check>[] WindowsOnly =
    [
        NodeMemoryCheck.Run,
        DiskStateCheck.Run,
        FilterChecks.OfDisks,
        FilterChecks.OfVolumes,
    ];

    // The checks of one stage run at once. One that moves threads or measures needs a stage of its own.
    private static readonly (int DeadlineSeconds, Func<Subject, Check>[] Checks)[] Stages =
    [
        (64, [PinningCheck.Run]),
        (68, [CpuSetsCheck.Run]),
        (82, [CpuTimesCheck.Run]),
        (92, [TraceCheck.Run]),
        (
            104,
            [
                SerialCheck.Run,
                NodeCheck.Run,
                HealthCheck.Run,
                EventLogCheck.Run,
                TaskCheck.Run,
                ChartCheck.Run,
                .. WindowsOnly,
            ]
        ),
    ];

    /// <summary>When cancelled, it ends its stage and returns the checks so far.</summary>
    public static IReadOnlyList<Check> Run(Subject subject)
    {
        List<Check> checks = [];
        foreach (var (deadline, stage) in Stages.TakeWhile(_ => !subject.Cancel.IsCancellationRequested))
        {
            var limited = subject with { Probes = subject.Probes.Until(TimeSpan.FromSeconds(deadline)) };
            checks.AddRange(
                Readings.AtOnce(subject.IsWindows ? stage : stage.Except(WindowsOnly), check => check(limited))
            );
        }

        return checks;
    }
}
