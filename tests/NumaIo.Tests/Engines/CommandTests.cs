using System.Text;
using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Engines.Locating;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;

namespace NumaIo.Tests.Engines;

public class CommandTests
{
    private static readonly DiskSpdEngine DiskSpd = new("diskspd.exe");
    private static readonly FioEngine Fio = new("fio");
    private static readonly Load Disk = Loads.On(TargetKind.Raw, "#1");
    private static readonly Load Device = Loads.On(TargetKind.Raw, "/dev/nvme0n1");

    [Fact]
    public void The_Micron_command_comes_out_as_published_plus_xml_a_cooldown_and_a_seed()
    {
        var load = Disk.Pinned((0, 0), (0, 1), (0, 2), (0, 3)).Doing(workload => workload with { QueueDepth = 128 }) with { WarmupSeconds = 30, DurationSeconds = 240, Seed = 7 };
        Assert.Equal("diskspd.exe -ag0,0,1,2,3 -t4 -b4k -d240 -o128 -r4k -Rxml -Su -W30 -C2 -D -L -z7 #1", string.Join(' ', DiskSpd.Commands(load).Single()));
    }

    [Fact]
    public void A_drive_may_span_groups_or_be_unpinned()
    {
        Assert.Equal("-ag0,62,63,g1,0,1", DiskSpd.Commands(Disk.Pinned((0, 62), (0, 63), (1, 0), (1, 1)))[0][1]);
        Assert.Equal("-n", DiskSpd.Commands(Disk)[0][1]);
    }

    [Fact]
    public void No_two_DiskSpd_threads_share_a_seed() =>
        Assert.Equal(["-z0", "-z4", "-z8"], DiskSpd.Commands(Loads.On(TargetKind.Raw, "#1", "#2", "#3")).Select(command => command[^2]));

    [Fact]
    public void The_seed_follows_the_events_which_would_reset_it() => Assert.Equal(["-yrGo", "-z0", "#1"], DiskSpd.Command(Disk, 0, ["-yrGo"]).TakeLast(3));

    [Fact]
    public void Sequential_threads_do_not_overlap_and_written_data_is_random()
    {
        static Workload Writing(Workload workload) => workload with { Pattern = AccessPattern.Sequential, WritePercent = 100, BlockSize = 128 << 10 };
        Assert.Subset(DiskSpd.Commands(Disk.Doing(Writing))[0].ToHashSet(), new HashSet<string> { "-si128k", "-w100", "-Z16M" });
        Assert.Subset(Fio.Commands(Device.Doing(Writing))[0].ToHashSet(), new HashSet<string> { "--rw=write", "--refill_buffers", "--size=25%", "--offset_increment=25%" });
    }

    [Fact]
    public void Fio_reads_all_drives_in_one_read_only_process()
    {
        var command = string.Join(' ', Fio.Commands(Loads.On(TargetKind.File, "/a", "/b:c").Pinned((0, 70), (0, 71))).Single());
        Assert.StartsWith("fio --readonly ", command);
        Assert.EndsWith(@"--name=drive2 --new_group --filename=/b\:c --randseed=1 --cpus_allowed=70-71 --cpus_allowed_policy=split", command);
    }

    [Theory]
    [InlineData("-w100")]
    [InlineData("/w100")]
    [InlineData("-c1G")]
    [InlineData("#0")]
    [InlineData("-Xprofile.xml")]
    [InlineData("-Sb")]
    [InlineData("-d1")]
    [InlineData("-F4")]
    [InlineData("-l -w100")]
    [InlineData("-l\n")]
    [InlineData("")]
    [InlineData("--rw=write")]
    [InlineData("--filename=/dev/sda")]
    [InlineData("--exec_postrun=true")]
    [InlineData("--output=x")]
    [InlineData("--size=1T")]
    [InlineData("--rate")]
    [InlineData("job.fio")]
    public void An_extra_argument_that_is_not_known_to_be_harmless_is_refused(string argument)
    {
        Assert.Contains($"'{argument}'", Assert.Single(DiskSpd.Problems(Disk with { ExtraArguments = [argument] })));
        Assert.Contains($"'{argument}'", Assert.Single(Fio.Problems(Device with { ExtraArguments = [argument] })));
    }

    [Fact]
    public void Harmless_extra_arguments_go_before_the_target()
    {
        var load = Disk with { ExtraArguments = ["-Sw", "-g100i"] };
        Assert.Empty(DiskSpd.Problems(load));
        Assert.Equal(["-Sw", "-g100i", "#1"], DiskSpd.Commands(load)[0].TakeLast(3));
        Assert.Empty(Fio.Problems(Device with { ExtraArguments = ["--rate_iops=100", "--hipri"] }));
    }

    [Fact]
    public void All_problems_are_listed_at_once()
    {
        var load = Loads.On(TargetKind.File, @"D:\mine.dat").Pinned((0, 64)).Doing(workload => workload with { WritePercent = 1 }) with { ExtraArguments = ["\u2013Sw"] };
        Assert.Collection(
            DiskSpd.Problems(load),
            problem => Assert.Contains("plain hyphen", problem),
            problem => Assert.Contains("only reads", problem),
            problem => Assert.Contains("CPU 0:64", problem));
    }

    [Theory]
    [InlineData(TargetKind.Raw, "#12", true)]
    [InlineData(TargetKind.Raw, "#abc", false)]
    [InlineData(TargetKind.Raw, "#4294967296", false)]
    [InlineData(TargetKind.Raw, @"\\.\PhysicalDrive1", false)]
    [InlineData(TargetKind.File, @"#1\testfile.dat", false)]
    [InlineData(TargetKind.File, "D:", false)]
    [InlineData(TargetKind.File, "-w100", false)]
    [InlineData(TargetKind.File, "/data/a", false)]
    [InlineData(TargetKind.File, @"\\.\PhysicalDrive1", false)]
    [InlineData(TargetKind.File, @"\\?\D:", false)]
    [InlineData(TargetKind.File, @"\\?\D:\a.dat", true)]
    [InlineData(TargetKind.File, @"\\server\share\a.dat", true)]
    [InlineData(TargetKind.File, "D:\\R&D caf\u00e9.dat", true)]
    [InlineData(TargetKind.File, "D:\\\u6570\u636e.dat", false)]
    [InlineData(TargetKind.File, "D:\\\u0101.dat", false)]
    public void DiskSpd_is_only_given_a_path_that_it_will_read_as_meant(TargetKind kind, string path, bool accepted) =>
        Assert.Equal(accepted, (DiskSpd with { CodePage = CodePagesEncodingProvider.Instance.GetEncoding(1252) }).Problems(Loads.On(kind, path)).Count == 0);

    [Fact]
    public void A_missing_engine_says_how_to_install_it_and_a_foreign_one_can_only_be_planned_for()
    {
        var (native, foreign) = OperatingSystem.IsWindows() ? (EngineKind.Diskspd, EngineKind.Fio) : (EngineKind.Fio, EngineKind.Diskspd);
        var missing = Assert.Throws<NumaIoException>(() => EngineLocator.Find(native, "no/such/engine"));
        Assert.Matches("'no/such/engine'.*(winget|apt-get) install", missing.Message);
        Assert.Equal(Programs.StandIn, EngineLocator.Find(native, Programs.StandIn).Executable);
        Assert.Equal("engine-unsupported", Assert.Throws<NumaIoException>(() => EngineLocator.Find(foreign, Programs.StandIn)).Id);
        Assert.Equal("diskspd.exe", EngineLocator.ForPlanning(EngineKind.Diskspd, "no/such/engine").Executable);
    }
}
