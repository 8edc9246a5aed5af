using MathNet.Numerics.Distributions;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Findings;

public enum Planted
{
    None,
    Cpu,
    KernelCost,
    SlowDrive,
    SharedRoot,
    SharedUnseen,
    SharedByAll,
    Link,
    Interrupts,
    OtherProgram,
    RemoteThreads,
}

/// <summary>
/// A synthetic server with one known limit, or none, and a noisy sweep of it. Each drive gives the least that its flash,
/// its CPUs and what it shares allow. Nothing here knows of the rules.
/// </summary>
internal sealed class PlantedServer
{
    private const int Threads = 4;
    private const int InterruptCpu = 255;

    private readonly Random _random;
    private readonly Machine _machine;
    private readonly double[] _flash;
    private readonly HashSet<int> _affected;
    private readonly double _rated;
    private readonly double _baseLoad;
    private readonly double _fullLoad;
    private readonly double _idleKernelCpus;

    public PlantedServer(int seed)
    {
        _random = new Random(seed);
        var kinds = Enum.GetValues<Planted>();
        Limit = kinds[seed % kinds.Length];
        var needsGroups = Limit is Planted.SharedRoot or Planted.SharedUnseen or Planted.RemoteThreads;
        Drives = needsGroups ? Pick(4, 6, 8, 12, 16, 24) : Pick(2, 4, 6, 8, 12, 16, 24);
        (Cost, Noise, Repeats, Solo) = (Between(0.1, 0.65), Between(0.01, 0.05), Pick(1, 3, 3), _random.Next(4) == 0);
        (_rated, _baseLoad, _idleKernelCpus) = (Between(400_000, 900_000), Between(0.3, 0.65), Between(0, 0.3));

        // Threads that wait for a lock also sleep at times, so contention need not fill their CPUs.
        _fullLoad = Limit == Planted.KernelCost ? Between(0.78, 1) : Between(0.96, 1);
        _flash = [.. Enumerable.Range(0, Drives).Select(_ => _rated * Jitter(0.015))];

        var nodes = Pick(1, 2, 4);
        var roots = Math.Max(2, Math.Min(Drives / 2, 2 * nodes));
        var (one, root) = (_random.Next(Drives), _random.Next(roots));
        _affected =
        [
            .. Enumerable
                .Range(0, Drives)
                .Where(drive =>
                    Limit switch
                    {
                        Planted.SlowDrive or Planted.Link or Planted.OtherProgram => drive == one,
                        Planted.SharedRoot or Planted.SharedUnseen => drive % roots == root,
                        Planted.RemoteThreads => drive >= Drives - (Drives / 4),
                        _ => true,
                    }
                ),
        ];

        var plain = Synthetic.Machine(cores: 256, nodes: nodes, drives: Drives);
        _machine = plain with
        {
            Drives =
            [
                .. plain.Drives.Select((drive, position) => drive with { Pcie = Link(position, position % roots) }),
            ],
        };
    }

    public Planted Limit { get; }

    public int Drives { get; }

    /// <summary>The share of their IOPS that the affected drives lose when all drives run.</summary>
    public double Cost { get; }

    public double Noise { get; }

    public int Repeats { get; }

    public bool Solo { get; }

    private double Held => _rated * (1 - Cost);

    public override string ToString() =>
        $"{Limit} costing {Cost:P0}, {Drives} drives, {Noise:P1} noise, {Repeats} repeats, solo {Solo}";

    public CampaignRecord Sweep()
    {
        var all = Synthetic.Point(_machine, Drives);
        var placed = all
            .Drives.Select(
                (drive, position) =>
                    Is(Planted.RemoteThreads, position) ? drive with { Locality = Locality.OtherPackage } : drive
            )
            .ToList();
        var sweep = Enumerable
            .Range(1, Drives)
            .Where(count => int.IsPow2(count) || count == Drives)
            .Select(count => Enumerable.Range(0, count).ToArray());
        var solos = Enumerable.Range(1, Solo ? Drives - 1 : 0).Select(drive => new[] { drive });
        var runs =
            from repeat in Enumerable.Range(1, Repeats)
            from drives in sweep.Concat(solos)
            let point = all with
            {
                Id = $"{drives[0]}+{drives.Length}",
                Kind = drives[0] == 0 ? PointKind.Sweep : PointKind.Solo,
                Drives = [.. drives.Select(drive => placed[drive])],
            }
            select Run(point, drives, repeat);
        var record = Synthetic.Record(_machine, [.. runs]);
        return record with
        {
            Boots = [record.Boots[0] with { Facts = new() { IdleKernelCpus = _idleKernelCpus * Jitter(0.2) } }],
        };
    }

    private RunStep Run(Point point, int[] drives, int repeat)
    {
        var together = Jitter(Noise / 2);
        var iops = drives.Select(drive => Iops(drive, drives) * together * Jitter(Noise)).ToList();
        var cpus = _machine.Cpus.ToDictionary(
            cpu => cpu.Id,
            cpu => new CpuUsage(cpu.Group, cpu.Index, 0, 100 * _idleKernelCpus / _machine.Cpus.Count, 0, 0)
        );
        var results = new List<DriveResult>();
        foreach (var (drive, placed, rate) in drives.Zip(point.Drives, iops))
        {
            // A run that a full CPU holds back is slower because its I/Os cost more, not because the CPU idles.
            var own = Math.Min(1, Iops(drive, drives) * CpuSecondsPerIo(drives.Length) / Threads * Jitter(Noise / 3));
            var other = Is(Planted.OtherProgram, drive) ? 1 - own : 0;
            var user = 0.1 * _baseLoad * Iops(drive, drives) / _rated;
            foreach (var cpu in placed.Cpus)
            {
                cpus[cpu] = cpus[cpu] with { User = 100 * (user + other), Kernel = 100 * (own - user) };
            }

            results.Add(
                new(
                    placed.Target.Key,
                    Synthetic.Measurement(point.Workload, rate, seconds: 5) with
                    {
                        EngineCpus = own * Threads,
                    }
                )
            );
        }

        if (Limit == Planted.Interrupts)
        {
            var (id, busy) = (
                _machine.Cpus[InterruptCpu].Id,
                Math.Min(100, 100 * drives.Sum(drive => Iops(drive, drives)) / (Drives * Held))
            );
            cpus[id] = cpus[id] with { Kernel = busy, Dpc = busy };
        }

        return new()
        {
            Boot = 1,
            Point = point,
            Repeat = repeat,
            Drives = results,
            Cpu = [.. cpus.Values],
        };
    }

    private double Iops(int drive, int[] running)
    {
        var limit = Limit switch
        {
            _ when !_affected.Contains(drive) => double.MaxValue,
            Planted.SlowDrive or Planted.Link or Planted.OtherProgram or Planted.RemoteThreads => Held,
            Planted.SharedRoot or Planted.SharedUnseen or Planted.SharedByAll or Planted.Interrupts => Held
                * _affected.Count
                / running.Count(_affected.Contains),
            _ => double.MaxValue,
        };
        return Math.Min(Math.Min(_flash[drive], limit), _fullLoad * Threads / CpuSecondsPerIo(running.Length));
    }

    private double CpuSecondsPerIo(int drives)
    {
        var (healthy, limiting) = (_baseLoad * Threads / _rated, _fullLoad * Threads / Held);
        return Limit switch
        {
            Planted.Cpu => limiting,
            Planted.KernelCost => healthy + ((limiting - healthy) * (drives - 1) / (Drives - 1)),
            _ => healthy,
        };
    }

    private PcieInfo? Link(int drive, int root)
    {
        var link = new PcieInfo
        {
            Root = $"root{root}",
            UpstreamPort = $"port{drive}",
            Speed = 32,
            Width = 4,
            MaxSpeed = 32,
            MaxWidth = 4,
        };

        // Packets take an eighth of the line rate.
        var slow = link with { Width = 1, Speed = Held * 4096 / 0.875 * 8 / 1e9 * 130 / 128 };
        return Limit switch
        {
            Planted.SharedUnseen => null,
            _ when Is(Planted.Link, drive) => slow,
            _ => link,
        };
    }

    private bool Is(Planted limit, int drive) => Limit == limit && _affected.Contains(drive);

    private T Pick<T>(params T[] choices) => choices[_random.Next(choices.Length)];

    private double Between(double low, double high) => low + (_random.NextDouble() * (high - low));

    private double Jitter(double deviation) => Normal.Sample(_random, 1, deviation);
}
