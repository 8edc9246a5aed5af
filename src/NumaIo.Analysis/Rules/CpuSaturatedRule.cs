using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class CpuSaturatedRule
{
    public const string Id = "cpu-saturated";

    internal const double FullPercent = 90;
    private const double RoomPercent = 75;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var full = DriveAtPoint
            .All(analysis)
            .FindAll(drive => IsFull(drive) && !BackgroundLoadRule.Crowds(drive) && !drive.ReachedRate());
        if (full.Count == 0)
        {
            yield break;
        }

        // Where it begins says more than where it is worst.
        var first = analysis
            .Quotable(full)
            .GroupBy(drive => drive.Point.Point.Id)
            .MinBy(drives => (drives.First().Point.DriveCount, -drives.First().Point.Iops?.Mean))!
            .ToList();
        var busy = Suspicion.Of(LimitKind.Cpu, first, first.Average(Busy), FullPercent);
        var seen = $"{analysis.Name(busy.Point)} {Describe(first, busy)}";
        var finding = new Finding(
            Id,
            full.WarningLevel(),
            $"The likely limit is CPU: with {seen}.",
            "The drives may be able to do more.",
            Advice(first)
        )
        {
            Detail = analysis.Extent(full),
            Suspicion = busy,
        }.About(full);

        if (busy.Point.Point.Workload.RateIops is null && analysis.IsHeldByPace(busy.Point))
        {
            yield return finding with
            {
                Summary = $"With {seen}.",
                Cause = "The load was paced, so they are its limit only if it fell short of its pace.",
                Advice = "Compare the IOPS with the pace that was set.",
            };
            yield break;
        }

        var kernel = KernelCostRisingRule.At(analysis, busy.Point);
        var outranked =
            kernel is not null
            && ReferenceEquals(new Shortfall(analysis, busy.Point).LeadingCause([finding, kernel])?.Finding, kernel);
        yield return outranked
            ? finding with
            {
                Summary = $"With {seen}.",
                Cause = "They are full because each I/O costs more kernel time than with fewer drives.",
                Advice = $"More threads are unlikely to help. See {KernelCostRisingRule.Id}.",
            }
            : finding;
    }

    private static string Advice(List<DriveAtPoint> full) =>
        MachineBusy(full[0].Point) >= FullPercent
            ? "No CPU is free for more threads. Measure fewer drives at once, or use a server with more cores."
            : "Give each drive more threads. If IOPS stay the same, the time is going to contention in the kernel.";

    private static string Describe(List<DriveAtPoint> full, Suspicion busy)
    {
        var machine = Display.Percent(MachineBusy(busy.Point));
        var load = $"were {Display.Percent(busy.Value)} busy, and the whole machine {machine}";
        if (full[0].PinnedBusy.Count > 0)
        {
            return full.Count == busy.Point.DriveCount
                ? $"the pinned CPUs {load}"
                : $"the CPUs pinned to {Wording.Keys(full)} {load}";
        }

        return MachineBusy(busy.Point) >= FullPercent
            ? $"the whole machine was {machine} busy"
            : $"the busiest CPUs, one for each thread, {load}";
    }

    internal static bool IsFull(DriveAtPoint drive) => Busy(drive) >= FullPercent;

    /// <summary>False when unknown. Unpinned threads move about, so all the machine's busy time is counted as theirs.</summary>
    internal static bool HasRoom(DriveAtPoint drive) =>
        drive.PinnedBusy.Count > 0
            ? drive.PinnedBusy.Average() < RoomPercent && drive.PinnedBusy.Max() < FullPercent
            : MachineBusy(drive.Point) < RoomPercent
                && MachineBusy(drive.Point) * CpusPerThread(drive.Point) < RoomPercent;

    /// <summary>No working CPU was full. False when unknown, as when the machine's busy time would fill a CPU for each unpinned thread.</summary>
    internal static bool IsKnownNotFull(DriveAtPoint drive) =>
        drive.PinnedBusy.Count > 0
            ? drive.PinnedBusy.Max() < FullPercent
            : drive.Summary.Placed.Cpus.Count == 0
                && Busiest(drive.Point, 1) < FullPercent
                && MachineBusy(drive.Point) * CpusPerThread(drive.Point) < FullPercent;

    /// <summary>Null when an imported run does not tell its threads or its CPUs.</summary>
    internal static double? CpusPerThread(PointSummary point) =>
        point.Runs.Average(run => run.MachineCpu()?.Count) / (point.DriveCount * point.Point.Workload.Known.Threads);

    private static double? Busy(DriveAtPoint drive) =>
        drive.PinnedBusy.Count > 0
            ? drive.PinnedBusy.Average()
            : Busiest(drive.Point, drive.Point.DriveCount * drive.Point.Point.Workload.Known.Threads);

    // Without a count or a table of CPUs, the machine's mean is the least that they can have been.
    private static double? Busiest(PointSummary point, int? count) =>
        count > 0 && point.Cpu.Count > 0
            ? point.Cpu.Select(cpu => cpu.User + cpu.Kernel).OrderDescending().Take(count.Value).Average()
            : MachineBusy(point);

    private static double? MachineBusy(PointSummary point) => point.MachineKernelPercent + point.MachineUserPercent;
}
