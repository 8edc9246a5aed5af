using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Engines.Locating;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Runner.Measuring;

namespace NumaIo.Tests.Engines;

public class FeatureTests
{
    private static readonly Load File = Loads.On(TargetKind.Scratch, @"D:\a.dat").Pinned((0, 0));

    [Theory]
    [InlineData("-g200i", "2.0.21", "2.1")]
    [InlineData("-rdpct90/10", "2.0.21", "2.1")]
    [InlineData("-f1T", "2.0.21", "2.1")]
    [InlineData("-bsn", "2.2.0", "2.3")]
    [InlineData("-aup", "2.2.0", "2.3")]
    public void An_extra_argument_needs_a_DiskSpd_that_has_it(string argument, string older, string since)
    {
        var load = File with { ExtraArguments = [argument, "-g200", "-ft"] };

        Assert.Contains($"'{argument}' needs DiskSpd {since} or newer", Assert.Single(DiskSpd(older).Problems(load)));
        Assert.Empty(DiskSpd(since + ".0").Problems(load));
    }

    [Fact]
    public void An_option_of_io_uring_needs_that_interface_and_a_fio_that_has_it()
    {
        var load = File with { ExtraArguments = ["--nonvectored=1"] };
        var fio = new FioEngine("fio") { Version = new(3, 18) };

        Assert.Empty(fio.Problems(load));
        Assert.Contains("needs fio 3.18", Assert.Single((fio with { Version = new(3, 16) }).Problems(load)));
        Assert.Contains("needs io_uring", Assert.Single((fio with { IoEngine = FioEngine.LibAio }).Problems(load)));
    }

    [Fact]
    public void A_run_is_refused_before_any_load_when_its_engine_is_too_old_for_it()
    {
        using var lab = new StandInLab();
        var (version, argument) = OperatingSystem.IsWindows() ? ("2.2.0", "-bsn") : ("3.16", "--nonvectored=1");
        lab.Environment["STANDIN_VERSION"] = version;

        var run = lab.Run(
                StandInLab.TwoFiles.Replace("\"warmup\"", $"\"extraArguments\": [\"{argument}\"], \"warmup\"")
            )
            .Expect(2);

        Assert.Contains($"and this is {version}", run.Stdout + run.Stderr);
        Assert.Empty(lab.Launches);
    }

    [Fact]
    public void IoRing_and_BypassIO_are_swept_and_off_is_the_workload_of_before()
    {
        var workloads = CampaignReader
            .Read(
                """{ "workloads": { "ioRing": [false, true], "bypassIo": ["off", "partial", "full"] } }"""u8.ToArray(),
                "c.json",
                []
            )
            .Workloads;
        var loads = workloads.Select(workload => File with { Workload = workload }).ToList();
        static string Id(Workload workload) =>
            new Point
            {
                Workload = workload,
                Placement = Placement.Local,
                Drives = [],
            }
                .WithId("")
                .Id.Split('/')[2];

        Assert.Equal(Synthetic.RandomRead, workloads[0]);
        Assert.Equal([1, 2, 2, 2, 2, 2], workloads.Select(workload => workload.LeastFormat()));
        Assert.Equal(
            ["random-4KiB-w0-t4-q32", "random-4KiB-w0-t4-q32-ioring-bypass-full"],
            [Id(workloads[0]), Id(workloads[5])]
        );
        Assert.Equal(
            ["", "-Sy", "-SY", "-u", "-u -Sy", "-u -SY"],
            loads.Select(load =>
                string.Join(' ', DiskSpd("2.3.0").Commands(load)[0].Where(word => word is "-u" or "-Sy" or "-SY"))
            )
        );
        Assert.All(loads, load => Assert.Empty(DiskSpd("2.3.0").Problems(load)));
        Assert.Equal(
            [0, 1, 1, 1, 2, 2],
            loads.Select(load =>
                DiskSpd("2.2.0").Problems(load).Count(problem => problem.Contains("needs DiskSpd 2.3"))
            )
        );
        Assert.Equal(
            [0, 1, 1, 1, 2, 2],
            loads.Select(load =>
                new FioEngine("fio").Problems(load).Count(problem => problem.Contains("fio does not have"))
            )
        );
    }

    [Fact]
    public void What_DiskSpd_cannot_combine_is_refused()
    {
        var load = Loads
            .On(TargetKind.Raw, "#1")
            .Doing(workload => workload with { IoRing = true, BypassIo = BypassIo.Full, WritePercent = 30 });

        Assert.Collection(
            DiskSpd("2.3.0").Problems(load with { ExtraArguments = ["-x", "-aup"] }),
            problem => Assert.Contains("only for reads", problem),
            problem => Assert.Contains("only for files", problem),
            problem => Assert.Contains("'-x'", problem),
            problem => Assert.Contains("'-aup'", problem)
        );
    }

    [Theory]
    [InlineData("2.1 or earlier", false)]
    [InlineData("2.2.0", false)]
    [InlineData("2.2 or later", null)]
    [InlineData("2.3.0", true)]
    public void Versions_are_told_apart_at_2_3(string version, bool? placement) =>
        Assert.Equal(placement, EngineVersions.HasNewPlacement(new(EngineKind.Diskspd, version)));

    [SkippableFact]
    public void The_x86_build_of_DiskSpd_is_told_from_the_amd64_one()
    {
        var amd64 = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD_EXE") ?? "";
        var x86 = amd64.Replace("amd64", "x86");
        Skip.If(x86 == amd64 || !Path.Exists(x86), "Needs NUMAIO_DISKSPD_EXE to lie in an unpacked release.");

        Assert.Equal([true, false], new[] { x86, amd64 }.Select(ProgramFile.Is32Bit));
        Assert.False(ProgramFile.Is32Bit(Repository.At("README.md")));
    }

    [Fact]
    public void Buffers_come_from_the_drives_node_unless_the_placement_keeps_away_from_it()
    {
        var machine = Synthetic.Machine();
        var local = Synthetic.Point(machine, 2).Drives[1];
        var remote = local with { Cpus = [new(0, 63)], Locality = Locality.OtherPackage };
        var unpinned = local with { Cpus = [], Locality = Locality.Unknown };
        var nodes = new MemoryNodes(machine, DiskSpd("2.2.0"));

        Assert.Equal([1, 3, null], nodes.Assign(File with { Drives = [local, remote, unpinned] }).MemoryNodes!);
        Assert.Equal([1], nodes.Assign(File with { Drives = [unpinned], Extents = [new(0, 4096)] }).MemoryNodes!);
    }

    [Fact]
    public void Each_fio_job_prefers_its_own_node_unless_the_campaign_sets_a_policy()
    {
        var load = Loads.On(TargetKind.Raw, "/dev/a", "/dev/b", "/dev/c") with { MemoryNodes = [2, null, 0] };
        static IEnumerable<string> Policies(Load load) =>
            new FioEngine("fio")
                .Commands(load)[0]
                .Where(word => word.Split('=')[0] is "--name" or "--numa_mem_policy")
                .Select(word => word.Split('=')[1]);

        Assert.Equal(["drive1", "prefer:2", "drive2", "drive3", "prefer:0"], Policies(load));
        Assert.Equal(
            ["local", "drive1", "drive2", "drive3"],
            Policies(load with { ExtraArguments = ["--numa_mem_policy=local"] })
        );
    }

    [SkippableTheory]
    [InlineData("true", 1)]
    [InlineData("false", null)]
    public void Only_a_fio_that_passes_a_trial_is_given_a_node(string standIn, int? node)
    {
        Skip.If(OperatingSystem.IsWindows(), "Uses true and false.");
        var machine = Synthetic.Machine();
        var load = File with { Drives = Synthetic.Point(machine, 2).Drives };

        Assert.Equal(node, new MemoryNodes(machine, new FioEngine(standIn)).Assign(load).MemoryNodes?[1]);
    }

    private static DiskSpdEngine DiskSpd(string version) => new("diskspd.exe") { Version = Version.Parse(version) };
}
