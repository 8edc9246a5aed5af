using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>How evenly one drive worked in the runs of a point. A figure is that of its worst run, and null without a series.</summary>
public sealed record Steadiness(double? ConsistencyPercent = null, double? LongestStallSeconds = null)
{
    // A smaller loss is within what the rules take for noise.
    private const double TellingShare = 0.03;

    /// <summary>For each of the point's runs that count, in order.</summary>
    public IReadOnlyList<IReadOnlyList<Stall>> Stalls { get; private init; } = [];

    /// <summary>Whether stalls took so much of its time that its mean IOPS tell of them, and not of its speed.</summary>
    public bool IsSkewed { get; private init; }

    internal static PointSummary Apply(PointSummary point) =>
        point with
        {
            Drives =
            [
                .. point.Drives.Select((drive, position) => drive with { Steadiness = Of(point.Runs, position) }),
            ],
        };

    private static Steadiness Of(IReadOnlyList<RunStep> runs, int position)
    {
        var measured = runs.Select(run => run.Drives.ElementAtOrDefault(position)?.Measurement).ToList();
        var stalls = measured.ConvertAll(one => one is null ? [] : Consistency.Stalls(one));
        var lengths = stalls.SelectMany(ofRun => ofRun).Select(stall => stall.Seconds).ToList();
        var percent = measured.OfType<Measurement>().Min(Consistency.Percent);
        var seconds = measured.Sum(one => one?.IopsSeries.Count(double.IsFinite) ?? 0);
        return new(percent, percent is null ? null : lengths.DefaultIfEmpty().Max())
        {
            Stalls = stalls,
            IsSkewed = lengths.Sum() > TellingShare * seconds,
        };
    }
}
