using System.Text.Json.Nodes;
using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Validation;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using Spectre.Console;

namespace NumaIo.Cli.Output;

internal static class VerdictOutput
{
    private const int MostListed = 20;

    public static string? Overall(CampaignAnalysis analysis) => analysis.Verdicts?.Overall.Word();

    public static object Json(CampaignAnalysis analysis) =>
        analysis.Verdicts is { } verdicts
            ? verdicts
                .Drives.SelectMany(drive => drive.Verdicts.Select(verdict => Json(verdict, drive)))
                .Concat(verdicts.Server.Select(verdict => Json(verdict, null)))
            : [];

    public static void Print(CampaignAnalysis analysis)
    {
        if (analysis.Verdicts is not { } verdicts)
        {
            return;
        }

        Terminal.Line();
        Terminal.Coloured($"Verdict: {verdicts.Overall.Word()}.", Colour(verdicts.Overall), verdicts.Summary());
        Terminal.Table(
            ["Drive", "Model", "Spec", "Verdict", ">Passed"],
            verdicts.Drives.Select(drive =>
                new[] { drive.Target.Key, drive.Target.Model, drive.Spec?.Name, drive.Result.Word(), drive.Passed }
            )
        );
        if (verdicts.Mismatch is { } mismatch)
        {
            Terminal.Line(mismatch);
        }

        var open = verdicts
            .All.Where(verdict => verdict.Result != VerdictResult.Pass)
            .OrderByDescending(verdict => verdict.Result)
            .ToList();
        foreach (var verdict in open.Take(MostListed))
        {
            Terminal.Coloured(
                $"{verdict.Result.Word()} {verdict.Drive ?? "server"}:",
                Colour(verdict.Result),
                $"{verdict.Title}: {verdict.Message}"
            );
        }

        if (open.Exists(verdict => verdict.Goal?.Metric == MetricTable.P99))
        {
            var bases = analysis.Points.Select(point => point.P99Basis).OfType<PercentileBasis>().Distinct();
            Terminal.Line(
                $"The tables above give the whole point's percentile. {string.Join(' ', bases.Select(Bases.Explain))}"
            );
        }

        if (open.Count > MostListed)
        {
            Terminal.Line($"The report has {open.Count - MostListed} more that did not pass.");
        }
    }

    private static Color Colour(VerdictResult result) =>
        result switch
        {
            VerdictResult.Pass => Color.Green,
            VerdictResult.Fail => Color.Red,
            _ => Color.Yellow,
        };

    // Scripts rely on these names.
    private static JsonObject Json(Verdict verdict, DriveVerdicts? drive) =>
        PointJson.Merge(Figures(verdict, drive), PointJson.OptionalKeys(verdict.Values));

    private static object Figures(Verdict verdict, DriveVerdicts? drive) =>
        new
        {
            verdict.Drive,
            drive?.Target.Model,
            Spec = drive?.Spec?.Name,
            verdict.Requirement,
            verdict.Scope,
            verdict.Workload,
            verdict.NumaProfile,
            verdict.Point,
            verdict.Result,
            verdict.Measured,
            verdict.Low,
            High = verdict.Measured + verdict.Margin,
            Rated = verdict.Goal?.Rating?.Rated.Value,
            verdict.Goal?.Limit,
            verdict.Goal?.Figure.Unit,
            verdict.Goal?.Rating?.Source,
            verdict.Message,
            verdict.Goal?.Stream,
            MarginPercent = verdict.HeadroomPercent,
        };
}
