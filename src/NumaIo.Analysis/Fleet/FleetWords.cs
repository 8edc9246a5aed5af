using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Fleet;

/// <summary>The answer of a fleet, in a few plain sentences.</summary>
internal static class FleetWords
{
    public static string Summary(FleetAnalysis fleet) =>
        string.Join(
            ' ',
            new[]
            {
                Typical(fleet.Lead),
                OutlierSentence(fleet, "server", fleet.ServerIops) ?? TooFew(fleet.Lead),
                OutlierSentence(fleet, "drive", fleet.DriveIops),
                ServersWhere(fleet, server => server.Verdict == "fail", "The verdict is fail on"),
                ServersWhere(
                    fleet,
                    server => server.Analysis is not null && !server.IsComplete,
                    "The campaign is unfinished on"
                ),
                ServersWhere(fleet, server => server.Analysis is null, "There are no readable results from"),
            }.OfType<string>()
        );

    public static string Point(Point point) =>
        $"{Display.Count(point.Drives.Count, point.Drives[0].Target.Noun)} "
        + $"({point.Workload.Describe()}; {string.Join(", ", new[] { point.NumaProfile, point.Placement.Word() }.OfType<string>())})";

    private static string Typical(PeerGroup? lead) =>
        lead switch
        {
            null => "No server has a figure to compare.",
            { Members.Count: 1 } => "No two servers measured the same point on the same drive model.",
            _ => $"{lead.Members.Count} servers {Gave(lead)} IOPS at {Point(lead.Lowest.Point.Point)}.",
        };

    private static string Gave(PeerGroup peers)
    {
        var (low, high) = (Display.Brief(peers.Lowest.Value.Mean), Display.Brief(peers.Highest.Value.Mean));
        return low == high ? $"each gave {low}" : $"gave {low} to {high}";
    }

    // With fewer than two, the first sentence has said so.
    private static string? TooFew(PeerGroup? lead) =>
        lead is { Members.Count: > 1 }
            ? $"It takes {PeerGroup.FewestPeers} matching servers to name an outlier."
            : null;

    private static string? OutlierSentence(FleetAnalysis fleet, string kind, IEnumerable<PeerGroup> groups)
    {
        var names = fleet.Outliers.Where(odd => odd.Kind == kind).Select(odd => odd.Peer.Name).ToList();
        if (names.Count > 0)
        {
            return $"{Display.Count(names.Count, kind)} {(names.Count == 1 ? "stands" : "stand")} apart: {Display.Names(names)}.";
        }

        return groups.Any(peers => peers.Members.Count >= PeerGroup.FewestPeers)
            ? $"No single {kind} stands apart."
            : null;
    }

    private static string? ServersWhere(FleetAnalysis fleet, Func<Server, bool> matches, string opening) =>
        fleet.Servers.Where(matches).Select(server => server.Name).ToList() is { Count: > 0 } names
            ? $"{opening} {Display.Names(names)}."
            : null;
}
