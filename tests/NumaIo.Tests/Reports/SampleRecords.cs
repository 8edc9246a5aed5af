using NumaIo.Analysis;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Reports;

/// <summary>Made-up campaigns to report on.</summary>
internal static class SampleRecords
{
    public static Machine Machine { get; } = Synthetic.Machine();

    /// <summary>1, 2, 4 and 8 drives at 520K, 500K, 400K and 250K each, with repeats 1% apart.</summary>
    public static CampaignRecord Small(int repeats = 3) => Synthetic.Record(
        Machine,
        [
            .. from repeat in Enumerable.Range(1, repeats)
               from step in new (int Count, double Iops, int Kernel)[] { (1, 520e3, 45), (2, 500e3, 60), (4, 400e3, 84), (8, 250e3, 92) }
               let factor = 1 + (0.01 * (repeat - ((repeats + 1) / 2.0)))
               select Launched(Synthetic.Run(Machine, Synthetic.Point(Machine, step.Count), _ => step.Iops * factor, step.Kernel, repeat: repeat)),
        ]);

    /// <summary>24 drives, 384 CPUs and four profiles, with noise on every CPU: 72 runs for each queue depth.</summary>
    public static CampaignRecord Large(int depths)
    {
        (string Name, int Nodes)[] profiles = [("nps1", 2), ("nps2", 4), ("nps4", 8), ("ccx", 24)];
        int[] counts = [1, 2, 4, 8, 16, 24];
        var random = new Random(1);
        var boots = profiles.Select((profile, position) => new Boot
        {
            Number = position + 1,
            NumaProfile = profile.Name,
            Machine = Synthetic.Machine(cores: 384, nodes: profile.Nodes, drives: 24, coresPerL3: 16, packages: 2),
            Engine = new(EngineKind.Diskspd, "2.2.0"),
        }).ToList();
        var runs =
            from boot in boots
            from depth in Enumerable.Range(0, depths).Select(power => 4 << power)
            from repeat in Enumerable.Range(1, 3)
            from count in counts
            let point = Synthetic.Point(boot.Machine, count, Synthetic.RandomRead with { QueueDepth = depth }, boot.NumaProfile)
            let iops = 900e3 * depth / (depth + 8) / (1 + (count * count / (250.0 * boot.Number))) * (0.98 + (0.04 * random.NextDouble()))
            let run = Launched(Synthetic.Run(boot.Machine, point, _ => iops, kernel: 35 + (2 * count), repeat: repeat))
            select run with { Boot = boot.Number, Cpu = [.. run.Cpu!.Select(cpu => cpu with { Kernel = cpu.Kernel + (14 * random.NextDouble()) })] };
        return Synthetic.Record(Machine, [.. runs]) with { Boots = boots };
    }

    public static CampaignRecord FilesOnOneDevice() => Small(repeats: 1).WithTargets(
        target => new() { Kind = TargetKind.Scratch, Path = $"D:\\scratch\\{target.Serial}.dat", Device = "D:" });

    /// <summary>Two drives from four nodes: 500K from a drive's own node and 410K from the others.</summary>
    public static CampaignRecord EachNode() => Synthetic.Record(
        Machine,
        [
            .. from drive in Synthetic.Point(Machine, 2).Drives
               from node in Enumerable.Range(0, 4)
               let point = Synthetic.Point(Machine, 1) with
               {
                   Id = $"{drive.Target.Key}/{node}",
                   Kind = PointKind.EachNode,
                   Placement = Placement.EachNode,
                   FromNode = node,
                   Drives = [drive with { Cpus = [.. Machine.Cpus.Where(cpu => cpu.Node == node).Take(4).Select(cpu => cpu.Id)] }],
               }
               select Synthetic.Run(Machine, point, _ => node == drive.Target.Node ? 500e3 : 410e3),
        ]);

    public static RunStep Fail(RunStep run, string stderr = "Error opening file: #1 [5]") => run with
    {
        Failure = "DiskSpd wrote no report",
        Drives = [.. run.Drives.Select(drive => new DriveResult(drive.Key, null, "no report"))],
        Launches = [.. run.Launches.Select(launch => launch with { ExitCode = 1, Stderr = stderr })],
    };

    public static CampaignRecord WithRuns(this CampaignRecord record, Func<RunStep, RunStep> change) => record with { Steps = [.. record.Runs.Select(change)] };

    public static CampaignRecord WithTargets(this CampaignRecord record, Func<Target, Target> change) => record.WithRuns(run => run with
    {
        Point = run.Point with { Drives = [.. run.Point.Drives.Select(drive => drive with { Target = change(drive.Target) })] },
        Drives = [.. run.Drives.Zip(run.Point.Drives, (result, drive) => result with { Key = change(drive.Target).Key })],
    });

    /// <summary>The same text as the name of the campaign, host, profile, workload and drives, and as a run's error output.</summary>
    public static CampaignRecord NamedThroughout(string text)
    {
        var record = Small(repeats: 2)
            .WithTargets(target => target with { Serial = text + target.Serial, Model = text })
            .WithRuns(run => run with { Point = run.Point with { NumaProfile = text, Workload = run.Point.Workload with { Name = text } } })
            .WithRuns(run => run.Number == 1 ? Fail(run, text) with { Failure = text } : run);
        var machine = Machine with { Host = Machine.Host with { Name = text }, Unknowns = [new(text, text)] };
        return record with
        {
            Manifest = new() { Campaign = record.Campaign with { Name = text, Description = text } },
            Boots = [record.Boots[0] with { Machine = machine, Warnings = [text], MachineFile = text }],
        };
    }

    public static CampaignAnalysis Analysed(this CampaignRecord record) => CampaignAnalysis.Of(record);

    private static RunStep Launched(RunStep run) => run with
    {
        Launches = [.. run.Point.Drives.Select(drive => new Launch(
            ["diskspd.exe", "-b4K", "-r", "-Sh", "-t4", $"-ag{drive.Cpus[0].Group},{string.Join(',', drive.Cpus.Select(cpu => cpu.Index))}", "-Rxml", drive.Target.Path],
            0,
            ""))],
    };
}
