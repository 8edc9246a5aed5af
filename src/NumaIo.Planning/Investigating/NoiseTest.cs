using MathNet.Numerics.Distributions;
using NumaIo.Analysis.Investigating;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Investigating;

/// <summary>More repeats of the point, so that no time goes to a drive that was low by chance.</summary>
internal static class NoiseTest
{
    private const int EnoughRepeats = 3;
    private const double Risk = 0.025;

    public static void Run(Inquiry inquiry)
    {
        var subject = inquiry.Subject;
        var unstable = subject.Finding(UnstableRule.Id);
        if (unstable is null && (subject.Summary.Runs.Count >= EnoughRepeats || !subject.All.Any(inquiry.IsLow)))
        {
            return;
        }

        var trial = inquiry.Try(
            new(
                "repeats",
                unstable?.Id,
                "more repeats, with nothing changed",
                subject.Point,
                subject.Point,
                subject.All
            )
            {
                Suspected = Cause.Noise,
            }
        );
        if (trial.Decision?.ChangePercent is null)
        {
            return;
        }

        var before = subject.Summary.Drives.Select(drive => drive.Iops?.Samples ?? []).ToList();
        var fresh = subject
            .All.Select(drive => trial.Control.Of(drive).Concat(trial.Treatment.Of(drive)).ToList())
            .ToList();
        inquiry.SetLevels([.. before.Zip(fresh, (old, now) => old.Concat(now).Average())]);
        if (unstable is null)
        {
            return;
        }

        const double Limit = UnstableRule.BetweenRepeats * UnstableRule.BetweenRepeats;
        var freedom = fresh[0].Count - 1;
        double Bound(int drive, double share) =>
            Contrast.Variance(fresh[drive]) * freedom / ChiSquared.InvCDF(freedom, share);
        int[] swung = [.. subject.All.Where(drive => Contrast.Variance(before[drive]) > Limit)];
        if (swung.Where(drive => Bound(drive, 1 - (Risk / swung.Length)) > Limit).ToArray() is [_, ..] unsteady)
        {
            inquiry.Conclude(unstable.Id, FindingStatus.Confirmed, unsteady, [trial]);
        }
        else if (
            swung.Length > 0
            && swung.Length == unstable.Drives.Count
            && swung.All(drive => Bound(drive, Risk) < Limit)
        )
        {
            // Short runs cannot answer for a swing within a long one, so only swings between repeats are refuted.
            inquiry.Refute(unstable.Id, swung, trial);
        }
    }
}
