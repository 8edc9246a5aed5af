using MathNet.Numerics.Statistics;

namespace NumaIo.Analysis.Rules;

/// <summary>A drive that gave clearly less in company than it can, with CPU and link to spare.</summary>
/// <param name="Reference">What it gave among fewer drives, or else what others of its kind give.</param>
/// <param name="Proven">Whether the reference is its own.</param>
internal sealed record Flattening(DriveAtPoint Drive, double Reference, bool Proven)
{
    public const string Node = "node";

    private const double KeptShare = 0.85;
    private const double AlikeShare = 0.8;

    /// <summary>What drives can have in common, narrowest first.</summary>
    public static IReadOnlyList<(string Name, Func<DriveAtPoint, object?> Of)> Parts { get; } =
    [
        ("upstream port", drive => drive.Drive?.Pcie?.UpstreamPort),
        ("PCIe root", drive => drive.Drive?.Pcie?.Root),
        (Node, drive => drive.Node),
    ];

    /// <summary>Those that flattened together with another. One that is low by itself is no sign of anything shared.</summary>
    public static List<Flattening> Together(IEnumerable<DriveAtPoint> line)
    {
        var all = line.ToList();
        return
        [
            .. all.GroupBy(drive => drive.Point.Point.Id)
                .Where(point => point.Count() > 1)
                .SelectMany(point => At([.. point], all)),
        ];
    }

    /// <summary>The drives that ran clearly faster beside these, all of one point. A limit that they shared would have levelled them.</summary>
    public static List<DriveAtPoint> Unaffected(List<Flattening> flattened)
    {
        var (keys, level) = (
            flattened.Select(one => one.Drive.Key).ToHashSet(),
            flattened.Average(one => one.Drive.Iops)
        );
        return
        [
            .. DriveAtPoint
                .Of(flattened[0].Drive.Point)
                .Where(drive => !keys.Contains(drive.Key) && KeptShare * drive.Iops > level),
        ];
    }

    private static IEnumerable<Flattening> At(List<DriveAtPoint> point, List<DriveAtPoint> line)
    {
        var earlier = line.FindAll(drive => drive.Point.DriveCount < point[0].Point.DriveCount);
        var best = earlier.GroupBy(drive => drive.Key).Select(figures => figures.MaxBy(drive => drive.Iops)!).ToList();
        var apart = earlier
            .Where(drive =>
                !earlier.Exists(other =>
                    other != drive
                    && ReferenceEquals(other.Point, drive.Point)
                    && Parts.Any(part => Share(part.Of, drive, other))
                )
            )
            .Select(drive => drive.Key)
            .ToHashSet();

        Flattening? Low(DriveAtPoint drive)
        {
            if (best.Find(figure => figure.Key == drive.Key)?.Iops is { } own && drive.Iops < KeptShare * own)
            {
                return new(drive, own, Proven: true);
            }

            // One that was no faster away from its neighbours has lost nothing to them.
            var peers = Math.Max(MedianOfPeers(drive, best), MedianOfPeers(drive, point));
            return !apart.Contains(drive.Key) && drive.Iops < KeptShare * peers
                ? new(drive, peers, Proven: false)
                : null;
        }

        var low = point
            .Where(drive => CpuSaturatedRule.HasRoom(drive) && !LinkSaturatedRule.IsFull(drive) && !drive.ReachedRate())
            .Select(Low)
            .OfType<Flattening>()
            .ToList();
        var spared = point.Except(low.Select(one => one.Drive)).ToList();
        return low.Where(one => low.Exists(other => other != one && one.GoesWith(other, spared)));
    }

    private static double MedianOfPeers(DriveAtPoint drive, List<DriveAtPoint> field) =>
        field
            .Where(peer => peer.Key != drive.Key && peer.Kind.Equals(drive.Kind))
            .Select(peer => peer.Iops)
            .DefaultIfEmpty()
            .Median();

    private static bool Share(Func<DriveAtPoint, object?> part, DriveAtPoint one, DriveAtPoint other) =>
        part(one)?.Equals(part(other)) == true;

    // A drive without a figure of its own may simply be slow, so it takes two signs out of four.
    private bool GoesWith(Flattening other, List<DriveAtPoint> spared)
    {
        var alike = Math.Min(Drive.Iops, other.Drive.Iops) >= AlikeShare * Math.Max(Drive.Iops, other.Drive.Iops);
        var neighbours = Parts.Any(part =>
            Share(part.Of, Drive, other.Drive) && !spared.Exists(drive => Share(part.Of, Drive, drive))
        );
        return new[] { Proven, other.Proven, alike, neighbours }.Count(sign => sign) >= 2;
    }
}
