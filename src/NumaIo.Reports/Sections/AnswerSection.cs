using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Html;
using NumaIo.Reports.Points;

namespace NumaIo.Reports.Sections;

/// <summary>The first screen: the answer, its figures, the headline chart and the findings.</summary>
internal static class AnswerSection
{
    /// <summary>Information is folded away beyond this many findings. A warning is only if another repeats it.</summary>
    private const int FindingsInView = 3;

    private sealed record Tile(string Value, string Label);

    public static Section Of(CampaignAnalysis analysis, PointLayout layout, ChartSet charts, string? chartProblem)
    {
        var index = ChartIndex.Of(analysis, charts);
        FindingLinks Links(Finding finding) =>
            FindingLinks.Of(analysis, layout, finding) with
            {
                Chart = index.Showing(finding) is { } chart ? new(chart.Id, chart.Title) : null,
            };
        var inView = analysis
            .FindingsToShow.Where(finding => !IsSaidAlready(analysis, finding))
            .Where(
                (finding, position) =>
                    position < FindingsInView
                    || finding.Severity > Severity.Info
                    || ReferenceEquals(finding, analysis.Limit?.Finding)
            )
            .ToList();
        var folded = analysis.FindingsToShow.Where(finding => !inView.Contains(finding)).ToList();
        var lead = analysis.Lead;
        return Section.Of(
            "answer",
            "Summary",
            new
            {
                Answer = Headline.Parts(analysis),
                Tiles = lead is null
                    ? []
                    : Tiles(lead)
                        .Where(tile => !tile.Value.StartsWith(Display.Missing, StringComparison.Ordinal))
                        .ToList(),
                Charts = new[] { charts.Lead }.OfType<Chart>().ToList(),
                ChartProblem = chartProblem,
                Findings = inView.ConvertAll(finding => Render(finding, Links(finding))),
                MoreFindings = folded.ConvertAll(finding => Render(finding, Links(finding))),
                MoreIds = string.Join(", ", folded.Select(finding => finding.Id).Distinct()),
            }
        );
    }

    // A rise in kernel time names its driver, in the sentences of that driver's own finding.
    private static bool IsSaidAlready(CampaignAnalysis analysis, Finding finding) =>
        finding is { Id: KernelHotspotRule.Id, Module: not null }
        && analysis.Findings.Any(rise =>
            rise.Id == KernelCostRisingRule.Id
            && rise.Module == finding.Module
            && rise.Severity >= finding.Severity
            && rise.Points.SequenceEqual(finding.Points)
        );

    private static Markup Render(Finding finding, FindingLinks links) =>
        Templates.Render(
            "finding",
            new
            {
                finding.Id,
                Severity = finding.Severity.Word(),
                finding.Seen,
                finding.Cause,
                finding.Advice,
                Links = links,
            }
        );

    private static Tile[] Tiles(PointSummary lead) =>
        [
            new(
                Display.Brief(lead.Iops?.Mean),
                lead.Iops?.Margin is { } margin ? $"IOPS, ±{Display.Brief(margin)} at 95%" : "IOPS, from one run"
            ),
            new(
                Display.Percent(lead.SharesOneDevice || lead.DriveCount == 1 ? null : lead.ScalingEfficiency * 100),
                "of linear scaling"
            ),
            new($"{Display.Brief(lead.MeanLatencyMs?.Mean)} ms", "mean latency"),
            new(
                $"{Display.Brief(lead.P99LatencyMs)} ms",
                lead.P99Basis == PercentileBasis.WorstDrive
                    ? $"p99 latency, worst {(lead.DriveCount > 1 ? "drive" : "run")}"
                    : "p99 latency"
            ),
            new(Display.Percent(lead.PinnedKernelPercent + lead.PinnedUserPercent), "load on the pinned CPUs"),
            new($"{Display.Brief(lead.KernelMicrosecondsPerIo?.Mean)} µs", "kernel time per I/O"),
        ];
}
