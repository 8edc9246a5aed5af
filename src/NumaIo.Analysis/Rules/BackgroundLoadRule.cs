using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class BackgroundLoadRule
{
    public const string Id = "background-load";

    /// <summary>Above what sampling by clock ticks and the kernel's own threads account for.</summary>
    private const double LeastPinnedPercent = 20;

    /// <summary>Whether the drive's CPUs were full, and a good part of that was not the engine's.</summary>
    internal static bool Crowds(DriveAtPoint drive) =>
        CpuSaturatedRule.IsFull(drive) && drive.OthersPercent >= LeastPinnedPercent;

    internal static IEnumerable<Finding> OnPinnedCpus(CampaignFigures analysis)
    {
        var crowded = DriveAtPoint.All(analysis).FindAll(Crowds);
        if (analysis.Quotable(crowded).MaxBy(drive => drive.OthersPercent) is not { } worst)
        {
            yield break;
        }

        var there = crowded.FindAll(drive => ReferenceEquals(drive.Point, worst.Point));
        var whose = worst.PinnedBusy.Count > 0 ? $"the CPUs pinned to {Wording.Keys(there)}" : "the busiest CPUs";
        var others = Suspicion.Of(
            LimitKind.OtherPrograms,
            there,
            there.Average(drive => drive.OthersPercent),
            LeastPinnedPercent
        );
        yield return new Finding(
            Id,
            crowded.WarningLevel(),
            $"With {analysis.Name(worst.Point)}, {whose} were full, and {Display.Percent(others.Value)} of their time went to work that was not the engine's.",
            "That is another program, or a kernel thread such as one for encryption.",
            BackgroundLoad.Remedy
        )
        {
            Detail = analysis.Extent(crowded),
            Suspicion = others with { MostGain = 100 / Math.Max(1, 100 - others.Value!.Value) },
        }.About(crowded);
    }

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var disturbed = analysis
            .Points.Where(point => BackgroundLoad.IsHeavy(Elsewhere(point), point.Cpu.Count))
            .ToList();
        if (analysis.Quotable(disturbed, point => point).MaxBy(Elsewhere) is { } worst)
        {
            yield return new Finding(
                Id,
                disturbed.WarningLevel(),
                $"With {analysis.Name(worst)}, other programs kept {Display.Number(Elsewhere(worst), 1)} CPUs busy outside the pinned ones.",
                "They likely took memory bandwidth and clock speed, and their kernel time counts in the cost per I/O.",
                BackgroundLoad.Remedy
            )
            {
                Detail = analysis.Extent(disturbed),
                Quoted = worst,
            }.About(disturbed);
        }
        else if (
            analysis
                .Record.Boots.Where(boot => BackgroundLoad.IsHeavy(boot.Facts?.BackgroundCpus, boot.Machine.Cpus.Count))
                .Max(boot => boot.Facts!.BackgroundCpus) is
            { } cpus
        )
        {
            yield return new Finding(
                Id,
                Severity.Info,
                $"Other programs kept {Display.Number(cpus, 1)} CPUs busy as the campaign started.",
                "That was measured for two seconds at most, and may have passed.",
                "Run numaio doctor for a longer look."
            );
        }
    }

    // User time only: kernel time on other CPUs may be the drives' own completions.
    private static double? Elsewhere(PointSummary point) =>
        point.Runs.Average(run =>
        {
            var pinned = run.Point.Drives.SelectMany(drive => drive.Cpus).ToHashSet();
            return run.Point.Drives.Any(drive => drive.Cpus.Count == 0)
                ? null
                : run.Cpu?.Where(cpu => !pinned.Contains(new(cpu.Group, cpu.Index))).Sum(cpu => cpu.User) / 100;
        });
}
