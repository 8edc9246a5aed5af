using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class InterruptHotspotRule
{
    public const string Id = "interrupt-hotspot";

    private const double HotPercent = 50;
    private const double TimesTheTypical = 3;

    /// <summary>Every CPU serves a timer, and on a large machine that would add up.</summary>
    private const double NoisePercent = 5;
    private const double LeastAwayPercent = 30;
    private const double AwayShare = 0.5;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var spots = analysis.Points.Select(point => Piled(point) ?? Away(point)).OfType<Spot>().ToList();
        if (analysis.Quotable(spots, spot => spot.Point).MaxBy(spot => spot.Percent) is { } worst)
        {
            var points = spots.ConvertAll(spot => spot.Point);
            yield return new Finding(
                Id,
                points.WarningLevel(),
                $"With {analysis.Name(worst.Point)}, {worst.Seen}.",
                "The drives likely have fewer interrupt vectors than there are CPUs, or an affinity policy steers them.",
                "See the vectors in numaio doctor, and check the device's interrupt affinity policy, or irqbalance on Linux."
            )
            {
                Detail = analysis.Extent(points),
                Suspicion = new(
                    LimitKind.Interrupts,
                    worst.Point,
                    worst.FillsACpu ? [.. worst.Point.Drives.Select(drive => drive.Target.Key)] : [],
                    worst.Percent,
                    HotPercent
                ),
            }.About(points);
        }
    }

    // Evenly spread, each thread's CPU would serve its own completions, so the typical CPU is the middle one of that many.
    private static Spot? Piled(PointSummary point)
    {
        var loads = Loads(point);
        var typical = loads
            .ElementAtOrDefault(Math.Min(loads.Count, point.DriveCount * point.Point.Workload.Threads) / 2)
            .Percent;
        var hot = loads.FindAll(load => load.Percent >= HotPercent && load.Percent >= TimesTheTypical * typical);
        return hot.Count == 0
            ? null
            : new(
                point,
                hot[0].Percent,
                $"DPC and interrupt time piled onto CPU {CpuId.Describe(hot.Select(load => load.Cpu))}: up to {Display.Percent(hot[0].Percent)}, against a typical {Display.Percent(typical)}",
                FillsACpu: point.Cpu.Any(cpu =>
                    new CpuId(cpu.Group, cpu.Index) == hot[0].Cpu
                    && cpu.User + cpu.Kernel >= CpuSaturatedRule.FullPercent
                )
            );
    }

    // Completions follow the threads, so a node with pinned CPUs is not away: that is for remote-placement to say.
    private static Spot? Away(PointSummary point)
    {
        if (
            point.Machine is null
            || point.Drives.Any(drive => drive.Target.Node is null || drive.Placed.Cpus.Count == 0)
        )
        {
            return null;
        }

        var nodeOf = point.Machine.Cpus.ToLookup(cpu => cpu.Id, cpu => cpu.Node);
        var home = point
            .Drives.SelectMany(drive =>
                drive.Placed.Cpus.SelectMany(cpu => nodeOf[cpu]).Append(drive.Target.Node!.Value)
            )
            .ToHashSet();
        var loads = Loads(point).FindAll(load => load.Percent >= NoisePercent);
        var away = loads.FindAll(load => nodeOf[load.Cpu].Any(node => !home.Contains(node)));
        var (percent, total) = (away.Sum(load => load.Percent), loads.Sum(load => load.Percent));
        return percent < LeastAwayPercent || percent < AwayShare * total
            ? null
            : new(
                point,
                percent,
                $"{Wording.Share(percent / total)} of the DPC and interrupt time fell on node {Display.Ranges(away.SelectMany(load => nodeOf[load.Cpu]))}, away from the drives and their threads"
            );
    }

    private static List<(CpuId Cpu, double Percent)> Loads(PointSummary point) =>
        [
            .. point
                .Cpu.Where(cpu => (cpu.Dpc ?? cpu.Interrupt) is not null)
                .Select(cpu => (Cpu: new CpuId(cpu.Group, cpu.Index), Percent: (cpu.Dpc ?? 0) + (cpu.Interrupt ?? 0)))
                .OrderByDescending(load => load.Percent),
        ];

    private sealed record Spot(PointSummary Point, double Percent, string Seen, bool FillsACpu = false);
}
