using NumaIo.Analysis.Doctor;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;
using NumaIo.Platform.Windows.Native;
using NumaIo.Runner.SelfTesting;
using NumaIo.Tests.Windows;

namespace NumaIo.Tests.SelfTesting;

/// <summary>A made-up server whose second sources all agree, until a test alters an answer.</summary>
public class WindowsSelfTestTests
{
    private const string Serial = "SYNTH0001";

    private static readonly ProbeResult Hung = ProbeResult.Failed(-1, "no answer within 10 s");
    private static readonly ProbeResult OtherTimes = Replay.Json(
        new DiskSpdTimes([new(0, 0, 10, 60)], [new(0, 0, 10, 5)])
    );

    private static readonly Dictionary<string, (string Check, string Key, ProbeResult Answer)> Faults = new()
    {
        ["pinned to CPU 1:3 ran on 0:3"] = (
            "pinning",
            "pinned threads",
            Replay.Json<PinnedThread[]>([new(new(1, 3), new(new(0, 3), 0))])
        ),
        ["ran on node 2"] = (
            "pinning",
            "pinned threads",
            Replay.Json<PinnedThread[]>([new(new(0, 0), new(new(0, 0), 2))])
        ),
        ["ran on CPUs 0:5"] = ("cpu-sets", "threads kept off", Replay.Json<CpuId[]>([new(0, 0), new(0, 5)])),
        ["DiskSpd 5% kernel"] = ("cpu-times", "diskspd times 1", OtherTimes),
        ["and CIM OTHER"] = (
            "serials",
            "cim serials",
            ProbeResult.Of("""{"number":1,"serial":"0025_3881_91B2_3C4D.","adapterSerial":"OTHER _0001"}""")
        ),
        ["CIM lists #9"] = ("serials", "cim serials", ProbeResult.Of("""{"number":9,"serial":"X"}""")),
        ["reads node 1, and CIM gives 2"] = ("nodes", "cim nodes", ProbeResult.Of("""{"number":1,"node":2}""")),
        ["reads 313 C, and the system 41 C"] = ("health", "health #2", Health(313)),
        ["record 12 "] = ("event-log", "events any", Replay.Json<long[]>([11, 10])),
        ["record 7 "] = ("event-log", "events faults", ProbeResult.Of("")),
        ["query is invalid"] = ("event-log", "events faults", ProbeResult.Failed(15001, "The query is invalid")),
        ["is damaged"] = ("event-log", "events faults", ProbeResult.Of("<Event")),
        ["has no file"] = ("task", "task made", Replay.Json(new Registration(HasFile: false))),
        ["task: ERROR: The task XML"] = (
            "task",
            "task made",
            Replay.Json(new Registration(false, "ERROR: The task XML is malformed."))
        ),
        ["hold 275 GB, and CIM gives 550 GB"] = ("node-memory", "cim memory", ProbeResult.Of($"{512L << 30}")),
        ["CIM offline and writable"] = (
            "disk-state",
            "cim states",
            ProbeResult.Of("""{"number":1,"offline":true,"readOnly":false}""")
        ),
        ["CIM online and read-only"] = (
            "disk-state",
            "cim states",
            ProbeResult.Of("""{"number":1,"offline":false,"readOnly":true}""")
        ),
        ["CIM lists Crypt,"] = (
            "disk-filters",
            "cim filters",
            ProbeResult.Of("""{"number":2,"filters":"partmgr|Crypt"}""")
        ),
        ["lists Acme Scan on C:"] = (
            "volume-filters",
            "fltmc C:",
            Fltmc("Acme Scan                328010.5   Acme 1                    0     0000000f")
        ),
        ["still there"] = ("task", "task left", Replay.Json(true)),
        ["without its line"] = ("chart", "chart", Replay.Json(new ChartSample(0, 50, true))),
        ["without its title"] = ("chart", "chart", Replay.Json(new ChartSample(50, 0, true))),
    };

    private readonly SyntheticServer _server = new();

    public WindowsSelfTestTests()
    {
        _server.Number($@"PCI\VMD|{DeviceProperty.NumaNode}", 0);
        var machine = _server.Discover();
        void Cim(string question, Func<Drive, CimDisk, CimDisk> fill) =>
            Set(
                $"cim {question}",
                ProbeResult.Of(
                    string.Join(
                        "\r\n",
                        machine.Drives.Select((drive, number) => JsonFormat.WriteLine(fill(drive, new(number))))
                    )
                )
            );

        Set("pinned threads", Replay.Json(machine.Cpus.Select(cpu => new PinnedThread(cpu.Id, new(cpu.Id, cpu.Node)))));
        Set("threads kept off", Replay.Json<CpuId[]>([new(0, 0)]));
        Set("diskspd times 1", Replay.Json(new DiskSpdTimes([new(0, 0, 10, 60)], [new(0, 0, 12, 55)])));
        Set("diskspd times 2", OtherTimes);
        Set("diskspd times 3", OtherTimes);
        Cim("serials", (drive, disk) => disk with { Serial = drive.Serial });
        Cim("nodes", (drive, disk) => disk with { Node = drive.Node });
        Cim("temperatures", (_, disk) => disk with { Celsius = 41 });
        machine.Drives.ToList().ForEach(drive => Set($"health {drive.Path}", Health(40)));
        Set("wevtutil any", Replay.Json<long[]>([12, 11]));
        Set("events any", Replay.Json<long[]>([13, 12, 11]));
        Set("wevtutil faults", Replay.Json<long[]>([7]));
        Set(
            "events faults",
            ProbeResult.Of(
                "<Event xmlns='http://schemas.microsoft.com/win/2004/08/events/event'><System><EventRecordID>7</EventRecordID></System></Event>"
            )
        );
        Cim("states", (_, disk) => disk with { Offline = false, ReadOnly = false });
        Cim("filters", (_, disk) => disk with { Filters = "PartMgr" });
        Set("cim memory", ProbeResult.Of($"{255L << 30}"));
        Set("fltmc C:", Fltmc(""));
        _server.Answers[$"{SyntheticServer.WindowsVolume}|minifilters"] = new([
            .. Compiled.Bytes("minifilter-wof").Concat(new byte[FilterCalls.RecordBytes]).Take(FilterCalls.RecordBytes),
        ]);
        _server.Answers["process|elevated"] = new([1]);
        Set("trace", Replay.Json(new TraceTrial(1000, 400, 0.001, 0.95, [])));
        Set("task made", Replay.Json(new Registration(HasFile: true)));
        Set("task left", Replay.Json(false));
        Set("chart", Replay.Json(new ChartSample(50, 50, true)));
    }

    public static TheoryData<string> Messages => new(Faults.Keys);

    [Fact]
    public void A_server_whose_sources_agree_passes_every_check_and_each_is_documented()
    {
        var page = File.ReadAllText(Repository.At("docs", "doctor.md"));

        var checks = Run();

        Assert.StartsWith(
            "pinning cpu-sets cpu-times trace serials nodes health event-log task chart node-memory disk-state disk-filters volume-filters",
            checks.Names(CheckStatus.Pass)
        );
        Assert.All(checks, check => Assert.Contains($"| `{check.Id}` |", page));
    }

    [Theory]
    [MemberData(nameof(Messages))]
    public void A_planted_fault_fails_its_own_check_alone(string message)
    {
        var (name, key, answer) = Faults[message];
        Set(key, answer);

        var failed = Assert.Single(Run(), check => check.Status == CheckStatus.Fail);

        Assert.Equal(Replay.Prefix + name, failed.Id);
        Assert.Contains(message, failed.Message);
        Assert.Contains("--self-test --bundle", failed.Remedy);
    }

    [Fact]
    public void Any_one_probe_that_hangs_leaves_its_check_unknown_with_the_reason()
    {
        var keys = _server
            .Answers.Keys.Where(key => key.StartsWith("self-test|", StringComparison.Ordinal))
            .Except(["self-test|diskspd times 2", "self-test|diskspd times 3", "self-test|health #0"])
            .ToList();

        Assert.NotEmpty(keys);
        Assert.All(keys, key =>
        {
            var answer = _server.Answers[key];
            _server.Answers[key] = Hung;
            var checks = Run();
            _server.Answers[key] = answer;

            Assert.Equal("", checks.Names(CheckStatus.Fail));
            Assert.Single(checks, check =>
                check.Status == CheckStatus.Unknown && check.Message.Contains(Hung.Error!, StringComparison.Ordinal)
            );
        });
    }

    [Theory]
    [InlineData(100, 40)]
    [InlineData(1000, 0)]
    public void A_trace_that_misses_the_busy_time_or_names_no_module_is_a_warning(long busy, long named)
    {
        Set("trace", Replay.Json(new TraceTrial(busy, named, 0.001, 0.95, [])));

        Assert.Equal("trace", Run().Names(CheckStatus.Warning));
    }

    [Fact]
    public void One_disturbed_trial_of_CPU_times_is_no_failure()
    {
        Set("diskspd times 3", _server.Answers["self-test|diskspd times 1"]);
        Set("diskspd times 1", OtherTimes);

        Assert.Contains("cpu-times", Run().Names(CheckStatus.Pass));
    }

    [Theory]
    [InlineData(" synth0001  ", null, CheckStatus.Pass)]
    [InlineData("SYNTH0001_00000001.", null, CheckStatus.Pass)]
    [InlineData("SYNT_H000_1.", null, CheckStatus.Pass)]
    [InlineData("5953544e30483030203120202020202020202020", null, CheckStatus.Pass)]
    [InlineData("0025_3881_91B2_3C4D.", "SYNTH0001           _0006", CheckStatus.Pass)]
    [InlineData("0025_3881_91B2_3C4D.", null, CheckStatus.Unknown)]
    [InlineData("0000_0000_0000_0001_00A0_7520_2B3C_4D5E.", " ", CheckStatus.Unknown)]
    [InlineData("eui.0025388191B23C4D", null, CheckStatus.Unknown)]
    [InlineData(null, null, CheckStatus.Unknown)]
    [InlineData("SYNTH00010", null, CheckStatus.Fail)]
    [InlineData("0025_3881_91B2_3C4D.", "SYNTH0002           _0006", CheckStatus.Fail)]
    public void Each_of_CIMs_spellings_of_a_serial_is_understood(
        string? serial,
        string? adapterSerial,
        CheckStatus status
    )
    {
        Assert.Equal(Serial, _server.Drive(1).Serial);

        Assert.Equal(status, WithCimDisk(new(1) { Serial = serial, AdapterSerial = adapterSerial }));
    }

    [Fact]
    public void The_serial_of_a_VMD_adapter_is_not_held_against_its_drive() =>
        Assert.Equal(CheckStatus.Unknown, WithCimDisk(new(4) { AdapterSerial = "VMD0" }));

    [Fact]
    public void A_task_is_removed_even_when_registering_it_failed()
    {
        Set("task made", ProbeResult.Failed(1, "Access is denied."));
        Assert.Contains("task", Run().Names(CheckStatus.Unknown));

        Set("task left", Replay.Json(true));
        Assert.Equal("task", Run().Names(CheckStatus.Fail));
    }

    [Fact]
    public void What_Windows_refuses_to_an_ordinary_user_is_unknown()
    {
        _server.Answers["process|elevated"] = new([0]);
        Set("task made", Replay.Json(new Registration(false, "FEHLER: Zugriff verweigert")));
        Set("fltmc C:", ProbeResult.Of("Fehler beim Auflisten der Instanzen: 0x80070005\r\nZugriff verweigert"));

        Assert.Equal("task volume-filters", Run().Names(CheckStatus.Unknown));
    }

    [Fact]
    public void Calls_of_our_own_that_failed_are_unknown_and_no_disagreement()
    {
        _server.Fail("counters|node-mebibytes 2", 1);
        _server.Fail($"{SyntheticServer.Disk(1)}|attributes", 1);
        _server.Fail($@"DISK\1|{DeviceProperty.Stack}", 1);
        _server.Fail($"{SyntheticServer.WindowsVolume}|minifilters", 5);

        Assert.Equal("node-memory disk-state disk-filters volume-filters", Run().Names(CheckStatus.Unknown));
    }

    private static ProbeResult Fltmc(string row) =>
        ProbeResult.Of(
            $"""
            Instances for C: volume:

            Filter                  Altitude        Instance Name       Frame   SprtFtrs  VlStatus
            --------------------  ------------  ----------------------  -----   --------  --------
            Wof                       40700     Wof Instance              0     0000000f
            {row}
            """.ReplaceLineEndings("\r\n")
        );

    private static ProbeResult Health(int celsius) =>
        Replay.Json(new HealthReading(new() { TemperatureCelsius = celsius }));

    private CheckStatus WithCimDisk(CimDisk disk)
    {
        var lines = _server.Answers["self-test|cim serials"].Text!.Split('\n');
        lines[disk.Number] = JsonFormat.WriteLine(disk);
        Set("cim serials", ProbeResult.Of(string.Join('\n', lines)));
        return Run().Single(check => check.Id == "self-test-serials").Status;
    }

    private void Set(string key, ProbeResult answer) => _server.Answers[$"self-test|{key}"] = answer;

    private IReadOnlyList<Check> Run() => Replay.Of(OsKind.Windows, new ReplayedProbes(_server.Answers));
}
