using NumaIo.Model.Metrics;

namespace NumaIo.Analysis.Fleet;

/// <summary>Names each odd server or drive once, and does not blame a server for its drive, nor the drives for their server.</summary>
internal static class Outliers
{
    public static List<Outlier> Of(IEnumerable<PeerGroup> servers, IEnumerable<PeerGroup> drives)
    {
        var oddDrives = OnceEach(drives.SelectMany(peers => Apart(peers).Where(odd => !MostOfItsServer(odd))));
        var oddServers = OnceEach(servers.SelectMany(Apart).Where(odd => !DueToDrives(odd, oddDrives)));
        return [.. oddServers, .. oddDrives];
    }

    private static IEnumerable<Outlier> Apart(PeerGroup peers) =>
        peers.Members.Where(peers.IsOutlier).Select(peer => new Outlier(peers, peer, [peer.Point.Point.Id]));

    // At a fixed queue depth latency follows IOPS, so the tail is news only where the IOPS are ordinary.
    private static List<Outlier> OnceEach(IEnumerable<Outlier> all) =>
        [
            .. all.GroupBy(odd => (odd.Peer.Server.Name, odd.Peer.Drive?.Target.Key))
                .Select(subject =>
                    subject.GroupBy(odd => odd.Peers.Metric).MaxBy(metric => metric.Key == MetricTable.Iops)!
                )
                .Select(points =>
                    points.MaxBy(odd => (Math.Round(Math.Abs(odd.Change), 2), odd.Peer.Point.DriveCount))! with
                    {
                        Points = [.. points.SelectMany(odd => odd.Points)],
                    }
                )
                .OrderBy(odd => odd.Peers.Metric != MetricTable.Iops)
                .ThenByDescending(odd => Math.Abs(odd.Change)),
        ];

    // Half the threshold, so that a server just at it does not scatter a few of its drives over the line.
    private static bool MostOfItsServer(Outlier drive)
    {
        var own = drive
            .Peers.Members.Where(peer => peer.Server.Name == drive.Peer.Server.Name)
            .Select(drive.Peers.Change)
            .Order()
            .ToList();
        var typical = drive.Change < 0 ? own[own.Count / 2] : own[(own.Count - 1) / 2];
        return own.Count > 1
            && typical * Math.Sign(drive.Change) >= drive.Peers.Metric.LeastChange / 2
            && !drive.Peers.Metric.Matters(((1 + drive.Change) / (1 + typical)) - 1);
    }

    private static bool DueToDrives(Outlier server, List<Outlier> oddDrives)
    {
        var (peers, point) = (server.Peers, server.Peer.Point);
        var others = point
            .Drives.Where(drive => !oddDrives.Exists(odd => odd.Concerns(server.Peer.Server, drive.Target)))
            .ToList();
        if (others.Count == point.DriveCount)
        {
            return false;
        }

        var figures = others.Select(drive => drive[peers.Metric]?.Mean);
        var without = peers.Metric.Merge == Merge.Sum ? figures.Average() * point.DriveCount : figures.Max();
        return without is null || !peers.Metric.Matters((without.Value / peers.Median) - 1);
    }
}
