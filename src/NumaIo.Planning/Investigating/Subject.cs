using MathNet.Numerics.Statistics;
using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Investigating;

/// <summary>The point under investigation, and what the sweep saw there. A drive is its position in the point.</summary>
internal sealed class Subject
{
    private const double FullPercent = 85;

    private readonly List<Finding> _findings;
    private readonly HashSet<int> _full;

    /// <param name="point">The headline's point as it would be run now: disk numbers change at a restart.</param>
    public Subject(CampaignAnalysis sweep, Point point, Machine machine)
    {
        (Summary, Point, Machine) = (sweep.Lead!, point, machine);
        _findings = [.. sweep.Findings.Where(finding => finding.IsAt(Summary))];
        Cores = new SpareCores(machine, Summary);
        All = [.. Enumerable.Range(0, point.Drives.Count)];
        _full =
        [
            .. All.Where(drive => BusyOf(Summary.Point.Drives[drive].Cpus) >= FullPercent),
            .. Suspects(CpuSaturatedRule.Id),
        ];
        var fewer = sweep
            .Points.Where(other => other.Line.Equals(Summary.Line) && other.DriveCount < Summary.DriveCount)
            .Where(other => other.Point.Kind != PointKind.EachNode)
            .SelectMany(other => other.Drives.Select(drive => (other.DriveCount, Drive: drive)))
            .Where(one => one.Drive.Iops is not null)
            .GroupBy(one => (one.DriveCount, Model: ModelOf(one.Drive.Target)), one => one.Drive.Iops!.Mean)
            .ToLookup(field => field.Key.Model, field => field.Median());
        AmongFewer = [.. All.Select(drive => fewer[ModelOf(this[drive].Target)].DefaultIfEmpty().Max())];
    }

    public PointSummary Summary { get; }

    public Point Point { get; }

    public Machine Machine { get; }

    public SpareCores Cores { get; }

    public int[] All { get; }

    /// <summary>The most that each drive's model typically gave among fewer drives, or 0.</summary>
    public double[] AmongFewer { get; }

    public PlacedTarget this[int drive] => Point.Drives[drive];

    public Finding? Finding(string id) => _findings.Find(finding => finding.Id == id);

    /// <summary>The drives that the sweep thinks a limit holds back.</summary>
    public int[] Suspects(string id) =>
        [
            .. All.Where(drive =>
                _findings.Exists(finding =>
                    finding.Id == id && finding.Suspicion?.Drives.Contains(Summary.Drives[drive].Target.Key) == true
                )
            ),
        ];

    /// <summary>Whether its CPUs were. False when unknown.</summary>
    public bool IsFull(int drive) => _full.Contains(drive);

    public bool AreAlike(int one, int other) => ModelOf(this[one].Target) == ModelOf(this[other].Target);

    public bool IsRemote(int drive) => this[drive].Locality is Locality.SamePackage or Locality.OtherPackage;

    public PcieInfo? LinkOf(int drive) =>
        Machine
            .Drives.FirstOrDefault(disk => disk.Path == (this[drive].Target.Device ?? this[drive].Target.Path))
            ?.Pcie;

    public string Names(IEnumerable<int> drives) => Display.Names(drives.Select(drive => this[drive].Target.Key));

    /// <summary>The same load on only these drives.</summary>
    public Point With(IEnumerable<int> drives) => Point with { Drives = [.. drives.Select(drive => this[drive])] };

    /// <summary>All drives, then the given ones, then ever fewer of those: for a change that may not fit the whole point.</summary>
    public IEnumerable<int[]> Shrinking(int[] drives)
    {
        yield return All;
        for (var count = drives.Length; count > 0; count = count * 2 / 3)
        {
            yield return drives[..count];
        }
    }

    private static (string?, long?) ModelOf(Target target) => (target.Model, target.SizeBytes);

    private double? BusyOf(IReadOnlyList<CpuId> cpus) =>
        Summary
            .Cpu.Where(cpu => cpus.Contains(new(cpu.Group, cpu.Index)))
            .Average(cpu => (double?)cpu.User + cpu.Kernel);
}
