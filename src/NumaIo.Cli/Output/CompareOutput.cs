using NumaIo.Analysis.Comparing;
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
                    .. PointChange.Metrics.Select(metric => ">" + (metric.ChangeHeading ?? metric.ConsoleHeading)),
                    "Outcome",
                ],
                [
                    .. line.Select(
                        string?[] (point) =>
                            [
                                point.New.Point.NameInSeries(),
                                Display.Number(point.Iops?.Base),
                                Display.Number(point.Iops?.New),
                                .. PointChange.Metrics.Select(metric => Cell(point[metric])),
                                Words(point.Outcome)
                                    + (
                                        point.HostLimit is null
                                            ? ""
                                            : $", but the host was the limit ({point.HostLimit})"
                                    ),
                            ]
                    ),
                ]
            );
        }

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
                        Cell(score.Change),
                        Words(score.Change.Outcome),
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
        if (comparison.Changes.Any(change => change.PValue is not null))
        {
            Terminal.Line(
                "In brackets is the 95% interval of one change by itself. A * marks a change that is significant among all the points."
            );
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

    private static string Words(ChangeOutcome outcome) => outcome.Word().Replace('-', ' ');

    private static string? Cell(Change? change)
    {
        if (change?.Percent is null)
        {
            return null;
        }

        var interval = change.LowPercent is null
            ? ""
            : $" [{Change.WithSign(change.LowPercent)}, {Change.WithSign(change.HighPercent)}]";
        return $"{Change.WithSign(change.Percent)}%{(change.Significant ? "*" : "")}{interval}";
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
            Points = comparison.Points.Select(Json),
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
        };

    private static object Json(PointChange point)
    {
        Dictionary<string, object?> fields = new()
        {
            ["baseId"] = point.Base.Point.Id,
            ["outcome"] = point.Outcome,
            ["hostLimit"] = point.HostLimit,
        };
        foreach (var metric in PointChange.Metrics)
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
