using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Fleet;

/// <summary>A server or drive that stands apart from its peers, shown at the point where it stands farthest.</summary>
/// <param name="Points">The ids of all the points at which it stands apart.</param>
public sealed record Outlier(PeerGroup Peers, Peer Peer, IReadOnlyList<string> Points)
{
    public string Kind => Peer.Drive is null ? "server" : "drive";

    public double Change => Peers.Change(Peer);

    public string Message =>
        $"{(Peer.Drive is null ? "" : "Drive ")}{Peer.Name} gave {Display.Brief(Peer.Value.Mean)}{Unit} {Peers.Metric.Label}, "
        + $"{Display.Percent(Math.Abs(Change) * 100)} {(Change < 0 ? "below" : "above")} the median of {Display.Count(Peers.Members.Count, "matching " + Kind)} "
        + $"({Display.Brief(Peers.Median)}), at {FleetWords.Point(Peer.Point.Point)}."
        + (Points.Count > 1 ? $" It stands apart at {Display.Count(Points.Count - 1, "other point")} too." : "")
        + (HidesDrives ? " Its reports have no figure for each drive, so one drive may be the cause." : "");

    private bool HidesDrives => Peer.Point.DriveCount > 1 && Peer.Point.Drives.All(drive => drive.Iops is null);

    private string Unit => Peers.Metric.Unit == MetricUnit.Milliseconds ? " ms" : "";

    internal bool Concerns(Server server, Target drive) =>
        Peer.Server.Name == server.Name && Peer.Drive?.Target.Key == drive.Key;
}
