using MathNet.Numerics.Statistics;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Points;

namespace NumaIo.Analysis.Rules;

/// <summary>The finding that best explains one point.</summary>
/// <param name="Share">Of the IOPS that the point lacks. Null when it lacks too few to tell.</param>
public sealed record LeadingCause(Finding Finding, double? Share);

/// <summary>What each drive of a point gave less than it can, and which suspected limit explains most of that.</summary>
internal sealed class Shortfall
{
    /// <summary>Drives of one model, and runs of one drive, differ by less than this.</summary>
    private const double Noise = 0.1;
    private const double LeastExplained = 1.0 / 3;

    private readonly PointSummary _point;
    private readonly Dictionary<string, (double Iops, double Missing)> _drives;

    public Shortfall(CampaignFigures analysis, PointSummary point)
    {
        var line = analysis
            .Points.Where(other => other.Line.Equals(point.Line) && other.Point.Kind != PointKind.EachNode)
            .SelectMany(DriveAtPoint.Of)
            .ToList();
        var together = DriveAtPoint.Of(point).ToList();
        _point = point;
        _drives = together
            .DistinctBy(drive => drive.Key)
            .ToDictionary(
                drive => drive.Key,
                drive => (drive.Iops, Missing(drive.Iops, Potential(drive, together, line)))
            );
    }

    /// <summary>Null when no finding at this point explains enough of it.</summary>
    public LeadingCause? LeadingCause(IEnumerable<Finding> findings)
    {
        var total = _drives.Values.Sum(drive => drive.Missing);
        var large = total > Noise * _drives.Values.Sum(drive => drive.Iops + drive.Missing);
        var (finding, explained) = Credit(findings)
            .Where(cause => Counts(cause.Finding.Suspicion!, cause.Iops))
            .DefaultIfEmpty()
            .MaxBy(cause => cause.Iops);
        if (finding is null || (large && explained < LeastExplained * total))
        {
            return null;
        }

        return new(finding, large ? explained / total : null);
    }

    // No IOPS are credited twice, so a general cause gets only what the specific ones leave.
    private IEnumerable<(Finding Finding, double Iops)> Credit(IEnumerable<Finding> findings)
    {
        var left = _drives.ToDictionary(drive => drive.Key, drive => drive.Value.Missing);
        foreach (
            var finding in findings
                .Where(finding => ReferenceEquals(finding.Suspicion?.Point, _point))
                .OrderBy(finding => finding.Suspicion!.Limit)
        )
        {
            var explained = 0.0;
            foreach (var key in finding.Suspicion!.Drives.Where(left.ContainsKey))
            {
                var gain = finding.Suspicion.MostGain;
                var taken = double.IsFinite(gain)
                    ? Math.Clamp(_drives[key].Iops * (gain - 1), 0, left[key])
                    : left[key];
                left[key] -= taken;
                explained += taken;
            }

            yield return (finding, explained);
        }
    }

    private bool Counts(Suspicion suspicion, double explained) =>
        explained > Noise * suspicion.Drives.Sum(key => _drives.GetValueOrDefault(key).Iops)
        || (suspicion.IsCeiling && 2 * suspicion.Drives.Count >= _drives.Count);

    // The potential is the highest of several noisy figures, so a small gap is none.
    private static double Missing(double iops, double potential) =>
        iops < (1 - Noise) * potential ? potential - iops : 0;

    // The most of what it gave among fewer drives, what its model gives beside it, and what its model gives alone.
    private static double Potential(DriveAtPoint drive, List<DriveAtPoint> together, List<DriveAtPoint> line)
    {
        double MedianOfPeers(IEnumerable<DriveAtPoint> field) =>
            field
                .Where(peer => peer.Key != drive.Key && peer.Model.Equals(drive.Model))
                .Select(peer => peer.Iops)
                .DefaultIfEmpty()
                .Median();

        var own = line.Where(other => other.Key == drive.Key && other.Point.DriveCount < drive.Point.DriveCount)
            .Select(other => other.Iops);
        return own.Append(MedianOfPeers(together))
            .Append(MedianOfPeers(line.Where(peer => peer.Point.DriveCount == 1)))
            .Max();
    }
}
