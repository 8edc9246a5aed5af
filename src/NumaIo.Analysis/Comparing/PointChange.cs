using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;

namespace NumaIo.Analysis.Comparing;

/// <summary>One point in both folders. A figure that either side lacks has no change.</summary>
public sealed record PointChange(PointSummary Base, PointSummary New, IReadOnlyList<Change> Changes)
{
    /// <summary>For a point whose IOPS did not move, the finding that says why a faster or slower drive would not have shown.</summary>
    public string? HostLimit { get; private init; }

    public static IEnumerable<Metric> Metrics => MetricTable.OfRuns.Intersect(MetricTable.Gates);

    public Change? this[Metric metric] => Changes.FirstOrDefault(change => change.Metric == metric);

    public Change? Iops => this[MetricTable.Iops];

    /// <summary>Null unless both were traced. It gates nothing.</summary>
    public IReadOnlyList<ModuleChange>? KernelTime =>
        Base.KernelTime is { } before && New.KernelTime is { } after ? ModuleChange.Between(before, after) : null;

    /// <summary>The gravest among the gated figures, or that of IOPS when none is gated.</summary>
    public ChangeOutcome Outcome =>
        Changes.Where(change => change.Gated).Max(change => (ChangeOutcome?)change.Outcome)
        ?? Iops?.Outcome
        ?? ChangeOutcome.NoiseUnknown;

    internal static PointChange Of(PointSummary before, PointSummary after) =>
        new(before, after, [.. Metrics.Select(metric => ChangeOf(metric, before, after)).OfType<Change>()]);

    internal PointChange Judged(
        Func<Change, Change> judge,
        Limits limits,
        CampaignAnalysis before,
        CampaignAnalysis after
    )
    {
        var judged = this with { Changes = [.. Changes.Select(judge)] };
        var iops = judged.Iops;
        var tied =
            iops is { Outcome: ChangeOutcome.Tie }
            || (iops is { Outcome: ChangeOutcome.NoiseUnknown } && Math.Abs(iops.Loss) <= limits.TolerancePercent);
        return judged with { HostLimit = tied ? LimitOf(New, after) ?? LimitOf(Base, before) : null };
    }

    private static string? LimitOf(PointSummary point, CampaignAnalysis analysis) =>
        analysis.Findings.FirstOrDefault(finding => finding.IsHostLimit && finding.Points.Contains(point.Point.Id))?.Id;

    private static Change? ChangeOf(Metric metric, PointSummary before, PointSummary after)
    {
        // A merged percentile has no repeats to tell its noise from.
        Estimate? Figure(PointSummary point) =>
            metric.Merge == Merge.Percentile
                ? Estimate.Of(point.Runs.Select(run => run.Figure(metric)))
                : point[metric];

        // The worst drive's percentile and that of all drives together are different things.
        bool IsWorstDrive(PointSummary point) => point.Figures[metric].Basis == PercentileBasis.WorstDrive;
        var alike = before.DriveCount == 1 || IsWorstDrive(before) == IsWorstDrive(after);
        return alike ? Change.Of(metric, Figure(before), Figure(after), metric.HigherIsBetter) : null;
    }
}

/// <summary>An application's or the memory's score in both folders.</summary>
public sealed record ScoreChange(string Id, string Label, string Unit, Change Change);
