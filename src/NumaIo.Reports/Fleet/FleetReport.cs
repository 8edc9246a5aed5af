using NumaIo.Analysis;
using NumaIo.Analysis.Fleet;
using NumaIo.Model;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;
using NumaIo.Reports.Points;

namespace NumaIo.Reports.Fleet;

/// <summary>Several servers' results as one HTML file that needs nothing else.</summary>
public static class FleetReport
{
    private const int OutliersInView = 4;
    private const int MostComparisonsDrawn = 8;

    public static string Render(FleetAnalysis fleet)
    {
        var charts = ChartPainter.Problem is null ? FleetCharts.Of(fleet) : [];
        Section?[] sections =
        [
            Answer(fleet, charts.FirstOrDefault()?.Servers),
            Section.Merge(
                Section.Of(
                    "fleet-servers",
                    "Servers",
                    new
                    {
                        Point = fleet.Lead is { } lead ? Title(lead) : null,
                        Table = FleetTables.Servers(fleet),
                        Unreadable = fleet.Servers.Where(server => server.Analysis is null).ToList(),
                    }
                ),
                Section.Of(
                    "fleet-setup",
                    "Set-up differences",
                    new { fleet.Differences.Count, Table = FleetTables.Differences(fleet) }
                )
            ),
            Charts(charts),
            Section.Of(
                "fleet-findings",
                "Each server",
                new { Servers = fleet.Servers.Where(server => server.Analysis is not null).Select(Findings).ToList() }
            ),
            fleet.ServerIops.Count == 0
                ? null
                : Section.Of(
                    "fleet-points",
                    "Every point",
                    new
                    {
                        Points = fleet
                            .ServerIops.Select(
                                (peers, position) =>
                                    new
                                    {
                                        Id = Anchor(position),
                                        Title = Title(peers),
                                        Table = FleetTables.Point(peers),
                                    }
                            )
                            .ToList(),
                    }
                ),
            Section.Of(
                "fleet-method",
                "Method",
                new
                {
                    PeerGroup.FewestPeers,
                    PeerGroup.LeastScore,
                    Iops = Display.Percent(MetricTable.Iops.LeastChange * 100),
                    P99 = Display.Percent(MetricTable.P99.LeastChange * 100),
                }
            ),
        ];

        var analyses = fleet.Servers.Select(server => server.Analysis).OfType<CampaignAnalysis>().ToList();
        var latest = analyses.Select(analysis => analysis.Record.Date).DefaultIfEmpty().Max();
        var subtitle = Labels.Join([
            .. analyses.Select(analysis => analysis.Record.Campaign.Name).Distinct(),
            latest == default ? null : Labels.Date(latest),
        ]);
        return new Page(
            $"Fleet of {Display.Count(fleet.Servers.Count, "server")}",
            subtitle,
            [.. Badges(fleet, analyses)],
            [.. sections.OfType<Section>()],
            $"Compared by NumaIo {Product.Version}."
        ).Render();
    }

    public static IEnumerable<ChartFile> ChartFiles(FleetAnalysis fleet) =>
        Reports.ChartFiles.Render(FleetCharts.Of(fleet).SelectMany(charts => charts.Details.Prepend(charts.Servers)));

    private static string Title(PeerGroup peers) => Labels.Join(Labels.Of(peers.Lowest.Point.Point), peers.Models);

    private static string Anchor(int position) => $"point-{position + 1}";

    /// <summary>The table that has the outlier's server beside its peers.</summary>
    private static Link? PointOf(FleetAnalysis fleet, Outlier odd) =>
        fleet
            .ServerIops.Select((peers, position) => (peers.Members, position))
            .Where(one => one.Members.Any(peer => ReferenceEquals(peer.Point, odd.Peer.Point)))
            .Select(one => new Link(Anchor(one.position), Labels.Of(odd.Peer.Point.Point)))
            .FirstOrDefault();

    private static Section Answer(FleetAnalysis fleet, Chart? chart)
    {
        var outliers = fleet
            .Outliers.Select(odd =>
                Templates.Render(
                    "finding",
                    new
                    {
                        Id = odd.Peer.Name,
                        Severity = odd.Peers.Metric == MetricTable.Iops && odd.Change > 0 ? "info" : "warning",
                        Seen = odd.Message,
                        Cause = string.Join("; ", fleet.DeparturesOf(odd.Peer.Server)) is { Length: > 0 } departures
                            ? $"This server's set-up differs: {departures}."
                            : null,
                        Links = new { Point = PointOf(fleet, odd) },
                    }
                )
            )
            .ToList();
        return Section.Of(
            "fleet-answer",
            "Summary",
            new
            {
                Answer = fleet.Summary,
                Charts = new[] { chart }.OfType<Chart>().ToList(),
                ChartProblem = ChartPainter.Problem,
                Outliers = outliers.Take(OutliersInView).ToList(),
                MoreOutliers = outliers.Skip(OutliersInView).ToList(),
                fleet.Notes,
            }
        );
    }

    // The first chart of all is in the summary.
    private static Section? Charts(List<FleetCharts> all)
    {
        var groups = all.Select(
                (charts, position) =>
                    new
                    {
                        Title = Title(charts.Peers),
                        Charts = position == 0 ? charts.Details : [charts.Servers, .. charts.Details],
                    }
            )
            .Where(group => group.Charts.Count > 0)
            .ToList();
        return groups.Count == 0
            ? null
            : Section.Of(
                "charts",
                "Scaling and drives",
                new
                {
                    Groups = groups.Take(MostComparisonsDrawn).ToList(),
                    LeftOut = groups.Skip(MostComparisonsDrawn).Sum(group => group.Charts.Count),
                }
            );
    }

    private static object Findings(Server server) =>
        new
        {
            Title = Labels.Join(
                server.Name,
                server.State,
                server.Verdict,
                Display.Count(server.Analysis!.Findings.Count, "finding")
            ),
            Answer = Headline.Of(server.Analysis),
            server.Analysis.Record.Note,
            Findings = server
                .Analysis.Findings.Select(finding =>
                    Templates.Render(
                        "finding",
                        new
                        {
                            finding.Id,
                            Severity = finding.Severity.Word(),
                            finding.Seen,
                            finding.Cause,
                            finding.Advice,
                        }
                    )
                )
                .ToList(),
        };

    private static IEnumerable<string> Badges(FleetAnalysis fleet, List<CampaignAnalysis> analyses) =>
        new[]
        {
            analyses.Exists(analysis => analysis.Record.IsSynthetic) ? "Synthetic data" : null,
            analyses.Count - fleet.Servers.Count(server => server.IsComplete) is > 0 and var unfinished
                ? $"{unfinished} unfinished"
                : null,
            fleet.Servers.Count - analyses.Count is > 0 and var unreadable ? $"{unreadable} unreadable" : null,
            analyses.Exists(analysis => analysis.SharesOneDevice) ? "Files on one device" : null,
        }.OfType<string>();
}
