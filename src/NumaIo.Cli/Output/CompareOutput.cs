using System.Text.Json.Nodes;
using NumaIo.Analysis.Comparing;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using Spectre.Console;

namespace NumaIo.Cli.Output;

/// <summary>What <c>compare</c> prints. Scripts rely on the JSON names.</summary>
internal static class CompareOutput
{
    public static void Print(Comparison comparison, string baseFolder, string newFolder, bool json)
    {
        foreach (var warning in comparison.Warnings)
        {
            Terminal.Warning(warning);
        }

        if (json)
        {
            Terminal.Json(Json(comparison, baseFolder, newFolder));
            return;
        }

        Terminal.Heading($"From {baseFolder} to {newFolder}");
        foreach (var line in comparison.Points.GroupBy(point => point.New.Point.Series()))
        {
            Table(
                line.Key,
                [
                    "Point",
                    ">Base IOPS",
                    ">New IOPS",
                    .. comparison.Columns.Select(metric => ">" + (metric.ChangeHeading ?? metric.ConsoleHeading)),
                    "Outcome",
                ],
                [
                    .. line.Select(
                        string?[] (point) =>
                            [
                                point.New.Point.NameInSeries(),
                                Display.Number(point.Iops?.Base),
                                Display.Number(point.Iops?.New),
                                .. comparison.Columns.Select(metric => point[metric]?.Describe()),
                                point.DescribeOutcome(),
                            ]
                    ),
                ]
            );
        }

        Table(
            "Tails that got much worse: the gravest of each point",
            ["Point", "Figure", ">Base ms", ">New ms", ">Times"],
            [
                .. comparison
                    .WorseTails.GroupBy(tail => tail.Point)
                    .Select(WorseTail.Gravest)
                    .Select(tail =>
                        new[]
                        {
                            tail.Point,
                            tail.Change.Metric.Label,
                            Display.Brief(tail.Change.Base),
                            Display.Brief(tail.Change.New),
                            Display.Brief(tail.Times),
                        }
                    ),
            ]
        );
        Table(
            "Not judged",
            ["Point", "Gate", "Why"],
            [.. comparison.Unjudged.Select(gate => new[] { gate.Point, gate.Metric.Gate, gate.Reason })]
        );
        KernelTimeOutput.Print(comparison);
        Table(
            "Applications and memory",
            ["Score", ">Base", ">New", ">Change", "Outcome"],
            [
                .. comparison.Scores.Select(score =>
                    new[]
                    {
                        $"{score.Label} ({score.Unit})",
                        Display.Brief(score.Change.Base),
                        Display.Brief(score.Change.New),
                        score.Change.Describe(),
                        score.Change.Outcome.Words(),
                    }
                ),
            ]
        );
        Table(
            "Missing",
            ["Kind", "Which", "Why"],
            [.. comparison.Missing.Select(missing => new[] { missing.Kind.Word(), missing.Id, missing.Reason })]
        );
        Table("Only in the new folder", ["Which"], [.. comparison.Added.Select(id => new[] { id })]);
        Table(
            "What differs between the set-ups",
            ["What", "Base", "New"],
            [.. comparison.Differences.Select(difference => new[] { difference.What, difference.Base, difference.New })]
        );
        Terminal.Line();
        if (comparison.Legend is { } legend)
        {
            Terminal.Line(legend);
        }

        var colour = comparison.Verdict switch
        {
            ComparisonVerdict.Regression => Color.Red,
            ComparisonVerdict.Inconclusive => Color.Yellow,
            _ => Color.Green,
        };
        Terminal.Coloured(comparison.Verdict.Word() + ":", colour, comparison.Summary);
    }

    private static void Table(string title, string[] headings, List<string?[]> rows)
    {
        if (rows.Count > 0)
        {
            Terminal.Line();
            Terminal.Line(title);
            Terminal.Table(headings, rows);
        }
    }

    private static object Json(Comparison comparison, string baseFolder, string newFolder) =>
        new
        {
            comparison.Verdict,
            comparison.Different,
            comparison.Summary,
            Base = baseFolder,
            New = newFolder,
            comparison.Limits.TolerancePercent,
            Gates = comparison.Limits.Gates.Select(metric => metric.Gate),
            Points = comparison.Points.Select(point => Json(point, comparison.Columns)),
            Scores = comparison.Scores.Select(score => new
            {
                score.Id,
                score.Label,
                score.Unit,
                Change = Json(score.Change),
            }),
            Missing = comparison.Missing.Select(missing => new
            {
                missing.Kind,
                missing.Id,
                missing.Reason,
            }),
            comparison.Added,
            Differences = comparison.Differences.Select(difference => new
            {
                difference.What,
                difference.Base,
                difference.New,
            }),
            comparison.Warnings,
            WorseTails = comparison.WorseTails.Select(tail => new
            {
                tail.Point,
                tail.Change.Metric.Gate,
                tail.Change.Base,
                tail.Change.New,
                tail.Times,
                tail.Change.Gated,
            }),
            Unjudged = comparison.Unjudged.Select(gate => new
            {
                gate.Point,
                gate.Metric.Gate,
                gate.Reason,
            }),
        };

    private static JsonObject Json(PointChange point, IEnumerable<Metric> metrics)
    {
        Dictionary<string, object?> fields = new()
        {
            ["baseId"] = point.Base.Point.Id,
            ["outcome"] = point.Outcome,
            ["hostLimit"] = point.HostLimit,
        };
        foreach (var metric in metrics)
        {
            fields[metric.Name] = Json(point[metric]);
        }

        fields["kernelTime"] = KernelTimeOutput.Json(point);
        return PointJson.Of(point.New.Point, fields);
    }

    private static object? Json(Change? change) =>
        change is null
            ? null
            : new
            {
                change.Base,
                change.New,
                ChangePercent = change.Percent,
                change.LowPercent,
                change.HighPercent,
                change.PValue,
                change.Significant,
                change.Gated,
                change.Outcome,
            };
}
