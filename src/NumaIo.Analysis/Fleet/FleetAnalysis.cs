using NumaIo.Model.Metrics;

namespace NumaIo.Analysis.Fleet;

/// <summary>Everything that is said about several results folders together.</summary>
public sealed class FleetAnalysis
{
    public FleetAnalysis(IReadOnlyList<Server> servers)
    {
        Servers = Server.Named(servers);
        var metrics = MetricTable.All.Where(metric => metric.LeastChange > 0).ToList();
        List<PeerGroup> ofServers = [.. metrics.SelectMany(metric => Peers.OfServers(Servers, metric))];
        List<PeerGroup> ofDrives = [.. metrics.SelectMany(metric => Peers.OfDrives(Servers, metric))];
        ServerIops = ofServers.FindAll(peers => peers.Metric == MetricTable.Iops);
        DriveIops = ofDrives.FindAll(peers => peers.Metric == MetricTable.Iops);
        Outliers = Fleet.Outliers.Of(ofServers, ofDrives);
        Differences = FleetSetup.Differences(Servers);

        var firstWorkload = ServerIops.Select(peers => peers.Members[0].Point.Point.Workload.Name).FirstOrDefault();
        Lead = ServerIops.MaxBy(peers =>
            (
                peers.Members.Count,
                peers.Members[0].Point.Point.Workload.Name == firstWorkload,
                peers.Members[0].Point.DriveCount,
                peers.Median
            )
        );
    }

    /// <summary>In the order given.</summary>
    public IReadOnlyList<Server> Servers { get; }

    public IReadOnlyList<PeerGroup> ServerIops { get; }

    public IReadOnlyList<PeerGroup> DriveIops { get; }

    /// <summary>Servers, then drives, the farthest first.</summary>
    public IReadOnlyList<Outlier> Outliers { get; }

    public IReadOnlyList<SetupDifference> Differences { get; }

    /// <summary>The comparison that the summary quotes: the most servers, then the first workload, then the most drives.</summary>
    public PeerGroup? Lead { get; }

    public string Summary => FleetWords.Summary(this);

    /// <summary>What could not be judged, and why.</summary>
    public IReadOnlyList<string> Notes => [.. FleetNotes.Of(this)];

    public IEnumerable<Outlier> OutliersOf(Server server) => Outliers.Where(odd => odd.Peer.Server.Name == server.Name);

    public IEnumerable<string> DeparturesOf(Server server) =>
        Differences.Select(difference => difference.Departure(server)).OfType<string>();
}
