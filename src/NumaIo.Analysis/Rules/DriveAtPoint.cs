using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;

namespace NumaIo.Analysis.Rules;

/// <summary>One drive at one point, with what the rules ask of it. A null value was not measured.</summary>
internal sealed class DriveAtPoint
{
    private DriveAtPoint(PointSummary point, DriveSummary summary, Dictionary<CpuId, double> busy)
    {
        (Point, Summary) = (point, summary);
        var target = summary.Target;
        Drive = point.Machine?.Drives.FirstOrDefault(drive =>
            target.Serial is null ? drive.Path == target.Device : drive.Serial == target.Serial
        );
        PinnedBusy = [.. summary.Placed.Cpus.Distinct().Where(busy.ContainsKey).Select(cpu => busy[cpu])];
    }

    public PointSummary Point { get; }

    public DriveSummary Summary { get; }

    /// <summary>The drive itself, or the one under a file.</summary>
    public Drive? Drive { get; }

    /// <summary>User and kernel percent of each pinned CPU. Empty when unpinned.</summary>
    public IReadOnlyList<double> PinnedBusy { get; }

    /// <summary>
    /// The percent of its pinned CPUs that went to neither its engine nor interrupts, which may be its own completions.
    /// Unpinned, those are the busiest CPUs, one for each thread. Null when the engine's time is unknown.
    /// </summary>
    public double? OthersPercent
    {
        get
        {
            var pinned = Summary.Placed.Cpus.ToHashSet();
            var threads = Point.DriveCount * Point.Point.Workload.Known.Threads ?? 0;
            var cpus =
                pinned.Count > 0
                    ? Point.Cpu.Where(cpu => pinned.Contains(new(cpu.Group, cpu.Index))).ToList()
                    : [.. Point.Cpu.OrderByDescending(cpu => cpu.User + cpu.Kernel).Take(threads)];
            if (Summary.EngineCpus is null || cpus.Count == 0)
            {
                return null;
            }

            // Oversubscribed and unpinned drives share CPUs. All of a neighbour's time may have fallen on these.
            var engines = Point
                .Drives.Where(drive => pinned.Count == 0 || drive.Placed.Cpus.Any(pinned.Contains))
                .Select(drive => drive.EngineCpus)
                .Aggregate((sum, next) => sum + next);
            var busy = cpus.Sum(cpu => cpu.User + cpu.Kernel - (cpu.Dpc ?? 0) - (cpu.Interrupt ?? 0));
            return (busy - (100 * engines)) / cpus.Count;
        }
    }

    public string Key => Summary.Target.Key;

    public double Iops => Summary.Iops!.Mean;

    public int? Node => Summary.Target.Node;

    public bool IsRemote => Summary.Placed.Locality is Locality.SamePackage or Locality.OtherPackage;

    /// <summary>Equal for points that differ only in their drives.</summary>
    public object Line => Point.Line;

    /// <summary>Equal for drives that should be as fast as each other.</summary>
    public object Kind => (Model, IsRemote);

    public object Model => (Drive?.Model ?? Summary.Target.Model, Drive?.CapacityBytes);

    /// <summary>In the busier direction, since PCIe has lanes for each.</summary>
    public double? LinkBytesPerSecond
    {
        get
        {
            var written = Point
                .Streams.DefaultIfEmpty(Point)
                .Sum(stream =>
                    stream.Drives.First(drive => drive.Target == Summary.Target).MibPerSecond?.Mean
                    * stream.Point.Workload.WritePercent
                    / 100
                )
                ?? 0;
            return Summary.MibPerSecond?.Mean is { } all ? Math.Max(written, all - written) * (1 << 20) : null;
        }
    }

    /// <summary>1 is the line rate.</summary>
    public double? LinkShare => Drive?.Pcie?.BytesPerSecond is > 0 and var rate ? LinkBytesPerSecond / rate : null;

    public static List<DriveAtPoint> All(CampaignFigures analysis) => [.. analysis.Points.SelectMany(Of)];

    /// <summary>By <see cref="Line"/>, for the lines whose figures are those of separate drives under one load. A figure that stalls pulled down is left out.</summary>
    public static ILookup<object, DriveAtPoint> Comparable(CampaignFigures analysis) =>
        All(analysis)
            .GroupBy(drive => drive.Line)
            .Where(line => line.All(drive => drive.IsComparable()))
            .SelectMany(line => line)
            .Where(drive => !drive.Summary.Steadiness.IsSkewed)
            .ToLookup(drive => drive.Line);

    public static IEnumerable<DriveAtPoint> Of(PointSummary point)
    {
        var busy = point.Cpu.ToDictionary(cpu => new CpuId(cpu.Group, cpu.Index), cpu => cpu.User + cpu.Kernel);
        return point
            .Drives.Where(drive => drive.Iops is not null)
            .Select(drive => new DriveAtPoint(point, drive, busy));
    }

    // An imported workload lacks the values in which its targets differed, and a relative path does not tell its device.
    private bool IsComparable() =>
        !Point.SharesOneDevice
        && !CachedIoRule.IsCached(Point)
        && Point.Point.Workload.Known.IsComplete()
        && (Summary.Target.Device is not null || Point.Runs.All(run => run.Imported is null));
}
