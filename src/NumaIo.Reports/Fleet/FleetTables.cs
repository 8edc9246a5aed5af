using NumaIo.Analysis.Fleet;
using NumaIo.Analysis.Rules;
using NumaIo.Analysis.Validation;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Fleet;

internal static class FleetTables
{
    public static Table Servers(FleetAnalysis fleet)
    {
        Peer? AtLead(Server server) => fleet.Lead?.Members.FirstOrDefault(peer => peer.Server.Name == server.Name);
        return Table.Of(
            fleet.Servers.OrderBy(server =>
                server.IsComplete && (server.Verdict is null or "pass") && !fleet.OutliersOf(server).Any()
            ),
            ("Server", server => server.Name),
            ("State", server => Cell.Ranked(server.IsComplete ? 0 : null, server.State, bad: !server.IsComplete)),
            ("Verdict", server =>
                server.Analysis?.Verdicts is { } verdicts
                    ? Cell.Graded(verdicts.Overall, VerdictResult.Inconclusive)
                    : Display.Missing
            ),
            ("IOPS", server => Cell.Number(AtLead(server)?.Value.Mean)),
            ("From the median", server => AtLead(server) is { } peer ? Change(fleet.Lead!, peer) : Display.Missing),
            ("p99 ms", server => Cell.Number(AtLead(server)?.Point.P99LatencyMs, 3)),
            ("Outliers", server =>
                string.Join(", ", fleet.OutliersOf(server).Select(odd => odd.Peer.Drive?.Target.Key ?? "the server"))
            ),
            ("Failed runs", server =>
                Cell.Number(server.Analysis?.Record.FailedRuns.Count() is > 0 and var failed ? failed : null)
            ),
            ("Errors and warnings", server =>
                string.Join(
                    ", ",
                    (server.Analysis?.Findings ?? [])
                        .Where(found => found.Severity > Severity.Info)
                        .Select(found => found.Id)
                        .Distinct()
                )
            )
        );
    }

    public static Table Differences(FleetAnalysis fleet) =>
        Table.Of(
            fleet.Differences.SelectMany(difference =>
                difference.Values.Select(value => (difference.Setting, value.Value, value.Servers))
            ),
            ("Setting", row => row.Setting),
            ("Value", row => row.Value),
            ("Count", row => Cell.Number(row.Servers.Count)),
            ("Servers", row => string.Join(", ", row.Servers))
        );

    public static Table Point(PeerGroup peers) =>
        Table.Of(
            peers.Members,
            [
                ("Server", peer => peer.Server.Name),
                ("IOPS", peer => Cell.Number(peer.Value.Mean)),
                ("95% interval", peer => Cell.Interval(peer.Value)),
                ("From the median", peer => Change(peers, peer)),
                .. Table.Columns<Peer>([.. MetricTable.AfterIops, MetricTable.KernelTime], (peer, metric) =>
                    peer.Point[metric]
                ),
                ("Runs", peer => Cell.Number(peer.Point.Runs.Count)),
            ]
        );

    private static Cell Change(PeerGroup peers, Peer peer) =>
        peers.Members.Count > 1
            ? Cell.Of(peers.Change(peer), FormattableString.Invariant($"{peers.Change(peer):+0.0%;-0.0%;0.0%}"))
            : Display.Missing;
}
