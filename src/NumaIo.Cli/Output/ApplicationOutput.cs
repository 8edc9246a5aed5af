using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Profiles;
using NumaIo.Model.Results;

namespace NumaIo.Cli.Output;

/// <summary>Application scores, and how they and memory rank the NUMA profiles.</summary>
internal static class ApplicationOutput
{
    public static object? Json(CampaignAnalysis analysis) => analysis.Record.Campaign.Applications.Count == 0 ? null : Rows(analysis).Select(row => new
    {
        Name = row.Score.Label,
        row.Score.NumaProfile,
        row.Score.Unit,
        row.Score.HigherIsBetter,
        Score = row.Score.Estimate?.Mean,
        ScoreLow = row.Score.Estimate?.Low,
        ScoreHigh = row.Score.Estimate?.High,
        Runs = row.Score.Samples.Count,
        FailedRuns = row.Failed.Count,
        Failures = row.Failed.Select(run => new
        {
            run.Repeat,
            Reason = run.Failure,
            Copies = run.Copies.Zip(run.Launches, (copy, launch) => new { copy.Place, launch.Command, launch.ExitCode, Reason = copy.Failure, copy.Output }),
        }),
    });

    public static void Print(CampaignAnalysis analysis)
    {
        if (Rows(analysis) is [_, ..] rows)
        {
            Terminal.Line();
            Terminal.Table(
                ["Application", "Profile", ">Runs", ">Score", ">95%", "Unit", "Better"],
                rows.Select(row => new[]
                {
                    row.Score.Label,
                    row.Score.NumaProfile,
                    $"{row.Score.Samples.Count}{(row.Failed.Count == 0 ? "" : $" ({row.Failed.Count} failed)")}",
                    Scores.Show(row.Score.Estimate?.Mean),
                    row.Score.Estimate?.Margin is { } margin ? "+-" + Scores.Show(margin) : null,
                    row.Score.Unit,
                    row.Score.HigherIsBetter ? "higher" : "lower",
                }));
        }

        if (Scorecard.Of(analysis)?.Sentence is { } sentence)
        {
            Terminal.Line();
            Terminal.Line(sentence);
        }
    }

    private static List<(Score Score, IReadOnlyList<ApplicationStep> Failed)> Rows(CampaignAnalysis analysis) =>
        [.. Scores.Of(analysis.Record).Where(score => score.Kind == ScoreKind.Application).Select(score => (score, Scores.FailedRuns(analysis.Record, score)))];
}
