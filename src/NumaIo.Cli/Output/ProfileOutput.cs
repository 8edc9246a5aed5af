using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Profiles;
using NumaIo.Model.Text;

namespace NumaIo.Cli.Output;

/// <summary>The NUMA profiles side by side.</summary>
internal static class ProfileOutput
{
    public static object? Json(CampaignAnalysis analysis) =>
        ProfileComparison.Of(analysis) is not [_, ..] comparisons
            ? null
            : from comparison in comparisons
            from count in comparison.Counts
            select PointJson.Merge(
                new
                {
                    Workload = comparison.Workload.Name,
                    comparison.Workload.Threads,
                    QueueDepth = comparison.Workload.Streams is null
                        ? comparison.Workload.QueueDepth
                        : comparison.Workload.Known.QueueDepth,
                    comparison.Placement,
                    count.DriveCount,
                    count.Best,
                    count.Leader,
                    count.RunnerUp,
                    count.MarginPercent,
                    count.Verdict,
                    Profiles = comparison
                        .Profiles.Select(count.Under)
                        .OfType<PointSummary>()
                        .Select(point => new
                        {
                            point.Point.NumaProfile,
                            Point = point.Point.Id,
                            point.Point.Placement,
                            Iops = point.Iops?.Mean,
                            IopsLow = point.Iops?.Low,
                            IopsHigh = point.Iops?.High,
                            KernelMicrosecondsPerIo = point.KernelMicrosecondsPerIo?.Mean,
                        }),
                },
                PointJson.OptionalKeys(comparison.Workload.Known)
            );

    public static void Print(CampaignAnalysis analysis)
    {
        foreach (var comparison in ProfileComparison.Of(analysis))
        {
            Terminal.Line();
            Terminal.Heading(
                $"NUMA profiles: {comparison.Workload.Name} ({comparison.Workload.Describe()}), {comparison.PlacementText}"
            );
            Terminal.Table(
                ["Drives", .. comparison.Profiles.Select(profile => $">{profile} IOPS"), "Best"],
                comparison.Counts.Select(count =>
                    Row(comparison, count, point => Display.Number(point?.Iops?.Mean)).Append(count.Verdict)
                )
            );
            Terminal.Table(
                ["Drives", .. comparison.Profiles.Select(profile => $">{profile} kernel us/IO")],
                comparison.Counts.Select(count =>
                    Row(comparison, count, point => Display.Brief(point?.KernelMicrosecondsPerIo?.Mean))
                )
            );
        }
    }

    private static IEnumerable<string> Row(
        ProfileComparison comparison,
        ProfileRanking count,
        Func<PointSummary?, string> figure
    ) => comparison.Profiles.Select(count.Under).Select(figure).Prepend($"{count.DriveCount}");
}
