using MathNet.Numerics.Statistics;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class SlowDriveRule
{
    public const string Id = "slow-drive";

    private const double SlowShare = 0.85;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var slow = DriveAtPoint.Comparable(analysis).SelectMany(line => In([.. line])).ToList();
        if (slow.MinBy(lag => lag.Share) is not { } worst)
        {
            yield break;
        }

        var others = slow.Select(lag => lag.Drive).Where(drive => drive.Key != worst.Drive.Key).ToList();
        var alone = slow.Exists(lag => lag.Drive.Key == worst.Drive.Key && lag.Drive.Point.DriveCount == 1);
        var iops = new Suspicion(LimitKind.SlowDrive, worst.Drive.Point, worst.Drive.Iops, worst.Peers);
        yield return new Finding(
            Id,
            Severity.Warning,
            $"{worst.Drive.Key} gave {Display.Brief(iops.Value)} IOPS, {Wording.Share(worst.Share)} of the {Display.Brief(iops.Reference)} "
                + $"that the other drives gave{analysis.SetUp(iops.Point)}.",
            "The likely cause is the drive itself (its firmware, temperature or how full it is) or its slot.",
            (alone ? "Swap" : "Set \"solo\": true to measure it alone, then swap")
                + " it with a fast drive to see whether the fault moves."
        )
        {
            Detail = others.Count > 0 ? $"Also slow: {Wording.Keys(others)}." : null,
            Suspicion = iops,
        }.About(slow.ConvertAll(lag => lag.Drive));
    }

    internal static IEnumerable<Lag> In(List<DriveAtPoint> line)
    {
        var crowded = Flattening.Together(line).Select(one => one.Drive).ToHashSet();

        // Drives are compared among the same number of drives, so all solo runs make one field.
        var fields = line.ToLookup(drive => (drive.Point.DriveCount, drive.Kind));
        foreach (var figures in line.GroupBy(drive => drive.Key))
        {
            var lags = figures
                .Where(drive =>
                    !crowded.Contains(drive) && !CpuSaturatedRule.IsFull(drive) && !LinkSaturatedRule.IsFull(drive)
                )
                .Select(drive => Against(drive, fields[(drive.Point.DriveCount, drive.Kind)]))
                .OfType<Lag>()
                .ToList();

            // One that kept up even once, in any repeat, is not slow in itself.
            var best = figures.Max(drive => drive.Summary.Iops!.Samples.Max());
            foreach (var lag in lags.Where(lag => best < SlowShare * lag.Peers))
            {
                yield return lag;
            }
        }
    }

    private static Lag? Against(DriveAtPoint drive, IEnumerable<DriveAtPoint> field) =>
        field.Where(peer => peer.Key != drive.Key).Select(peer => peer.Iops).ToList() is { Count: > 0 } peers
            ? new(drive, peers.Median())
            : null;

    /// <param name="Peers">The median IOPS of the other drives of its kind.</param>
    internal sealed record Lag(DriveAtPoint Drive, double Peers)
    {
        public double Share => Drive.Iops / Peers;
    }
}
