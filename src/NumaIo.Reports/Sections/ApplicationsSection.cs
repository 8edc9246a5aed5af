using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;
using NumaIo.Reports.Points;

namespace NumaIo.Reports.Sections;

internal static class ApplicationsSection
{
    // When every copy of every run fails, the report must still be small enough to send.
    private const int MostFailedRuns = 30;
    private const int MostCopies = 3;

    public static Section? Of(CampaignAnalysis analysis)
    {
        var record = analysis.Record;
        var scores = Scores.Of(record).Where(score => score.Kind == ScoreKind.Application).ToList();
        var failed = scores.SelectMany(score => Scores.FailedRuns(record, score)).OrderBy(run => run.Repeat).ToList();
        return scores.Count == 0
            ? null
            : Section.Of(
                "applications",
                "Applications",
                new
                {
                    Table = Figures(record, scores),
                    Commands = record
                        .Campaign.Applications.Select(application => new
                        {
                            application.Name,
                            Where = $"{application.Where.Word()} {application.Node}".Trim(),
                            Text = ApplicationCommands.First(record, application),
                        })
                        .ToList(),
                    Failed = failed.Take(MostFailedRuns).Select(run => Describe(run, record)).ToList(),
                    LeftOut = failed.Count - MostFailedRuns,
                }
            );
    }

    private static Table Figures(CampaignRecord record, List<Score> scores) =>
        Table.Of(
            scores,
            ("Application", score => score.Label),
            ("Profile", score => score.NumaProfile),
            ("Runs", score => Cell.Number(score.Samples.Count)),
            ("Failed", score =>
                Cell.Number(Scores.FailedRuns(record, score).Count is > 0 and var count ? count : null)
            ),
            ("Score", score => Cell.Of(score.Estimate?.Mean, Scores.Show(score.Estimate?.Mean))),
            ("95% interval", score =>
                score.Estimate?.Margin is { } margin ? Cell.Of(margin, "±" + Scores.Show(margin)) : Display.Missing
            ),
            ("Unit", score => score.Unit),
            ("Better", score => score.HigherIsBetter ? "higher" : "lower")
        );

    private static object Describe(ApplicationStep run, CampaignRecord record) =>
        new
        {
            Title = Labels.Join(run.Name, run.NumaProfile, $"repeat {run.Repeat}"),
            Reason = run.Failure,
            Copies = run
                .Copies.Zip(run.Launches, (copy, launch) => new
                    {
                        copy.Place,
                        copy.Failure,
                        Command = ApplicationCommands.Of(record, run, copy, launch),
                        Output = copy.Output ?? "",
                    })
                .Where(copy => copy.Failure is not null)
                .Take(MostCopies)
                .ToList(),
        };
}
