using NumaIo.Model;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Comparing;

public enum ComparisonVerdict
{
    Pass,
    Inconclusive,
    Regression,
}

/// <summary>What changed between two results folders, and whether it is more than noise.</summary>
public sealed record Comparison
{
    public required CampaignRecord Base { get; init; }

    public required CampaignRecord New { get; init; }

    public required Limits Limits { get; init; }

    public required IReadOnlyList<PointChange> Points { get; init; }

    public required IReadOnlyList<ScoreChange> Scores { get; init; }

    public required IReadOnlyList<Missing> Missing { get; init; }

    /// <summary>The ids that only the new folder has.</summary>
    public required IReadOnlyList<string> Added { get; init; }

    public required IReadOnlyList<SetupDifference> Differences { get; init; }

    public IReadOnlyList<string> Warnings { get; init; } = [];

    public IEnumerable<Change> Changes =>
        Points.SelectMany(point => point.Changes).Concat(Scores.Select(score => score.Change));

    public IEnumerable<WorseTail> WorseTails => Points.SelectMany(point => point.WorseTails);

    public IEnumerable<UnjudgedGate> Unjudged => Points.SelectMany(point => point.Unjudged);

    /// <summary>The figures that every table of points shows, and then the other gated ones.</summary>
    public IEnumerable<Metric> Columns =>
        MetricTable.OfRuns.Intersect(MetricTable.Gates).Concat(Limits.Gates.Where(metric => metric.IsDetail));

    public bool IsSynthetic => Base.IsSynthetic || New.IsSynthetic;

    /// <summary>How to read a change. Null when none has an interval.</summary>
    public string? Legend =>
        Changes.Any(change => change.PValue is not null)
            ? "In brackets is the 95% interval of one change by itself. A * marks a change that is significant among all the points."
            : null;

    /// <summary>Whether any gated figure moved by more than noise, either way.</summary>
    public bool Different => Changes.Any(change => change.Gated && (change.Significant || change.MuchWorse));

    /// <summary>Gates that had no figure to judge, and so cannot pass.</summary>
    public IReadOnlyList<Metric> BlindGates => [.. Limits.Gates.Except(Changes.Select(change => change.Metric))];

    public ComparisonVerdict Verdict =>
        Changes.Select(change => change.Outcome).DefaultIfEmpty().Max() switch
        {
            var worst when worst == ChangeOutcome.Regression || Missing.Count > 0 => ComparisonVerdict.Regression,
            var worst when worst == ChangeOutcome.Inconclusive || BlindGates.Count > 0 || Unjudged.Any() =>
                ComparisonVerdict.Inconclusive,
            _ => ComparisonVerdict.Pass,
        };

    public ExitCode ExitCode =>
        Verdict switch
        {
            ComparisonVerdict.Regression => ExitCode.CheckFailed,
            ComparisonVerdict.Inconclusive => ExitCode.Inconclusive,
            _ => ExitCode.Done,
        };

    public string Summary => ComparisonText.Summary(this);

    public static Comparison Of(CampaignAnalysis before, CampaignAnalysis after, Limits limits)
    {
        var matching = new PointMatching(before, after);
        var scores = new ScoreMatching(before.Record, after.Record, matching.AcrossProfiles, limits);
        if (
            before.Points.All(point => point.Iops is null)
            && Figures.Scores.Of(before.Record).All(score => score.Samples.Count == 0)
        )
        {
            throw new NumaIoException(
                "nothing-to-compare",
                "The base folder has no run that counts, so there is nothing to compare with. numaio results shows why."
            );
        }

        var points = matching
            .Pairs.Where(pair => pair.Base.Iops is not null && pair.New.Iops is not null)
            .SelectMany(pair =>
                StreamChanges.Of(pair.Base, pair.New, limits).Prepend(PointChange.Of(pair.Base, pair.New, limits))
            )
            .ToList();

        // All gated figures are one family, since any of them can fail the comparison. Each other metric is a family of its own.
        Metric? Family(Change change) => limits.Gates.Contains(change.Metric) ? null : change.Metric;
        var families = points
            .SelectMany(point => point.Changes)
            .Concat(scores.Changes.Select(score => score.Change))
            .ToLookup(Family, change => change.PValue);
        var thresholds = families.ToLookup(family => family.Key, family => Holm.Threshold(family.OfType<double>()));
        Change Judge(Change change) => change.Judged(limits, thresholds[Family(change)].Single());

        var comparison = new Comparison
        {
            Base = before.Record,
            New = after.Record,
            Limits = limits,
            Points = points.ConvertAll(point => point.Judged(Judge, limits, before, after)),
            Scores = scores.Changes.ConvertAll(score => score with { Change = Judge(score.Change) }),
            Missing =
            [
                .. Comparing.Missing.Drives(before, after),
                .. Comparing.Missing.Points(matching),
                .. scores.Missing,
            ],
            Added =
            [
                .. matching
                    .OnlyNew.Concat(matching.Pairs.Where(pair => pair.Base.Iops is null).Select(pair => pair.New))
                    .Select(point => point.Point.Id),
                .. scores.Added,
            ],
            Differences = SetupDifference.Between(before, after),
        };
        return comparison with
        {
            Warnings = [.. ComparisonText.Warnings(comparison, before, after, matching.AcrossProfiles)],
        };
    }
}
