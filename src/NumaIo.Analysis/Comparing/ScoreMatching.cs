using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Comparing;

/// <summary>Pairs the application and memory scores of two folders. A score that is gone counts as missing only when it is gated.</summary>
internal sealed class ScoreMatching
{
    public ScoreMatching(CampaignRecord before, CampaignRecord after, bool acrossProfiles, Limits limits)
    {
        var unpaired = Scores.Of(after).ToList();
        foreach (var score in Scores.Of(before).Where(score => score.Samples.Count > 0))
        {
            var metric = score.Kind == ScoreKind.Memory ? MetricTable.Memory : MetricTable.Iops;
            var twin = unpaired.Find(other =>
                (other.Id, other.Unit, other.HigherIsBetter) == (score.Id, score.Unit, score.HigherIsBetter)
                && (acrossProfiles || other.NumaProfile == score.NumaProfile)
            );
            unpaired.RemoveAll(other => ReferenceEquals(other, twin));
            if (Change.Of(metric, score.Estimate, twin?.Estimate, score.HigherIsBetter) is { } change)
            {
                Changes.Add(
                    new(
                        IdOf(twin!),
                        twin!.NumaProfile is null ? score.Label : $"{twin.NumaProfile}, {score.Label}",
                        score.Unit,
                        change
                    )
                );
            }
            else if (limits.Gates.Contains(metric))
            {
                Missing.Add(
                    new(
                        MissingKind.Score,
                        IdOf(score),
                        twin is null ? Comparing.Missing.NotMeasured : Comparing.Missing.AllFailed
                    )
                );
            }
        }

        Added = unpaired.ConvertAll(IdOf);
    }

    public List<ScoreChange> Changes { get; } = [];

    public List<Missing> Missing { get; } = [];

    public List<string> Added { get; }

    private static string IdOf(Score score) => $"{score.NumaProfile ?? PointId.NoProfile}/{score.Id}";
}
