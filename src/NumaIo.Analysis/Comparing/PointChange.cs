using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Comparing;

/// <summary>One point in both folders. A change is null when either side lacks the figure.</summary>
public sealed record PointChange(
    PointSummary Base,
    PointSummary New,
    Change? Iops,
    Change? MeanLatency,
    Change? P99Latency,
    Change? KernelCost
)
{
    /// <summary>For a point whose IOPS did not move, the finding that says why a faster or slower drive would not have shown.</summary>
    public string? HostLimit { get; private init; }

    public IEnumerable<Change> Changes => new[] { Iops, MeanLatency, P99Latency, KernelCost }.OfType<Change>();

    /// <summary>The gravest among the gated figures, or that of IOPS when none is gated.</summary>
    public ChangeOutcome Outcome =>
        Changes.Where(change => change.Gated).Max(change => (ChangeOutcome?)change.Outcome)
        ?? Iops?.Outcome
        ?? ChangeOutcome.NoiseUnknown;

    internal static PointChange Of(PointSummary before, PointSummary after) =>
        new(
            before,
            after,
            Change.Of(Metric.Iops, before.Iops, after.Iops, higherIsBetter: true),
            Change.Of(Metric.Latency, before.MeanLatencyMs, after.MeanLatencyMs, higherIsBetter: false),
            // The worst drive's percentile and that of all drives together are different things.
            before.DriveCount == 1
            || (before.P99Basis == PercentileBasis.WorstDrive) == (after.P99Basis == PercentileBasis.WorstDrive)
                ? Change.Of(Metric.P99, P99(before), P99(after), higherIsBetter: false)
                : null,
            Change.Of(
                Metric.Kernel,
                before.KernelMicrosecondsPerIo,
                after.KernelMicrosecondsPerIo,
                higherIsBetter: false
            )
        );

    internal PointChange Judged(
        Func<Change, Change> judge,
        Limits limits,
        CampaignAnalysis before,
        CampaignAnalysis after
    )
    {
        Change? Each(Change? change) => change is null ? null : judge(change);
        var iops = Each(Iops);
        var tied =
            iops is { Outcome: ChangeOutcome.Tie }
            || (iops is { Outcome: ChangeOutcome.NoiseUnknown } && Math.Abs(iops.Loss) <= limits.TolerancePercent);
        return new(Base, New, iops, Each(MeanLatency), Each(P99Latency), Each(KernelCost))
        {
            HostLimit = tied ? LimitOf(New, after) ?? LimitOf(Base, before) : null,
        };
    }

    private static string? LimitOf(PointSummary point, CampaignAnalysis analysis) =>
        analysis.Findings.FirstOrDefault(finding => finding.IsHostLimit && finding.Points.Contains(point.Point.Id))?.Id;

    private static Estimate? P99(PointSummary point) => Estimate.Of(point.Runs.Select(RunFigures.P99LatencyMs));
}

/// <summary>An application's or the memory's score in both folders.</summary>
public sealed record ScoreChange(string Id, string Label, string Unit, Change Change);
