using NumaIo.Analysis.Fleet;

namespace NumaIo.Cli.Output;

/// <summary>What <c>report</c> prints for a fleet. Scripts rely on the JSON names.</summary>
internal static class FleetOutput
{
    public static void Print(FleetAnalysis fleet, string report, IReadOnlyList<string> charts, bool json)
    {
        foreach (var server in fleet.Servers.Where(server => server.Problem is not null))
        {
            Terminal.Warning(server.Problem!);
        }

        if (json)
        {
            Terminal.Json(Json(fleet, report, charts));
        }
        else
        {
            var remarks = fleet
                .Outliers.Select(odd => odd.Message)
                .Concat(fleet.Notes)
                .Select(remark => "  - " + remark);
            Terminal.Line(string.Join(Environment.NewLine, [fleet.Summary, .. remarks, report, .. charts]));
        }
    }

    private static object Json(FleetAnalysis fleet, string report, IReadOnlyList<string> charts) =>
        new
        {
            Report = report,
            Charts = charts,
            fleet.Summary,
            Servers = fleet.Servers.Select(server => new
            {
                server.Name,
                server.Host,
                server.Folder,
                server.State,
                server.Verdict,
                server.Problem,
                Outlier = fleet.OutliersOf(server).Any(),
                Findings = (server.Analysis?.Findings ?? []).Select(finding => new
                {
                    finding.Id,
                    finding.Severity,
                    finding.Message,
                }),
            }),
            Outliers = fleet.Outliers.Select(odd => new
            {
                odd.Kind,
                Server = odd.Peer.Server.Name,
                odd.Peer.Server.Folder,
                Drive = odd.Peer.Drive?.Target.Key,
                Model = odd.Peers.Models,
                Point = odd.Peer.Point.Point.Id,
                odd.Points,
                Metric = odd.Peers.Metric.Name,
                Value = odd.Peer.Value.Mean,
                odd.Peers.Median,
                odd.Change,
                Peers = odd.Peers.Members.Count,
                odd.Message,
            }),
            Differences = fleet.Differences.Select(difference => new
            {
                difference.Setting,
                Values = difference.Values.Select(value => new { value.Value, value.Servers }),
            }),
            fleet.Notes,
        };
}
