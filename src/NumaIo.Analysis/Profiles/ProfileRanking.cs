using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Profiles;

/// <summary>The NUMA profiles at one drive count.</summary>
/// <param name="Points">Those with a figure, the highest mean IOPS first.</param>
public sealed record ProfileRanking(int DriveCount, IReadOnlyList<PointSummary> Points)
{
    /// <summary>The profile with the highest mean, whether or not that is more than noise.</summary>
    public string Leader => Points[0].Point.NumaProfile!;

    public string? RunnerUp => Points.Count > 1 ? Points[1].Point.NumaProfile : null;

    /// <summary>How far the leader's mean is above the runner-up's.</summary>
    public double? MarginPercent =>
        Points is [var first, { Iops.Mean: > 0 } second, ..] ? 100 * ((first.Iops!.Mean / second.Iops.Mean) - 1) : null;

    /// <summary>The leader, if its 95% interval lies wholly above every other's. A single run has no interval, so it separates nothing.</summary>
    public string? Best =>
        Points.Count > 1 && !IsLevel && Points.Skip(1).All(other => Points[0].Iops!.Low > other.Iops!.High)
            ? Leader
            : null;

    /// <summary>Such as "nps4, 12.3% above nps2" or "no clear winner (nps4 leads by 0.4%, but the intervals overlap)".</summary>
    public string Verdict =>
        this switch
        {
            { RunnerUp: null } => $"no clear winner (only {Leader} has a figure)",
            _ when IsLevel => $"no clear winner ({Leader} and {RunnerUp} are level)",
            { MarginPercent: null } => $"{Leader} leads, as {RunnerUp} completed no I/O",
            { Best: { } best } => $"{best}, {Lead} above {RunnerUp}",
            _ when Points.Any(point => point.Iops!.Margin is null) =>
                $"{Leader} leads {RunnerUp} by {Lead}; noise is unknown with one run",
            _ => $"no clear winner ({Leader} leads by {Lead}, but the intervals overlap)",
        };

    // A lead that would be shown as 0.0%.
    private bool IsLevel => MarginPercent < 0.05 || Points[0].Iops!.Mean == 0;

    private string Lead => Display.Percent(MarginPercent, 1);

    public PointSummary? Under(string profile) => Points.FirstOrDefault(point => point.Point.NumaProfile == profile);
}
