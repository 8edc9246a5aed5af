using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Support;

/// <summary>Made-up machines and results.</summary>
internal static class Synthetic
{
    public static Workload RandomRead { get; } = new() { Name = "randread-4k" };

    /// <summary>A Windows server with SMT off, in groups of 64, its drives dealt round the nodes.</summary>
    public static Machine Machine(int cores = 64, int nodes = 4, int drives = 8, int coresPerL3 = 4, int packages = 1) => new()
    {
        Synthetic = true,
        Host = new() { Name = "synthetic", Os = OsKind.Windows, OsBuild = 20348, CpuModel = "AMD EPYC (synthetic)" },
        Cpus = [.. Enumerable.Range(0, cores).Select(n => new Cpu(n / 64, n % 64, n, n / coresPerL3, n * nodes / cores, n * packages / cores))],
        Drives =
        [
            .. Enumerable.Range(1, drives).Select(n => new Drive
            {
                Serial = $"S{n}",
                Model = "Synthetic NVMe",
                Firmware = "1.0",
                Path = $"#{n}",
                Bus = Drive.NvmeBus,
                Node = (n - 1) % nodes,
                CapacityBytes = 1_920_383_410_176,
                Pcie = new() { UpstreamPort = $"port{n}", Speed = 8, Width = 4, MaxSpeed = 8, MaxWidth = 4 },
            }),
        ],
    };

    /// <summary>The first drives of the machine, each on cores of its own node.</summary>
    public static Point Point(Machine machine, int driveCount, Workload? workload = null, string? numaProfile = null)
    {
        workload ??= RandomRead;
        var free = machine.Cpus.GroupBy(cpu => cpu.Node).ToDictionary(node => node.Key, node => new Queue<Cpu>(node));
        return new Point
        {
            Id = $"{numaProfile}/{workload.Name}/t{workload.Threads}-q{workload.QueueDepth}/{driveCount}",
            NumaProfile = numaProfile,
            Workload = workload,
            Placement = Placement.Local,
            Drives =
            [
                .. machine.Drives.Take(driveCount).Select(drive => new PlacedTarget(
                    new() { Kind = TargetKind.Raw, Serial = drive.Serial, Path = drive.Path, Model = drive.Model, Node = drive.Node, SizeBytes = drive.CapacityBytes },
                    [.. Enumerable.Range(0, workload.Threads).Select(_ => free[drive.Node!.Value].Dequeue().Id)],
                    Locality.Local)),
            ],
        };
    }

    /// <param name="iops">Of the drive at each position.</param>
    /// <param name="kernel">Percent on each pinned CPU; the others idle.</param>
    public static RunStep Run(Machine machine, Point point, Func<int, double> iops, double kernel = 40, double user = 5, int repeat = 1, int seconds = 60)
    {
        var pinned = point.Drives.SelectMany(drive => drive.Cpus).ToHashSet();
        return new RunStep
        {
            Boot = 1,
            Point = point,
            Repeat = repeat,
            Drives = [.. point.Drives.Select((drive, position) => new DriveResult(drive.Target.Key, Measurement(point.Workload, iops(position), seconds)))],
            Cpu = [.. machine.Cpus.Select(cpu => pinned.Contains(cpu.Id) ? new CpuUsage(cpu.Group, cpu.Index, user, kernel, 0, 0) : new(cpu.Group, cpu.Index, 0, 0, 0, 0))],
        };
    }

    public static Measurement Measurement(Workload workload, double iops, int seconds = 60) => new()
    {
        Seconds = seconds,
        Iops = iops,
        ReadIops = iops * (100 - workload.WritePercent) / 100,
        WriteIops = iops * workload.WritePercent / 100,
        MibPerSecond = iops * workload.BlockSize / (1 << 20),
        MeanLatencyMs = workload.Threads * workload.QueueDepth / iops * 1000,
        P99LatencyMs = workload.Threads * workload.QueueDepth / iops * 2000,
        IopsSeries = [.. Enumerable.Repeat(iops, seconds)],
    };

    public static CampaignRecord Record(Machine machine, params Step[] steps) => new()
    {
        Manifest = new() { Campaign = new() { Name = "synthetic", Workloads = [RandomRead] } },
        State = CampaignState.Complete,
        Boots = [new() { Number = 1, Machine = machine, Engine = new(EngineKind.Diskspd, "2.2.0") }],
        Steps = [.. steps.Select((step, position) => step with { Number = position + 1 })],
    };
}
