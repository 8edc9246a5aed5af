using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Validation;

internal static class AboveRatingRule
{
    public const string Id = "above-rating";

    public static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var above = Verdicts.Of(analysis, findings: [])?.All.Where(verdict => verdict.FarAboveRating).ToList();
        if (above is not [{ Goal.Figure: var rated } first, ..])
        {
            yield break;
        }

        yield return new Finding(
            Id,
            Severity.Warning,
            $"{first.Drive} gave {rated.Show(first.Measured)} on {first.Workload}, far beyond its rating of {rated.Show(rated.Value)}.",
            "Blocks that were never written are read without touching flash, and a fresh drive writes faster than it will in use. Or the spec is another drive's.",
            "Precondition the drives, and check the spec's model, capacity and unit."
        )
        {
            Detail = above.Count > 1 ? $"The same holds for {Display.Count(above.Count - 1, "more result")}." : null,
            Points = [.. above.Select(verdict => verdict.Point!).Distinct()],
            Drives = [.. above.Select(verdict => verdict.Drive!).Distinct()],
        };
    }
}
