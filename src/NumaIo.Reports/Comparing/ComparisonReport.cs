using NumaIo.Analysis.Comparing;
using NumaIo.Model;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Comparing;

/// <summary>A comparison as one HTML file that needs nothing else.</summary>
public static class ComparisonReport
{
    /// <param name="baseName">What the reader calls the base folder.</param>
    public static string Render(Comparison comparison, string baseName, string newName)
    {
        Section?[] sections =
        [
            Answer(comparison),
            Tables("points", "Points", [.. Series(comparison)], comparison.Legend),
            Tables("scores", "Applications and memory", [new(null, Scores(comparison))]),
            Tables(
                "kernel",
                "Kernel time by module",
                [new(null, Modules(comparison))],
                "These moved by more than sampling error, in one traced run on each side. The margins leave out run-to-run noise."
            ),
            Tables("setup", "Set-up differences", [new(null, Differences(comparison))]),
            Tables("added", "Only in the new folder", [new(null, Table.Of(comparison.Added, ("Which", id => id)))]),
            Tables("figures", "Every figure", [.. comparison.Points.Select(Figures)]),
        ];
        return new Page(
            $"From {baseName} to {newName}",
            $"Base: {Describe(comparison.Base)}. New: {Describe(comparison.New)}.",
            comparison.IsSynthetic ? ["Synthetic data"] : [],
            [.. sections.OfType<Section>()],
            $"Compared by NumaIo {Product.Version}."
        ).Render();
    }

    private static string Describe(CampaignRecord record) =>
        Labels.Join(
            record.Campaign.Name,
            record.LastBoot?.Machine.Host.Name,
            record.Date == default ? null : Labels.Date(record.Date)
        );

    private static Section Answer(Comparison comparison)
    {
        Part[] parts =
        [
            new("Tails that got much worse", WorseTails(comparison)),
            new(
                "Missing",
                Table.Of(
                    comparison.Missing,
                    ("Kind", missing => missing.Kind.Word()),
                    ("Which", missing => missing.Id),
                    ("Why", missing => missing.Reason)
                )
            ),
            new(
                "Not judged",
                Table.Of(
                    comparison.Unjudged,
                    ("Point", gate => gate.Point),
                    ("Figure", gate => gate.Metric.Label),
                    ("Why", gate => gate.Reason)
                )
            ),
        ];
        return Section.Of(
            "compare-answer",
            "Summary",
            new
            {
                Verdict = comparison.Verdict.Word(),
                comparison.Summary,
                Gates = string.Join(", ", comparison.Limits.Gates.Select(metric => metric.Label)),
                Tolerance = Display.Brief(comparison.Limits.TolerancePercent),
                comparison.Warnings,
                Parts = Array.FindAll(parts, part => part.HasRows),
            }
        );
    }

    private static Section? Tables(string id, string title, List<Part> parts, string? note = null) =>
        parts.FindAll(part => part.HasRows) is [_, ..] shown
            ? new(id, title, Templates.Render("compare-tables", new { Parts = shown, Note = note }))
            : null;

    private static Table WorseTails(Comparison comparison) =>
        Table.Of(
            comparison.WorseTails,
            ("Point", tail => tail.Point),
            ("Figure", tail => tail.Change.Metric.Label),
            ("Base ms", tail => Brief(tail.Change.Base)),
            ("New ms", tail => Brief(tail.Change.New)),
            ("Times", tail => Brief(tail.Times)),
            ("Gate", tail => tail.Change.Metric.Gate)
        );

    private static IEnumerable<Part> Series(Comparison comparison) =>
        from series in comparison.Points.GroupBy(point => point.New.Point.Series())
        select new Part(
            series.Key,
            Table.Of(
                series,
                [
                    ("Point", point => Name(point.New.Point)),
                    ("Outcome", point => Cell.Graded(point.Outcome, ChangeOutcome.Worse, point.DescribeOutcome())),
                    ("Base IOPS", point => Cell.Number(point.Iops?.Base)),
                    ("New IOPS", point => Cell.Number(point.Iops?.New)),
                    .. comparison.Columns.Select(Column),
                ]
            )
        );

    private static Cell Name(Point point) =>
        point.Kind == PointKind.Sweep
            ? Cell.Of(point.Drives.Count, Display.Count(point.Drives.Count, Labels.Noun(point)))
            : point.NameInSeries();

    private static (string, Func<PointChange, Cell>) Column(Metric metric) =>
        (metric.ChangeHeading ?? metric.Heading, point => Moved(point[metric]));

    private static Part Figures(PointChange point) =>
        new(
            Labels.Join(point.New.Point.Id, point.New.Stream),
            Changes(point.Changes, change => (change.Metric.Label, change.Metric.UnitSymbol, change)),
            Folded: true
        );

    private static Table Scores(Comparison comparison) =>
        Changes(comparison.Scores, score => (score.Label, score.Unit, score.Change));

    private static Table Changes<T>(IEnumerable<T> items, Func<T, (string Label, string Unit, Change Change)> figure) =>
        Table.OfMixedUnits(
            items.Select(figure),
            ("Figure", row => row.Label),
            ("Unit", row => row.Unit),
            ("Base", row => Brief(row.Change.Base)),
            ("New", row => Brief(row.Change.New)),
            ("Change", row => Moved(row.Change)),
            ("Gated", row => row.Change.Gated ? "yes" : "no"),
            ("Outcome", row => Cell.Graded(row.Change.Outcome, ChangeOutcome.Worse))
        );

    private static Table Modules(Comparison comparison) =>
        Table.Of(
            from point in comparison.Points
            from change in point.KernelTime ?? []
            where change.BeyondSamplingError
            select (point.New.Point.Id, Moved: change),
            ("Point", row => row.Id),
            ("Module", row => row.Moved.Module),
            ("Base µs per I/O", row => Brief(row.Moved.Before.MicrosecondsPerIo)),
            ("New µs per I/O", row => Brief(row.Moved.After.MicrosecondsPerIo)),
            ("Change", row => Brief(row.Moved.Change)),
            ("±", row => Brief(row.Moved.Margin))
        );

    private static Table Differences(Comparison comparison) =>
        Table.Of(
            comparison.Differences,
            ("What", difference => difference.What),
            ("Base", difference => difference.Base),
            ("New", difference => difference.New)
        );

    private static Cell Brief(double? value) => Cell.Of(value, Display.Brief(value));

    private static Cell Moved(Change? change) => Cell.Of(change?.Percent, change?.Describe() ?? Display.Missing);

    private sealed record Part(string? Title, Table Table, bool Folded = false)
    {
        public bool HasRows => Table.Rows.Count > 0;
    }
}
