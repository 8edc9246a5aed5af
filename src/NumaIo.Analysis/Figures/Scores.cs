using System.Globalization;
using NumaIo.Model.Memory;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Figures;

public enum ScoreKind
{
    Application,
    Memory,
}

/// <summary>A figure that is not about drives, under one NUMA profile.</summary>
/// <param name="Id">The same in every profile and every campaign, such as <c>application/hpl</c>.</param>
/// <param name="Samples">One for each repeat that counts. Empty when every repeat of an application failed.</param>
public sealed record Score(
    string Id,
    string Label,
    ScoreKind Kind,
    string? NumaProfile,
    string Unit,
    bool HigherIsBetter,
    IReadOnlyList<double> Samples
)
{
    public Estimate? Estimate => Estimate.Of(Samples.Cast<double?>());
}

/// <summary>The figures that profiles and campaigns are compared by, besides storage: the whole machine's Triad, local latency and each application.</summary>
public static class Scores
{
    public static IReadOnlyList<Score> Of(CampaignRecord record) => [.. OfMemory(record), .. OfApplications(record)];

    /// <summary>The memory measurement of each profile that has one.</summary>
    public static IReadOnlyList<(string? NumaProfile, MemoryResult Result)> MemoryResults(CampaignRecord record) =>
        [
            .. record
                .Steps.OfType<MemoryStep>()
                .Where(step => step is { Counts: true, Result: not null })
                .DistinctBy(step => step.Slot())
                .Select(step => (step.NumaProfile, step.Result!)),
        ];

    public static IReadOnlyList<ApplicationStep> FailedRuns(CampaignRecord record, Score score) =>
        [
            .. record
                .Steps.OfType<ApplicationStep>()
                .Where(run => !run.Counts && run.Name == score.Label && run.NumaProfile == score.NumaProfile),
        ];

    /// <summary>At least four significant digits, since a user's score can be of any size.</summary>
    public static string Show(double? value) =>
        value is null or 0 or >= 1000 or <= -1000
            ? Display.Number(value)
            : FourDigits(value.Value).ToString("G4", CultureInfo.InvariantCulture);

    // Rounds a half up, as Display does. "G4" alone would round it to the even digit.
    private static double FourDigits(double value) =>
        double.Parse(value.ToString("0.000e0", CultureInfo.InvariantCulture), CultureInfo.InvariantCulture);

    private static IEnumerable<Score> OfMemory(CampaignRecord record)
    {
        foreach (var (profile, result) in MemoryResults(record))
        {
            foreach (
                var figure in result.Bandwidth.Where(figure =>
                    figure is { Scope: MemoryScope.Machine, Operation: MemoryOperation.Triad }
                )
            )
            {
                var label = figure.Layout == ThreadLayout.PerCore ? "Triad on all cores" : "Triad with a thread per L3";
                yield return new(
                    $"memory/triad-{figure.Layout.Word()}",
                    label,
                    ScoreKind.Memory,
                    profile,
                    "GB/s",
                    HigherIsBetter: true,
                    figure.GbPerSecond
                );
            }

            if (result.LocalLatencyNs.Count > 0)
            {
                yield return new(
                    "memory/local-latency",
                    "local memory latency",
                    ScoreKind.Memory,
                    profile,
                    "ns",
                    HigherIsBetter: false,
                    result.LocalLatencyNs
                );
            }
        }
    }

    private static IEnumerable<Score> OfApplications(CampaignRecord record) =>
        from application in record.Campaign.Applications
        from runs in record
            .Steps.OfType<ApplicationStep>()
            .Where(step => step.Name == application.Name)
            .GroupBy(step => step.NumaProfile)
        let samples = runs.Where(run => run.Counts).Select(run => run.Score).OfType<double>().ToList()
        select new Score(
            $"application/{application.Name}",
            application.Name,
            ScoreKind.Application,
            runs.Key,
            application.Score.Unit,
            application.Score.HigherIsBetter,
            samples
        );
}
