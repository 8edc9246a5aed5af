using System.Diagnostics;
using System.Security.Cryptography;
using System.Text.Json.Nodes;
using NumaIo.Engines;
using NumaIo.Engines.Fio;
using NumaIo.Engines.Locating;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Runner.Collectors;
using NumaIo.Runner.Measuring;
using NumaIo.Tests.Engines;

namespace NumaIo.Tests.Measuring;

/// <summary>Tests that change this process's environment run alone.</summary>
[CollectionDefinition(nameof(OwnEnvironment), DisableParallelization = true)]
public sealed class OwnEnvironment;

/// <summary>The stand-in acts as DiskSpd on Windows and as fio on Linux.</summary>
[Collection(nameof(OwnEnvironment))]
public sealed class LoadRunnerTests : IDisposable
{
    private static readonly IEngine StandIn = EngineLocator.Find(
        OperatingSystem.IsWindows() ? EngineKind.Diskspd : EngineKind.Fio,
        Programs.StandIn
    );

    private readonly TempFolder folder = new();
    private readonly SteadyHost host = new();
    private readonly List<string> variables = [];
    private readonly Load load;

    public LoadRunnerTests()
    {
        load = Loads.On(TargetKind.Scratch, folder.At("good.dat"), folder.At("bad.dat")) with
        {
            WarmupSeconds = 0,
            DurationSeconds = 1,
        };
        Set("FAST", "1");
        Set("LOG", folder.At("log"));
    }

    public void Dispose()
    {
        variables.ForEach(name => Environment.SetEnvironmentVariable(name, null));
        host.Dispose();
        folder.Dispose();
    }

    [Fact]
    public void A_run_is_guarded_then_launched_then_sampled_once_at_each_end()
    {
        var collectors = new CollectorList([new CpuCollector(host)], Assert.Fail);
        var outcome = collectors.Around(() =>
            new LoadRunner(host, StandIn, collectors: collectors).Run(load, () => host.Calls.Add("guard"), default)
        );
        Assert.Null(outcome.Failure);
        Assert.All(outcome.Drives, drive =>
            Assert.Equal([10_000, 10_000], drive.Measurement!.IopsSeries.Append(drive.Measurement.Iops))
        );
        Assert.Equal(new CpuUsage(0, 0, 10, 50, 20), outcome.Cpu!.Single());
        Assert.Equal(["guard", "keep off", "sample", "sample", "release"], host.Calls);
    }

    [Fact]
    public void Collectors_that_fail_give_warnings_and_unknowns_and_the_run_is_kept()
    {
        List<string> warnings = [];
        string[] phases = ["start", "open", "close", "finish", "release"];
        var failing = phases.Select(phase => new FailingCollector(phase)).ToList();
        var collectors = new CollectorList([.. failing, new CpuCollector(host)], warnings.Add);

        var outcome = collectors.Around(() =>
            new LoadRunner(host, StandIn, collectors: collectors).Run(load, () => { }, default)
        );

        Assert.Null(outcome.Failure);
        Assert.Equal([10_000, 10_000], outcome.Drives.Select(drive => drive.Measurement!.Iops));
        Assert.Single(outcome.Cpu!);
        Assert.Equal("no start;no open;no close;no finish;", outcome.SystemLog!.Unknown);
        Assert.Equal(phases.Select(phase => $"Collecting {phase} failed: no {phase}. The run is kept."), warnings);
        Assert.Equal(["start", "open", "release"], failing[1].Calls);
        Assert.All(failing, collector => Assert.Equal("release", collector.Calls[^1]));
    }

    [Fact]
    public void Collectors_are_released_when_a_run_is_cancelled()
    {
        var collector = new FailingCollector("never");
        var collectors = new CollectorList([collector], Assert.Fail);
        Assert.Throws<OperationCanceledException>(() =>
            collectors.Around(() =>
                new LoadRunner(host, StandIn, collectors: collectors).Run(load, () => { }, new(canceled: true))
            )
        );
        Assert.Equal(["start", "release"], collector.Calls);
    }

    [Fact]
    public void Nothing_starts_when_the_guard_or_the_allow_list_refuses()
    {
        var runner = new LoadRunner(host, StandIn);
        Assert.Throws<NumaIoException>(() =>
            runner.Run(load, () => throw new NumaIoException("refused", "No."), default)
        );
        Assert.Throws<NumaIoException>(() => runner.Run(load with { ExtraArguments = ["#0"] }, () => { }, default));
        Assert.False(File.Exists(folder.At("log")));
    }

    [Theory]
    [InlineData("fail")]
    [InlineData("fail-silently")]
    [InlineData("flood")]
    public void A_fault_on_one_drive_fails_the_run_and_counts_against_that_drive(string fault)
    {
        Set("FAULT", fault);
        Set("FAULT_TARGET", "bad.dat");
        var outcome = Run(StandIn);
        Assert.StartsWith(folder.At("bad.dat"), outcome.Failure);
        Assert.Equal([false, true], outcome.Drives.Select(drive => drive.Failure is not null));
        Assert.All(outcome.Outputs, output => Assert.InRange(output.Stderr.Length, 0, 64 << 10));
    }

    [Theory]
    [InlineData("refuse", "synthetic refusal")]
    [InlineData("stall", "not ready")]
    [InlineData("hang", "hung")]
    public void An_engine_that_never_reports_gives_a_failed_outcome(string fault, string reason)
    {
        Set("FAULT", fault);
        var runner = new LoadRunner(host, StandIn, new RacingClock())
        {
            Patience = TimeSpan.FromSeconds(fault == "stall" ? 0.1 : 60),
        };
        Assert.Contains(reason, runner.Run(load, () => { }, default).Failure);
    }

    [Fact]
    public void An_engine_that_has_gone_missing_gives_a_failed_outcome()
    {
        var engine = EngineLocator.Find(StandIn.Kind, folder.Write("engine.exe", ""));
        File.Delete(engine.Executable);
        Assert.Contains("Cannot start", Run(engine).Failure);
    }

    [Fact]
    public async Task Cancelling_kills_the_engines()
    {
        Set("FAULT", "hang");
        using var cancel = new CancellationTokenSource();
        var collectors = new CollectorList([new CpuCollector(host)], Assert.Fail);
        var runner = new LoadRunner(host, StandIn, collectors: collectors) { Patience = TimeSpan.FromHours(1) };
        var run = Task.Run(() => collectors.Around(() => runner.Run(load, () => { }, cancel.Token)));
        Programs.WaitUntil(() => host.Calls.Count > 1, "the window opens");
        await cancel.CancelAsync();
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => run.WaitAsync(TimeSpan.FromMinutes(2)));
        Assert.All(File.ReadAllLines(folder.At("log")), line =>
            Assert.Throws<ArgumentException>(() => Process.GetProcessById((int)JsonNode.Parse(line)!["pid"]!))
        );
    }

    [SkippableFact]
    public void A_DiskSpd_that_starts_late_fails_the_run()
    {
        Skip.IfNot(OperatingSystem.IsWindows(), "Named events need Windows.");
        Set("FAST", "0");
        Set("FAULT", "late");
        Set("FAULT_TARGET", "bad.dat");
        Assert.Contains("bad.dat", Run(StandIn).Failure);
    }

    [Theory]
    [InlineData("2.0.20a", false)]
    [InlineData("2.0.21a", true)]
    [InlineData("2.1.0-dev", true)]
    public void DiskSpd_must_be_2_0_21a_or_newer(string version, bool accepted)
    {
        Set("VERSION", version);
        var engine = EngineLocator.ForPlanning(EngineKind.Diskspd, Programs.StandIn);
        var error = Record.Exception(() => Assert.Equal(version, EngineCheck.Identify(engine).Identity.Version));
        Assert.Equal(
            accepted ? null : "engine-too-old",
            error is NumaIoException refusal ? refusal.Id : error?.Message
        );
    }

    [Fact]
    public void Fio_falls_back_to_libaio_and_its_identity_says_so()
    {
        Set("NO_IO_URING", "1");
        var (engine, identity) = EngineCheck.Identify(new FioEngine(Programs.StandIn));
        Assert.Contains("--ioengine=libaio", engine.Commands(load)[0]);
        Assert.Equal("3.33 (libaio)", identity.Version);
    }

    [SkippableFact]
    public void The_real_fio_holds_a_set_rate_and_leaves_its_files_as_they_were()
    {
        Skip.If(OperatingSystem.IsWindows() || Programs.Find("fio") is null, "Needs fio on Linux.");
        var data = RandomNumberGenerator.GetBytes(4 << 20);
        string[] paths = [folder.At("a:b $ncpus.dat"), folder.At("c.dat")];
        Array.ForEach(paths, path => File.WriteAllBytes(path, data));
        var limited = Loads
            .On(TargetKind.File, paths)
            .Doing(workload => workload with { Threads = 2, QueueDepth = 1 }) with
        {
            ExtraArguments = ["--rate_iops=100"],
        };

        var outcome = new LoadRunner(host, EngineCheck.Identify(new FioEngine("fio")).Engine).Run(
            limited,
            () => { },
            default
        );

        Assert.Null(outcome.Failure);
        Assert.All(outcome.Drives, drive => Assert.InRange(drive.Measurement!.Iops, 180, 220));
        Assert.All(outcome.Drives, drive => Assert.Equal(3, drive.Measurement!.IopsSeries.Count));
        Assert.InRange(outcome.Latency!.Counts.Sum(), 1080, 1320);
        Assert.Equal(paths, Directory.GetFiles(folder.Root).Order());
        Assert.Equal(data, File.ReadAllBytes(paths[0]));
    }

    [SkippableFact]
    public void The_real_fio_keeps_a_warm_up_that_is_longer_than_a_paced_run()
    {
        Skip.If(OperatingSystem.IsWindows() || Programs.Find("fio") is null, "Needs fio on Linux.");
        File.WriteAllBytes(folder.At("a.dat"), RandomNumberGenerator.GetBytes(1 << 20));
        var paced = Loads
            .On(TargetKind.File, folder.At("a.dat"))
            .Doing(workload => workload with { Threads = 1, QueueDepth = 1 }) with
        {
            WarmupSeconds = 3,
            DurationSeconds = 2,
            ExtraArguments = ["--rate_iops=100"],
        };

        var outcome = new LoadRunner(host, EngineCheck.Identify(new FioEngine("fio")).Engine).Run(
            paced,
            () => { },
            default
        );

        Assert.Null(outcome.Failure);
        Assert.InRange(outcome.Drives[0].Measurement!.Iops, 90, 110);
        Assert.Equal(2, outcome.Drives[0].Measurement!.IopsSeries.Count);
    }

    [SkippableFact]
    public void The_real_fio_never_creates_a_missing_target_and_only_that_drive_is_blamed()
    {
        Skip.If(OperatingSystem.IsWindows() || Programs.Find("fio") is null, "Needs fio on Linux.");
        File.WriteAllBytes(folder.At("good.dat"), new byte[1 << 20]);
        var engine = EngineCheck.Identify(new FioEngine("fio")).Engine;

        var outcome = new LoadRunner(host, engine).Run(
            load.Doing(workload => workload with { WritePercent = 100 }),
            () => { },
            default
        );

        Assert.Equal(
            $"{folder.At("bad.dat")}: fio failed with error 22: the target is missing or empty.",
            outcome.Failure
        );
        Assert.Equal([folder.At("good.dat")], Directory.GetFiles(folder.Root));
    }

    private LoadOutcome Run(IEngine engine) => new LoadRunner(host, engine).Run(load, () => { }, default);

    private void Set(string name, string value)
    {
        variables.Add("STANDIN_" + name);
        Environment.SetEnvironmentVariable(variables[^1], value);
    }
}
