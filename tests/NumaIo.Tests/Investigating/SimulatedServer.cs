using MathNet.Numerics.Distributions;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;

namespace NumaIo.Tests.Investigating;

public enum Fault
{
    Cpu,
    Depth,
    KernelLock,
    SlowDrive,
    SharedRoot,
    SharedUnseen,
    SharedByAll,
    RemoteThreads,
    Interrupts,
}

/// <param name="Cost">The share of their IOPS that its drives would lose to it alone, when all drives run.</param>
internal sealed record PlantedFault(Fault Fault, double Cost, IReadOnlySet<string> Drives)
{
    public double Loss => Cost * Drives.Count;

    public override string ToString() => $"{Fault} costing {Drives.Count} drives {Cost:P0}";
}

/// <summary>
/// A synthetic server that answers any load. A drive gives the least that its flash, its queue and its cores allow, and
/// drives under one ceiling split it fairly. Nothing here knows of the rules or the experiments.
/// </summary>
internal sealed class SimulatedServer
{
    private readonly Random _random;
    private readonly Dictionary<string, double> _flash;
    private readonly Dictionary<CpuId, Cpu> _cpus;
    private readonly HashSet<CpuId> _interruptCpus;
    private readonly double _rated;
    private readonly double _cpuSecondsPerIo;
    private readonly double _latencySeconds;
    private readonly double _spinning;

    /// <param name="faults">Null for none, one or two at random.</param>
    public SimulatedServer(int seed, Fault[]? faults = null, int? driveCount = null)
    {
        _random = new Random(seed);
        var count = driveCount ?? _random.Next(2, 25);
        var possible = Enum.GetValues<Fault>()
            .Where(fault => count >= 4 || fault is not (Fault.SharedRoot or Fault.SharedUnseen));
        faults ??= [.. possible.OrderBy(_ => _random.Next()).Take(seed % 3)];
        var workload = Synthetic.RandomRead with { Threads = Pick(2, 4), QueueDepth = Pick(8, 32) };
        var roots = Math.Max(2, Math.Min(count / 2, Pick(2, 4, 8)));
        (Noise, _rated, _spinning) = (Between(0.01, 0.05), Between(400_000, 900_000), Between(0.9, 1));
        Machine = MachineWith(faults, count, roots, workload.Threads);
        Campaign = new()
        {
            Name = "simulated",
            Workloads = [workload],
            Repeats = Pick(1, 3, 3),
        };
        Plan = Planner.Create(Campaign, Machine, new());
        _cpus = Machine.Cpus.ToDictionary(cpu => cpu.Id);
        _flash = Machine.Drives.ToDictionary(drive => drive.Serial!, _ => _rated * Jitter(0.015));

        var placed = Plan.Points[^1].Drives;
        Faults = [.. faults.Select(fault => new PlantedFault(fault, Between(0.2, 0.6), Victims(fault, placed, roots)))];
        _cpuSecondsPerIo = workload.Threads / (Held(Fault.Cpu) ?? _rated / Between(0.3, 0.65));
        _latencySeconds = workload.Threads * workload.QueueDepth / (Held(Fault.Depth) ?? _rated * Between(1.1, 3));
        _interruptCpus =
        [
            .. placed.Where(drive => Of(Fault.Interrupts, drive) is not null).SelectMany(drive => drive.Cpus),
        ];
    }

    public Machine Machine { get; }

    public Campaign Campaign { get; }

    public Plan Plan { get; }

    public IReadOnlyList<PlantedFault> Faults { get; }

    public double Noise { get; }

    public override string ToString() =>
        $"{Machine.Drives.Count} drives, {Machine.Cpus.Count} cores, {Noise:P1} noise, {Campaign.Repeats} repeats: {string.Join(" and ", Faults)}";

    public RunStep Run(Point point, int repeat, RunPurpose purpose)
    {
        var (drives, load) = (point.Drives, point.Workload);
        var interrupts = InterruptShare(drives.Count);
        double Taken(CpuId cpu) => _interruptCpus.Contains(cpu) ? interrupts : 0;
        double Free(PlacedTarget drive) => drive.Cpus.Sum(cpu => 1 - Taken(cpu));
        double Alone(PlacedTarget drive)
        {
            var flash = _flash[drive.Target.Key] * (1 - (Of(Fault.SlowDrive, drive)?.Cost ?? 0));
            var remote = drive.Cpus.Count(cpu => _cpus[cpu].Node != drive.Target.Node) / (double)drive.Cpus.Count;
            var least = Math.Min(
                flash,
                Math.Min(load.Threads * load.QueueDepth / _latencySeconds, Free(drive) / _cpuSecondsPerIo)
            );
            return least * (1 - (remote * (Of(Fault.RemoteThreads)?.Cost ?? 0)));
        }

        var rates = drives.Select(Alone).ToArray();
        var locked = false;
        foreach (var ceiling in Faults.Where(IsCeiling).OrderBy(fault => (fault.Drives.Count, fault.Cost)))
        {
            var binds = Level(rates, drives, ceiling);
            locked = binds ? ceiling.Fault == Fault.KernelLock : locked;
        }

        var usage = _interruptCpus.ToDictionary(cpu => cpu, cpu => (User: 0.0, Kernel: Taken(cpu)));
        foreach (var (drive, rate) in drives.Zip(rates))
        {
            var working = rate * _cpuSecondsPerIo / Free(drive);
            var busy = Math.Min(1, (locked ? Math.Max(working, _spinning) : working) * Jitter(Noise / 3));
            foreach (var cpu in drive.Cpus)
            {
                var user = 0.1 * working * (1 - Taken(cpu));
                usage[cpu] = (user, (busy * (1 - Taken(cpu))) - user + Taken(cpu));
            }
        }

        var together = Jitter(Noise / 2);
        return new()
        {
            Boot = 1,
            Point = point,
            Repeat = repeat,
            Purpose = purpose,
            Drives =
            [
                .. drives.Zip(rates, (drive, rate) =>
                    new DriveResult(drive.Target.Key, new Measurement { Iops = rate * together * Jitter(Noise) })
                ),
            ],
            Cpu =
            [
                .. Machine.Cpus.Select(cpu =>
                {
                    var (user, kernel) = usage.GetValueOrDefault(cpu.Id);
                    return new CpuUsage(cpu.Group, cpu.Index, 100 * user, 100 * kernel, 100 * Taken(cpu.Id), 0);
                }),
            ],
        };
    }

    private static bool IsCeiling(PlantedFault planted) =>
        planted.Fault is Fault.SharedRoot or Fault.SharedUnseen or Fault.SharedByAll or Fault.KernelLock;

    // The slowest keep what they can do, and the others split the rest.
    private bool Level(double[] rates, IReadOnlyList<PlacedTarget> drives, PlantedFault ceiling)
    {
        var members = Enumerable
            .Range(0, drives.Count)
            .Where(drive => ceiling.Drives.Contains(drives[drive].Target.Key))
            .OrderBy(drive => rates[drive])
            .ToList();
        var left = _rated * (1 - ceiling.Cost) * ceiling.Drives.Count;
        var binds = members.Sum(drive => rates[drive]) > left;
        for (var turn = 0; turn < members.Count; turn++)
        {
            left -= rates[members[turn]] = Math.Min(rates[members[turn]], left / (members.Count - turn));
        }

        return binds;
    }

    // Every drive's completions land on one drive's cores.
    private double InterruptShare(int running)
    {
        var needed = Math.Min(1, _rated * _cpuSecondsPerIo / Campaign.Workloads[0].Threads);
        return (1 - (needed * (1 - (Of(Fault.Interrupts)?.Cost ?? 0)))) * running / Machine.Drives.Count;
    }

    private Machine MachineWith(Fault[] faults, int count, int roots, int threads)
    {
        // For remote threads, every drive hangs on one socket, which has cores for three quarters of them.
        var lopsided = faults.Contains(Fault.RemoteThreads);
        var nodes = lopsided ? 2 : Pick(1, 2, 4);
        var perNode = lopsided
            ? threads * (count - Math.Max(1, count / 4))
            : Math.Max(8, threads * (int)Math.Ceiling(Between(1, 2.5) * Math.Ceiling(count / (double)nodes)));
        var plain = Synthetic.Machine(nodes * perNode, nodes, count, coresPerL3: 2, packages: lopsided ? 2 : 1);
        return plain with
        {
            Drives =
            [
                .. plain.Drives.Select(
                    (drive, position) =>
                        drive with
                        {
                            Node = lopsided ? 0 : drive.Node,
                            Pcie = new() { Root = $"root{position % roots}", UpstreamPort = $"port{position}" },
                        }
                ),
            ],
        };
    }

    private HashSet<string> Victims(Fault fault, IReadOnlyList<PlacedTarget> placed, int roots)
    {
        var shuffled = placed.Select(drive => drive.Target.Key).OrderBy(_ => _random.Next());
        var root = $"root{_random.Next(roots)}";
        return
        [
            .. fault switch
            {
                Fault.SlowDrive or Fault.Interrupts => shuffled.Take(1),
                Fault.SharedUnseen => shuffled.Take(_random.Next(2, (placed.Count / 2) + 1)),
                Fault.SharedRoot => Machine
                    .Drives.Where(drive => drive.Pcie!.Root == root)
                    .Select(drive => drive.Serial!),
                Fault.RemoteThreads => placed
                    .Where(drive => drive.Cpus.Any(cpu => _cpus[cpu].Node != drive.Target.Node))
                    .Select(drive => drive.Target.Key),
                _ => shuffled,
            },
        ];
    }

    private PlantedFault? Of(Fault fault, PlacedTarget? drive = null) =>
        Faults.FirstOrDefault(planted =>
            planted.Fault == fault && (drive is null || planted.Drives.Contains(drive.Target.Key))
        );

    private double? Held(Fault fault) => _rated * (1 - Of(fault)?.Cost);

    private T Pick<T>(params T[] choices) => choices[_random.Next(choices.Length)];

    private double Between(double low, double high) => low + (_random.NextDouble() * (high - low));

    private double Jitter(double deviation) => Normal.Sample(_random, 1, deviation);
}
