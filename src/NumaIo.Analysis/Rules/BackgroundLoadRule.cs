using NumaIo.Analysis.Doctor;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class BackgroundLoadRule
{
    public const string Id = "background-load";

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var disturbed = analysis
            .Points.Where(point => BackgroundLoad.IsHeavy(Elsewhere(point), point.Cpu.Count))
            .ToList();
        if (disturbed.MaxBy(Elsewhere) is { } worst)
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
                "That was a glimpse of a fraction of a second, and may have passed.",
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
