using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Profiles;
using NumaIo.Model.Memory;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>The scorecard of NUMA profiles, then each profile's memory figures.</summary>
internal static class MemorySection
{
    public static Section? Of(CampaignAnalysis analysis, bool withCharts)
    {
        var scorecard = Scorecard.Of(analysis);
        var profiles = Scores
            .MemoryResults(analysis.Record)
            .Select(measured => new
            {
                Title = measured.NumaProfile is null ? "Memory" : $"Memory under {measured.NumaProfile}",
                Table = Bandwidth(measured.Result),
                Charts = withCharts ? Charts(analysis, measured.NumaProfile, measured.Result).ToList() : [],
                Lone = LonePair(measured.Result),
                Notes = measured
                    .Result.Warnings.Concat(
                        measured.Result.Skipped.Select(skipped => $"Skipped {skipped.What}. {skipped.Reason}")
                    )
                    .ToList(),
            })
            .ToList();
        return scorecard is null && profiles.Count == 0
            ? null
            : Section.Of(
                "memory",
                scorecard is null ? "Memory" : "Beyond storage",
                new
                {
                    scorecard?.Sentence,
                    Scorecard = scorecard is null ? null : Profiles(scorecard),
                    Profiles = profiles,
                }
            );
    }

    public static IEnumerable<Chart> Charts(CampaignAnalysis analysis) =>
        Scores
            .MemoryResults(analysis.Record)
            .SelectMany(measured => Charts(analysis, measured.NumaProfile, measured.Result));

    private static IEnumerable<Chart> Charts(CampaignAnalysis analysis, string? numaProfile, MemoryResult result) =>
        MemoryMatrix
            .Of(result, numaProfile, [.. Scores.MemoryResults(analysis.Record).Select(measured => measured.Result)])
            .Select(chart => chart with { Synthetic = analysis.Record.IsSynthetic });

    // One pair of nodes makes no heat map.
    private static string? LonePair(MemoryResult result) =>
        result.Matrix.Where(pair => (pair.GbPerSecond ?? pair.LatencyNs) is not null).ToList() is [var only]
            ? $"From the CPUs of node {only.CpuNode} to the memory of node {only.MemoryNode}: "
                + $"{Display.Brief(only.GbPerSecond)} GB/s in Triad, and a latency of {Display.Brief(only.LatencyNs)} ns."
            : null;

    private static Table Profiles(Scorecard scorecard) =>
        Table.Of<string>(
            scorecard.Profiles,
            [
                ("Profile", profile => profile),
                .. scorecard.Columns.Select(column =>
                    ($"{column.Label} ({column.Unit})", (Func<string, Cell>)(profile => Figure(column, profile)))
                ),
            ]
        );

    private static Cell Figure(ScorecardColumn column, string profile) =>
        column.ByProfile.GetValueOrDefault(profile) is { } estimate
            ? Cell.Of(
                estimate.Mean,
                $"{(column.Best == profile ? "best: " : "")}{Scores.Show(estimate.Mean)}{(estimate.Margin is { } margin ? " ±" + Scores.Show(margin) : "")}"
            )
            : Display.Missing;

    private static Table Bandwidth(MemoryResult result) =>
        Table.Of<BandwidthRow>(
            BandwidthRow.Of(result),
            [
                ("Scope", row => MemoryText.Of(row.First.Scope, row.First.Layout)),
                ("Threads", row => Cell.Number(row.First.Threads)),
                .. Enum.GetValues<MemoryOperation>()
                    .Select(operation =>
                        (
                            $"{operation} GB/s",
                            (Func<BandwidthRow, Cell>)(row => Cell.Number(row.GbPerSecond(operation), 1))
                        )
                    ),
                ("Each array", row => Cell.Of(row.First.ArrayBytes, MemoryText.Mebibytes(row.First.ArrayBytes))),
                ("Pages", row => row.First.Pages == PageCheck.Verified ? "on their node" : "not verified"),
                ("Instructions", _ => result.Instructions),
            ]
        );
}
