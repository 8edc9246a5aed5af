using MathNet.Numerics.Statistics;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class UnstableRule
{
    public const string Id = "unstable";

    // The first two are standard deviations over the mean.
    public const double BetweenRepeats = 0.08;
    private const double BetweenSeconds = 0.25;
    private const double Drift = 0.15;
    private const int FewestSeconds = 10;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var swings = DriveAtPoint
            .All(analysis)
            .Select(drive => Swings(drive).Where(swing => swing.Excess > 1).MaxBy(swing => swing.Excess))
            .OfType<Swing>()
            .ToList();
        if (analysis.Quotable(swings, swing => swing.Drive.Point).MaxBy(swing => swing.Excess) is { } worst)
        {
            var drives = swings.ConvertAll(swing => swing.Drive);
            var (cause, advice) = worst.Drive.Point.Runs[0].Soak is null
                ? (
                    "Likely causes are a short run, garbage collection, a cache filling, heat, or other work on the host.",
                    "Lengthen the warm-up and the run, add repeats, and precondition the drives before measuring writes."
                )
                : (
                    "Likely causes are heat, garbage collection, a cache filling, or other work on the host.",
                    "Set its IOPS over time beside its temperature in the report."
                );
            yield return new Finding(
                Id,
                drives.WarningLevel(),
                $"With {analysis.Name(worst.Drive.Point)}, {worst.Drive.Key} was not steady: {worst.Seen}.",
                cause,
                advice
            )
            {
                Detail = analysis.Extent(drives),
                Quoted = worst.Drive.Point,
            }.About(drives);
        }
    }

    // A stall has a finding of its own, so what it did to a run is left out.
    private static IEnumerable<Swing> Swings(DriveAtPoint drive)
    {
        var stalls = drive.Summary.Steadiness.Stalls;
        var repeats = drive.Summary.Iops!.Samples.Where((_, run) => stalls[run].Count == 0).ToList();
        if (repeats.Count > 1 && repeats.Average() > 0)
        {
            yield return new(
                drive,
                Variation(repeats) / BetweenRepeats,
                $"its repeats gave {Span(repeats.Min(), repeats.Max())}"
            );
        }

        var position = drive.Point.Drives.TakeWhile(other => other.Target.Key != drive.Key).Count();
        var runs = drive.Point.Runs.Zip(stalls, (run, ofRun) =>
            Unstalled(run.Drives.ElementAtOrDefault(position)?.Measurement, ofRun)
        );
        foreach (var seconds in runs.Where(seconds => seconds.Count >= FewestSeconds && seconds.Average() > 0))
        {
            var (early, late) = (
                seconds.Take(seconds.Count / 3).Average(),
                seconds.TakeLast(seconds.Count / 3).Average()
            );
            yield return new(
                drive,
                Math.Abs(late - early) / seconds.Average() / Drift,
                $"within one run it went from {Span(early, late)}"
            );
            yield return new(
                drive,
                Variation(seconds) / BetweenSeconds,
                $"single seconds of one run gave {Span(seconds.Min(), seconds.Max())}"
            );
        }
    }

    private static List<double> Unstalled(Measurement? measured, IReadOnlyList<Stall> stalls)
    {
        // A paced load catches up after a stall, for as long as that takes.
        if (measured is null || (measured.PauseSeconds > 0 && stalls.Count > 0))
        {
            return [];
        }

        var touched = stalls.SelectMany(stall => Enumerable.Range(stall.First - 1, stall.Count + 2)).ToHashSet();
        return [.. measured.IopsSeries.Where((iops, second) => double.IsFinite(iops) && !touched.Contains(second))];
    }

    private static double Variation(IReadOnlyList<double> values) => values.StandardDeviation() / values.Average();

    private static string Span(double from, double to) => $"{Display.Brief(from)} to {Display.Brief(to)} IOPS";

    /// <param name="Excess">1 is at the threshold.</param>
    private sealed record Swing(DriveAtPoint Drive, double Excess, string Seen);
}
