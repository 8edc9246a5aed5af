using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Profiles;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>The NUMA profiles side by side. The scaling charts already draw a line for each.</summary>
internal static class ProfilesSection
{
    public static Section? Of(CampaignAnalysis analysis)
    {
        var lead = analysis.Lead?.Point;
        var comparisons = ProfileComparison
            .Of(analysis)
            .OrderByDescending(comparison =>
                comparison.Sweeps.Any(sweep => (sweep.Workload, sweep.Placement) == (lead?.Workload, lead?.Placement))
            )
            .Select(comparison => new
            {
                Title = Labels.Join(Labels.Of(comparison.Workload), comparison.PlacementText),
                Iops = ByProfile(
                    comparison,
                    "IOPS",
                    point => Figure(point?.Iops, decimals: 0),
                    ("Best", count => count.Verdict)
                ),
                Kernel = comparison.Counts.Any(count =>
                    count.Points.Any(point => point.KernelMicrosecondsPerIo is not null)
                )
                    ? ByProfile(comparison, "kernel µs per I/O", point =>
                        Figure(point?.KernelMicrosecondsPerIo, decimals: 2)
                    )
                    : null,
            })
            .ToList();
        var measured = analysis.Points.Where(point => point.Iops is not null).Select(point => point.Point.NumaProfile);
        var missing = string.Join(", ", analysis.Record.Campaign.NumaProfiles.Except(measured));
        var failures = BiosStep.Failures(analysis.Record.Steps).Select(step => step.Failure).ToList();
        return comparisons.Count == 0 && failures.Count == 0 && (missing.Length == 0 || analysis.Points.Count == 0)
            ? null
            : Section.Of(
                "profiles",
                "NUMA profiles",
                new
                {
                    Comparisons = comparisons,
                    Missing = missing,
                    Failures = failures,
                }
            );
    }

    private static Table ByProfile(
        ProfileComparison comparison,
        string unit,
        Func<PointSummary?, Cell> figure,
        params (string, Func<ProfileRanking, Cell>)[] more
    ) =>
        Table.Of(
            comparison.Counts,
            [
                (Labels.CountHeading(comparison.Sweeps[0].Points[0].Point), count => Cell.Number(count.DriveCount)),
                .. comparison.Profiles.Select(profile =>
                    ($"{profile} {unit}", (Func<ProfileRanking, Cell>)(count => figure(count.Under(profile))))
                ),
                .. more,
            ]
        );

    private static Cell Figure(Estimate? estimate, int decimals) =>
        Cell.Of(
            estimate?.Mean,
            Display.Number(estimate?.Mean, decimals)
                + (estimate?.Margin is { } margin ? " ±" + Display.Number(margin, decimals) : "")
        );
}
