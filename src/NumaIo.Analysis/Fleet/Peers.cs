using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;

namespace NumaIo.Analysis.Fleet;

/// <summary>Decides what is alike: the same point on the same drive models.</summary>
internal static class Peers
{
    private const string UnknownModel = "unknown model";
    private const string UnknownDrive = "unknown drive";

    public static IEnumerable<PeerGroup> OfServers(IEnumerable<Server> servers, Metric metric) =>
        from server in servers
        from point in server.Measured
        let value = point[metric]
        where point.Point.Kind == PointKind.Sweep && value is not null
        group new Peer(server, point, null, value) by (
            point.Point.Id,
            Models: Models(point),
            point.Figures[metric].Basis
        ) into peers
        select new PeerGroup(metric, peers.Key.Models, peers);

    /// <summary>A drive that is driven from another node is no peer of one driven from its own. Files on one device say nothing of a drive.</summary>
    public static IEnumerable<PeerGroup> OfDrives(IEnumerable<Server> servers, Metric metric) =>
        from server in servers
        from point in PointsThatShowDrives(server)
        from drive in point.Drives
        let value = drive[metric]
        let model = ModelOf(server, drive.Target)
        where model is not null && value is not null
        let load = (point.Line, point.DriveCount)
        group new Peer(server, point, drive, value) by (load, Model: model, drive.Placed.Locality) into peers
        select new PeerGroup(metric, peers.Key.Model!, peers);

    // An imported report names no model. Its drives must still be judged, or their server is blamed for a slow one.
    private static string? ModelOf(Server server, Target target) =>
        target switch
        {
            { Model: { } model } => model,
            { Kind: TargetKind.Raw } => UnknownModel,
            _ => server.Analysis!.Record.Manifest.Imported ? $"files on an {UnknownDrive}" : null,
        };

    // Where only the first drive ran alone, that point cannot tell a slow drive from a slow server. The other points can.
    private static IEnumerable<PointSummary> PointsThatShowDrives(Server server) =>
        server
            .Measured.Where(point => point.Point.Kind != PointKind.EachNode && !point.SharesOneDevice)
            .GroupBy(point => point.Line)
            .SelectMany(sweep =>
                sweep.Count() > 1 && sweep.Count(point => point.DriveCount == 1) == 1
                    ? sweep.Where(point => point.DriveCount > 1)
                    : sweep
            );

    private static string Models(PointSummary point)
    {
        var models = point
            .Drives.GroupBy(drive =>
                drive.Target.Kind == TargetKind.Raw
                    ? drive.Target.Model ?? UnknownModel
                    : $"files on {drive.Target.Model ?? "an " + UnknownDrive}"
            )
            .OrderBy(model => model.Key, StringComparer.Ordinal)
            .ToList();
        return models is [var only]
            ? only.Key
            : string.Join(" + ", models.Select(model => $"{model.Count()} x {model.Key}"));
    }
}
