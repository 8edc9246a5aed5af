using MathNet.Numerics.Statistics;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;

namespace NumaIo.Analysis.Fleet;

/// <summary>One server's figure at a point, or that of one of its drives.</summary>
public sealed record Peer(Server Server, PointSummary Point, DriveSummary? Drive, Estimate Value)
{
    public string Name => Drive is null ? Server.Name : $"{Drive.Target.Key} in {Server.Name}";
}

/// <summary>
/// Figures that should agree, and the rule for those that do not. It is the modified z-score of Iglewicz and Hoaglin
/// (How to Detect and Handle Outliers, 1993), which rests on medians, so an outlier cannot hide by widening the spread.
/// </summary>
public sealed class PeerGroup
{
    /// <summary>Of two that differ, either may be the odd one.</summary>
    public const int FewestPeers = 3;

    public const double LeastScore = 3.5;

    private const double MadPerSigma = 0.6745;

    private readonly double _medianDeviation;

    internal PeerGroup(Metric metric, string models, IEnumerable<Peer> members)
    {
        (Metric, Models, Members) = (metric, models, [.. members]);
        Median = Members.Select(peer => peer.Value.Mean).Median();
        _medianDeviation = Members.Select(peer => Math.Abs(peer.Value.Mean - Median)).Median();
    }

    public Metric Metric { get; }

    /// <summary>The drive model that all share, or the mix of models.</summary>
    public string Models { get; }

    public IReadOnlyList<Peer> Members { get; }

    public double Median { get; }

    public Peer Lowest => Members.MinBy(peer => peer.Value.Mean)!;

    public Peer Highest => Members.MaxBy(peer => peer.Value.Mean)!;

    /// <summary>From the median, as a fraction of it.</summary>
    public double Change(Peer peer) => Median > 0 ? (peer.Value.Mean / Median) - 1 : 0;

    public bool IsOutlier(Peer peer)
    {
        var distance = peer.Value.Mean - Median;
        return Members.Count >= FewestPeers
            && Metric.Matters(Change(peer))
            && MadPerSigma * Math.Abs(distance) > LeastScore * _medianDeviation
            && peer.Value.Samples.All(repeat => Math.Sign(repeat - Median) == Math.Sign(distance));
    }
}
