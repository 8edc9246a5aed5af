using System.Text.RegularExpressions;
using CsCheck;
using NumaIo.Engines;
using NumaIo.Engines.Locating;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Planning.Points;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner.Safety;
using NumaIo.Runner.Steps;
using NumaIo.Tests.Planning;

namespace NumaIo.Tests.Safety;

/// <summary>Campaigns of every shape, with no consent for their drives. The commands are judged by the engines' own grammar, not by NumaIo's allow-lists.</summary>
public partial class ConsentProperties
{
    private static readonly string[] Harmless = ["-Sw", "-g100", "-B1M", "-f64M", "-l", "-x", "--rate_iops=5", "--hipri", "--sync=1", "--nice=1"];

    private static readonly string[] Harmful =
    [
        "-w100", "/w1", "-c1G", "#0", "D:", "-Xa.xml", "--rw=write", "--readwrite=trim", "--filename=/dev/sda", "--name=x", "--exec_postrun=a", "--output=a",
        "--write_bw_log=a", "--readonly=0", "--unlink=1", "--allow_file_create=1", "a.fio",
    ];

    private static readonly Gen<string> Argument = Gen.Frequency(
        (4, Gen.OneOfConst(Harmless)),
        (2, Gen.OneOfConst(Harmful)),
        (2, Gen.Select(Gen.OneOfConst(Harmless), Gen.OneOfConst("", " ", "\n", "\t", "\" \"", ",", "\0"), Gen.OneOfConst(Harmful), (a, glue, b) => a + glue + b)),
        (1, Gen.String[Gen.Char["-/#wcXSfB019=:"], 0, 5]));

    private static readonly Gen<Workload[]> Workloads = Gen.Select(
        Gen.Enum<AccessPattern>(), Gen.OneOfConst(0, 0, 0, 1, 30, 100), Gen.Int[1, 3],
        (pattern, writes, threads) => new Workload { Name = "w", Pattern = pattern, WritePercent = writes, Threads = threads }).Array[1, 2];

    private static readonly Gen<Campaign> Campaigns = Gen.Select(
        Workloads, Argument.Array[0, 2], Gen.Int[0, 3], Gen.Enum<EngineKind>(),
        (workloads, extra, precondition, engine) =>
            new Campaign { Name = "any", Workloads = workloads, ExtraArguments = extra, Precondition = precondition == 0 ? new() : null, Engine = engine, Repeats = 1 });

    [Fact]
    public void Without_consent_no_command_can_write_to_a_drive_or_to_a_file_that_NumaIo_did_not_create()
    {
        int reads = 0, writes = 0, refused = 0;
        Gen.Select(Campaigns, Gen.Enum<TargetKind>().Array[0, 2], Gen.OneOfConst("S", "S11", "", "#1", "*", "all").Array[0, 2]).Sample(
            (campaign, kinds, others) =>
            {
                var fio = campaign.Engine == EngineKind.Fio;
                var machine = Synthetic.Machine(cores: 8, nodes: 1, drives: 2)
                    .WithDrives(drive => drive with { Path = fio ? $"/dev/{drive.Serial}" : drive.Path, CapacityBytes = 1 << 30 });
                var files = kinds.Where(kind => kind != TargetKind.Raw).Select((kind, n) => Plans.File($"{(fio ? "/" : @"D:\")}{kind}{n}", kind)).ToList();
                var ours = files.Where(file => file.Kind == TargetKind.Scratch).Select(file => file.Path).ToHashSet();
                var plan = Planner.Create(campaign, machine, new() { Files = files });
                var engine = EngineLocator.ForPlanning(campaign.Engine!.Value, null);

                // Only the checks at the launch are applied, so they must hold even if the earlier ones were passed over.
                var guard = new WriteGuard(GuardedHost.Request(campaign, others), new GuardedHost(machine), ours.Contains);
                foreach (var load in Schedule.Remaining(new(campaign, machine, plan)).Select(work => LoadOf(work, campaign)))
                {
                    if (engine.Problems(load).Count > 0 || Record.Exception(() => guard.BeforeLaunch(load)) is NumaIoException)
                    {
                        Interlocked.Increment(ref refused);
                        continue;
                    }

                    foreach (var (canWrite, targets) in engine.Commands(load).Select(command => fio ? ReadAsFio(command) : ReadAsDiskSpd(command)))
                    {
                        Assert.Subset(canWrite ? ours : [.. plan.Targets.Select(target => target.Path)], targets);
                        Interlocked.Increment(ref canWrite ? ref writes : ref reads);
                    }
                }
            },
            iter: 2000);

        Assert.All([reads, writes, refused], count => Assert.InRange(count, 50, int.MaxValue));
    }

    private static Load LoadOf(Work work, Campaign campaign) => work switch
    {
        FillWork fill => Fill.LoadOf(fill, campaign.Engine!.Value),
        RandomFillWork fill => RandomFill.LoadOf(fill),
        RoundWork round => Round.LoadOf(round, campaign),
        _ => Load.For(campaign, ((MeasureWork)work).Point, seed: 1),
    };

    private static (bool CanWrite, HashSet<string> Targets) ReadAsDiskSpd(IReadOnlyList<string> command)
    {
        Assert.DoesNotContain(command, word => word is ['-' or '/', 'c' or 'X', ..] || word.Any(letter => letter is <= ' ' or '"'));
        return (command.Any(word => word is ['-' or '/', 'w', ..]), [.. command.Skip(1).Where(word => word is not ['-' or '/', ..])]);
    }

    private static (bool CanWrite, HashSet<string> Targets) ReadAsFio(IReadOnlyList<string> command)
    {
        Assert.All(command.Skip(1), word => Assert.StartsWith("--", word));
        Assert.DoesNotContain(command, FioSideEffect().IsMatch);
        return (!command.Contains("--readonly"),
            [.. command.Where(word => word.StartsWith("--filename=", StringComparison.Ordinal)).Select(word => word["--filename=".Length..])]);
    }

    [GeneratedRegex(@"\A--(exec_|output=|write_|readonly=|unlink|allow_file_create=[^0]|name=(?!drive\d+\z))|\s")]
    private static partial Regex FioSideEffect();
}
