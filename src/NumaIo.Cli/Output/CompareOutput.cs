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
                ["Point", ">Base IOPS", ">New IOPS", ">IOPS", ">Mean latency", ">p99", ">Kernel us/IO", "Outcome"],
                [
                    .. line.Select(point =>
                        new[]
                        {
                            point.New.Point.NameInSeries(),
                            Display.Number(point.Iops?.Base),
                            Display.Number(point.Iops?.New),
                            Cell(point.Iops),
                            Cell(point.MeanLatency),
                            Cell(point.P99Latency),
                            Cell(point.KernelCost),
                            Words(point.Outcome)
                                + (point.HostLimit is null ? "" : $", but the host was the limit ({point.HostLimit})"),
                        }
                    ),
                ]
            );
        }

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

    private static string? Cell(Change? change) =>
        change?.Percent is null
            ? null
            : $"{Change.WithSign(change.Percent)}%{(change.Significant ? "*" : "")}{(change.LowPercent is null ? "" : $" [{Change.WithSign(change.LowPercent)}, {Change.WithSign(change.HighPercent)}]")}";

    private static object Json(Comparison comparison, string baseFolder, string newFolder) =>
        new
        {
            comparison.Verdict,
            comparison.Different,
            comparison.Summary,
            Base = baseFolder,
            New = newFolder,
            comparison.Limits.TolerancePercent,
            comparison.Limits.Gates,
            Points = comparison.Points.Select(point =>
                PointJson.Of(
                    point.New.Point,
                    new
                    {
                        BaseId = point.Base.Point.Id,
                        point.Outcome,
                        point.HostLimit,
                        Iops = Json(point.Iops),
                        MeanLatencyMs = Json(point.MeanLatency),
                        P99LatencyMs = Json(point.P99Latency),
                        KernelMicrosecondsPerIo = Json(point.KernelCost),
                    }
                )
            ),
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
