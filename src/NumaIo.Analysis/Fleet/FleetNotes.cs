using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Fleet;

/// <summary>Says what the outlier rule could not judge, so that silence is not taken for health.</summary>
internal static class FleetNotes
{
    public static IEnumerable<string> Of(FleetAnalysis fleet) =>
        new[]
        {
            Unjudged(fleet),
            UnexplainedGap(fleet, fleet.ServerIops, "servers") ?? UnexplainedGap(fleet, fleet.DriveIops, "drives"),
            fleet
                .Servers.Where(server => server.Analysis is { SharesOneDevice: true })
                .Select(server => server.Name)
                .ToList()
                is { Count: > 0 } names
                ? $"The targets on {Display.Names(names)} are files on one device, so no drive is judged there."
                : null,
        }.OfType<string>();

    private static string? Unjudged(FleetAnalysis fleet)
    {
        var judged = fleet
            .ServerIops.Where(peers => peers.Members.Count >= PeerGroup.FewestPeers)
            .SelectMany(peers => peers.Members)
            .Select(peer => peer.Server.Name);
        var names = fleet
            .Servers.Where(server => server.Analysis is not null)
            .Select(server => server.Name)
            .Except(judged)
            .ToList();
        return names.Count == 0
            ? null
            : $"Not judged against other servers: {Display.Names(names)}. That takes {PeerGroup.FewestPeers} servers with the same point measured on the same drive model.";
    }

    // The widest gap that no outlier accounts for. It is measured between two figures, so it needs no majority.
    private static string? UnexplainedGap(FleetAnalysis fleet, IEnumerable<PeerGroup> groups, string what)
    {
        var gaps =
            from peers in groups
            let rest = peers.Members.Where(peer => !Accounted(fleet, peer)).OrderBy(peer => peer.Value.Mean).ToList()
            where rest.Count > 1 && rest[^1].Value.Mean > 0
            let gap = 1 - (rest[0].Value.Mean / rest[^1].Value.Mean)
            where
                rest.Count < PeerGroup.FewestPeers
                    ? gap >= MetricTable.Iops.LeastChange
                    : rest.Exists(peer => MetricTable.Iops.Matters(peers.Change(peer)))
            orderby gap descending
            select $"Matching {what} differ with no clear outlier: {rest[0].Name} gave {Display.Percent(gap * 100)} fewer IOPS than {rest[^1].Name} "
                + $"at {FleetWords.Point(rest[0].Point.Point)}. "
                + (
                    peers.Members.Count < PeerGroup.FewestPeers
                        ? "Two are too few to tell which is off."
                        : "They scatter too widely, or their repeats do."
                );
        return gaps.FirstOrDefault();
    }

    private static bool Accounted(FleetAnalysis fleet, Peer peer) =>
        fleet
            .OutliersOf(peer.Server)
            .Any(odd => odd.Peer.Drive is null || peer.Drive is null || odd.Concerns(peer.Server, peer.Drive.Target));
}
