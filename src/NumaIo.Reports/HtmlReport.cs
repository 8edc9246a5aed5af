using NumaIo.Analysis;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;
using NumaIo.Reports.Points;
using NumaIo.Reports.Sections;

namespace NumaIo.Reports;

/// <summary>A campaign as one HTML file that needs nothing else.</summary>
public static class HtmlReport
{
    public static string Render(CampaignAnalysis analysis) => Render(analysis, ChartPainter.Problem);

    internal static string Render(CampaignAnalysis analysis, string? chartProblem)
    {
        var charts = chartProblem is null ? ChartSet.Of(analysis).WithoutLead() : ChartSet.None;
        var layout = new PointLayout(analysis);

        // The answer, what the campaign was for, its figures, then the evidence. A section with nothing to show is null.
        Section?[] sections =
        [
            VerdictSection.Of(analysis),
            AnswerSection.Of(analysis, layout, charts, chartProblem),
            FailuresSection.Of(analysis),
            OverTimeSection.Of(analysis, withCharts: chartProblem is null),
            SoakSection.Of(analysis, withCharts: chartProblem is null),
            StreamsSection.Of(layout),
            ExperimentsSection.Of(analysis),
            TuningSection.Of(analysis, withCharts: chartProblem is null),
            ProfilesSection.Of(analysis),
            MemorySection.Of(analysis, withCharts: chartProblem is null),
            ApplicationsSection.Of(analysis),
            SteadyStateSection.Of(analysis, withCharts: chartProblem is null),
            ChartSections.Scaling(charts, analysis.SharesOneDevice),
            ChartSections.Depth(charts),
            ChartSections.Rate(charts),
            ChartSections.Nodes(charts),
            PointsSection.Of(analysis, layout, charts),
            KernelSection.Of(analysis, withCharts: chartProblem is null),
            TailSection.Of(analysis, withCharts: chartProblem is null),
            ChartSections.Cpu(charts),
            Section.Merge(MachineSection.Of(analysis), ChartSections.Topology(charts), HealthSection.Of(analysis)),
            MethodSection.Of(analysis),
        ];
        var record = analysis.Record;
        var footer = $"Results recorded by NumaIo {record.Manifest.ToolVersion}".TrimEnd() + ".";
        return new Page(
            record.Campaign.Name,
            Subtitle(record),
            [.. Badges(analysis)],
            [.. sections.OfType<Section>()],
            footer
        ).Render();
    }

    private static string Subtitle(CampaignRecord record)
    {
        // An import can hold the reports of several machines and engines.
        string? Each(Func<Boot, string?> fact) =>
            record.Boots.Select(fact).OfType<string>().Where(text => text.Length > 0).ToList() is [_, ..] facts
                ? Display.Names(facts)
                : null;
        var when = record.Date;
        return Labels.Join(
            Each(boot => boot.Machine.Host.Name),
            Each(boot => boot.Machine.Host.CpuModel),
            Each(boot => MachineSection.Engine(boot.Engine)),
            when == default ? null : Labels.Date(when)
        );
    }

    private static IEnumerable<string> Badges(CampaignAnalysis analysis) =>
        new[]
        {
            analysis.Record.IsSynthetic ? "Synthetic data" : null,
            analysis.Record.State == CampaignState.Complete ? null : $"Unfinished: {analysis.Record.State.Word()}",
            Occasions.Of(analysis.Record) is { } occasions ? $"Runs from {occasions}" : null,
            analysis.SharesOneDevice ? "Files on one device" : null,
            analysis.Record.Boots.Any(boot => boot.MachineFile is not null) ? "Corrected machine file" : null,
        }.OfType<string>();
}
