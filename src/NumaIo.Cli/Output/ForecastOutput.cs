using System.Text.Json.Nodes;
using NumaIo.Analysis;
using NumaIo.Analysis.Investigating;
using NumaIo.Engines.Locating;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Investigating;
using NumaIo.Runner.Planning;
using NumaIo.Runner.Safety;
using NumaIo.Store;

namespace NumaIo.Cli.Output;

/// <summary>The experiments that <c>investigate</c> would run: for a dry run, and for a folder that is not this machine's.</summary>
/// <param name="elsewhere">Why they cannot be run here, if so.</param>
internal sealed class ForecastOutput(CampaignRecord record, ResultsFolder folder, int budgetSeconds, string? elsewhere)
{
    private readonly Investigation _investigation = Investigation.AsRecorded(record);

    public static void PrintFirstSweep(int drives, double seconds, int budgetSeconds, bool json, object checks)
    {
        var note =
            $"The folder is empty, so a short sweep of {Display.Count(drives, "drive")} comes first, in about {Display.Time(seconds)}. "
            + $"It decides the experiments, which take up to {Display.Time(budgetSeconds)} more.";
        if (json)
        {
            Terminal.Json(new { Planned = Planned([], budgetSeconds, note, campaign: null, checks) });
        }
        else
        {
            Terminal.Line(note);
        }
    }

    public void Print(bool json, object? checks)
    {
        var analysis = CampaignAnalysis.Of(record);
        var experiments = _investigation.Forecast(record.Steps);
        var engine = EngineLocator.ForPlanning(record.LastBoot?.Engine?.Kind ?? EngineKind.Diskspd, null);
        var pair = 2 * Preparation.SecondsFor(_investigation.Timing.Warmup + _investigation.Timing.Duration, engine);
        var (least, most) = (Contrast.FewestPairs * pair, Contrast.MostPairs * pair);
        var campaign =
            elsewhere is not null && experiments.Count > 0
                ? TravellingCampaign.Of(record.Campaign, _investigation.Point!, experiments)
                : null;
        var note = Display.Sentences(Unfinished(), Writes(experiments), Note(experiments.Count, least, most));
        if (json)
        {
            var listed = experiments.Select(experiment => new
            {
                experiment.Finding,
                experiment.Change,
                LeastSeconds = least,
                MostSeconds = most,
            });
            var planned = Planned([.. listed], budgetSeconds, note, campaign, checks);
            Terminal.Json(PointJson.Merge(ResultsJson.Of(analysis, folder), new { Planned = planned }));
            return;
        }

        Terminal.Line(Headline.Of(analysis));
        Terminal.Line();
        if (experiments.Count > 0)
        {
            Terminal.Table(
                ["Suspected", "To try", "Time"],
                experiments.Select(experiment =>
                    new[]
                    {
                        experiment.Suspected,
                        experiment.Change,
                        Display.Range(Display.Time(least), Display.Time(most)),
                    }
                )
            );
            Terminal.Line();
        }

        Terminal.Line(note);
        if (campaign is not null)
        {
            Terminal.Json(campaign);
        }
    }

    private static JsonObject Planned(
        object[] experiments,
        int budgetSeconds,
        string note,
        JsonObject? campaign,
        object? checks
    ) =>
        PointJson.Merge(
            new
            {
                Experiments = experiments,
                BudgetSeconds = budgetSeconds,
                Note = note,
                Campaign = campaign,
            },
            checks ?? new { }
        );

    private string? Unfinished() =>
        elsewhere is null && record.State != CampaignState.Complete
            ? "The campaign is finished first, outside the budget, and that may change the experiments."
            : null;

    private string? Writes(IReadOnlyList<Experiment> experiments) =>
        experiments.Count > 0
        && _investigation.Point is { Workload.Writes: true } point
        && point.Drives.All(drive => drive.Target.Kind == TargetKind.Raw)
            ? $"The experiments write, which destroys the drives' data, so they need {Consent.Flag} SERIAL,... as well."
            : null;

    private string Note(int count, double least, double most)
    {
        if (count == 0)
        {
            return _investigation.Obstacle ?? "No experiment is left.";
        }

        if (elsewhere is not null)
        {
            return $"{elsewhere}, so nothing was measured. Save the campaign as investigation.json on that machine, and run there: "
                + "numaio run investigation.json --out investigation --investigate";
        }

        return $"That is {Display.Range(Display.Time(count * least), Display.Time(count * most))}, and the budget is {Display.Time(budgetSeconds)}. "
            + "One result may call for another experiment.";
    }
}
