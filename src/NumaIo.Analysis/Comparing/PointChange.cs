using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;

namespace NumaIo.Analysis.Comparing;

/// <summary>One point in both folders. A figure that either side lacks has no change.</summary>
public sealed record PointChange(PointSummary Base, PointSummary New, IReadOnlyList<Change> Changes)
{
    private static readonly Metric[] Compared = [.. MetricTable.Gates.Where(metric => metric.Merge != Merge.None)];

    /// <summary>For a point whose IOPS did not move, the finding that says why a faster or slower drive would not have shown.</summary>
    public string? HostLimit { get; private init; }

    /// <summary>The gates that apply to this point and that it gives no figure for.</summary>
    public IReadOnlyList<UnjudgedGate> Unjudged { get; private init; } = [];

    /// <summary>The p99 gate takes the engine's figure however few I/Os it has, since scripts rely on its exit code.</summary>
    public string? P99Shortfall { get; private init; }

    public IEnumerable<WorseTail> WorseTails =>
        Changes.Where(change => change.MuchWorse).Select(change => new WorseTail(New.Point.Id, change));

    public Change? this[Metric metric] => Changes.FirstOrDefault(change => change.Metric == metric);

    public Change? Iops => this[MetricTable.Iops];

    /// <summary>Null unless both were traced. It gates nothing.</summary>
    public IReadOnlyList<ModuleChange>? KernelTime =>
        Base.KernelTime is { } before && New.KernelTime is { } after ? ModuleChange.Between(before, after) : null;

    /// <summary>The gravest among the gated figures, or that of IOPS when none is gated.</summary>
    public ChangeOutcome Outcome =>
        Changes
            .Where(change => change.Gated)
            .Select(change => (ChangeOutcome?)change.Outcome)
            .Append(Unjudged.Count > 0 ? ChangeOutcome.Inconclusive : null)
            .Max()
        ?? Iops?.Outcome
        ?? ChangeOutcome.NoiseUnknown;

    public string DescribeOutcome()
    {
        if (Outcome != ChangeOutcome.Regression && WorseTails.Any())
        {
            return $"{Outcome.Words()}, but a tail got much worse";
        }

        return HostLimit is null ? Outcome.Words() : $"{Outcome.Words()}, but the host was the limit ({HostLimit})";
    }

    internal static PointChange Of(PointSummary before, PointSummary after, Limits limits)
    {
        var (one, other) = (new PointSide(before, "base"), new PointSide(after, "new"));
        List<Change> changes = [];
        List<UnjudgedGate> unjudged = [];
        foreach (var metric in Compared.Where(metric => metric.AppliesTo(after.Point.Workload.Known.WritePercent)))
        {
            var gated = limits.Gates.Contains(metric);
            if (gated && Obstacle(metric, one, other) is { } reason)
            {
                unjudged.Add(new(after.Point.Id, metric, reason));
                continue;
            }

            // Where all I/O goes one way, that direction's figures repeat those of all.
            var wanted = gated || metric.Direction == IoDirection.All || other.IsMixed;
            if (wanted && ChangeOf(metric, one, other) is { } change)
            {
                changes.Add(change);
            }
        }

        var gatesP99 =
            changes.Exists(change => change.Metric == MetricTable.P99) && limits.Gates.Contains(MetricTable.P99);
        return new(before, after, changes)
        {
            Unjudged = unjudged,
            P99Shortfall = gatesP99 ? one.Shortfall(MetricTable.P99) ?? other.Shortfall(MetricTable.P99) : null,
        };
    }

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

    private static string? Obstacle(Metric metric, PointSide before, PointSide after)
    {
        if ((before.WhyLacking(metric) ?? after.WhyLacking(metric)) is { } lacking)
        {
            return lacking;
        }

        return before.IsWorstDrive(metric) == after.IsWorstDrive(metric)
            ? null
            : "One folder has the worst drive's percentile, and the other that of all drives together.";
    }

    private static Change? ChangeOf(Metric metric, PointSide before, PointSide after)
    {
        if (
            before.Figure(metric) is not { } one
            || after.Figure(metric) is not { } other
            || before.IsWorstDrive(metric) != after.IsWorstDrive(metric)
        )
        {
            return null;
        }

        var ios = before
            .Counts(metric)
            .Concat(after.Counts(metric))
            .Select(count => count?.Ios ?? 0)
            .DefaultIfEmpty()
            .Min();
        return Change.Of(metric, one, other, metric.HigherIsBetter)! with
        {
            MuchWorse = WorseTail.Is(metric, one, other, ios, after.InFlight),
        };
    }
}

/// <summary>A gate that cannot pass at one point, because a side lacks its figure.</summary>
public sealed record UnjudgedGate(string Point, Metric Metric, string Reason);

/// <summary>An application's or the memory's score in both folders.</summary>
public sealed record ScoreChange(string Id, string Label, string Unit, Change Change);
