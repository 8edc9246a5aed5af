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
        if (analysis.Quotable(slow, lag => lag.Drive.Point).MinBy(lag => lag.Share) is not { } worst)
        {
            yield break;
        }

        var others = slow.Select(lag => lag.Drive).Where(drive => drive.Key != worst.Drive.Key).ToList();
        var alone = slow.Exists(lag => lag.Drive.Key == worst.Drive.Key && lag.Drive.Point.DriveCount == 1);
        var iops = Suspicion.Of(LimitKind.SlowDrive, [worst.Drive, .. others], worst.Drive.Iops, worst.Peers);

        // Several that never ran alone, on unknown ports, may as well be sharing one.
        var mayShare = iops.Drives.Count > 1 && !alone && worst.Drive.Drive?.Pcie?.UpstreamPort is null;
        var cause = mayShare
            ? "Each may be slow in itself, or they may share a port: where they are attached is unknown."
            : "The likely cause is the drive itself (its firmware, temperature or how full it is) or its slot.";
        var fellows = iops.Drives.Distinct().Count() - 1;
        var against =
            fellows == 0
                ? $"the {Display.Brief(iops.Reference)} that the other drives gave{analysis.SetUp(iops.Point)}"
                : $"the other drives' median of {Display.Brief(iops.Reference)}{analysis.SetUp(iops.Point)}, and is one of {fellows + 1} slow drives";
        var solo = analysis.Record.Manifest.Imported ? "Measure" : "Set \"solo\": true to measure";
        yield return new Finding(
            Id,
            Severity.Warning,
            $"{worst.Drive.Key} gave {Display.Brief(iops.Value)} IOPS, {Wording.Share(worst.Share)} of {against}.",
            cause,
            (alone ? "Swap" : $"{solo} it alone, then swap") + " it with a fast drive to see whether the fault moves."
        )
        {
            Detail = others.Count > 0 ? $"Also slow: {Wording.Keys(others)}." : null,
            Suspicion = iops with { MostGain = mayShare ? 1 : 1 / worst.Share },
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
                    !crowded.Contains(drive)
                    && !CpuSaturatedRule.IsFull(drive)
                    && !LinkSaturatedRule.IsFull(drive)
                    && !drive.ReachedRate()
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

    /// <summary>Whether a drive at the highest count is below this share of its peers, though maybe not clearly enough to be called slow.</summary>
    internal static bool AnyBehind(List<DriveAtPoint> line, double share)
    {
        var most = line.Max(drive => drive.Point.DriveCount);
        var fields = line.Where(drive => drive.Point.DriveCount == most).GroupBy(drive => drive.Kind);
        return fields.Any(field => field.Any(drive => Against(drive, field)?.Share < share));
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
