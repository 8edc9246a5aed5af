using System.Text;
using NumaIo.Engines.Fio;
using NumaIo.Import.Readers;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Text;
using NumaIo.Planning.Points;
using NumaIo.Platform.Health;
using NumaIo.Platform.Hwloc;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Tests.Health;
using NumaIo.Tests.Windows;

namespace NumaIo.Tests.Fuzzing;

/// <summary>Every damaged input gives a result that can be used and written as JSON, or an error for the user. scripts/soak.sh runs this at length.</summary>
public class ParserFuzzTests
{
    private static readonly TimeSpan Hang = TimeSpan.FromSeconds(60);
    private static readonly Machine Server = Synthetic.Machine(cores: 16, nodes: 2, drives: 8);
    private static readonly ILookup<string, string> LogNames = new[] { "nvme3", @"\Device\RaidPort1" }.ToLookup(
        name => name,
        _ => "S1"
    );
    private static readonly Campaign AnyDrives = new()
    {
        Name = "fuzz",
        Workloads = [Synthetic.RandomRead],
        Oversubscribe = true,
        Placements = [Placement.Local, Placement.Remote],
    };

    [Fact]
    public void Campaigns() =>
        FuzzText(
            [.. BuiltIn(BuiltInProfiles.Campaigns), .. Files(Repository.At("profiles", "examples"), "*.json")],
            bytes =>
            {
                var campaign = CampaignReader.Read(bytes, "fuzz.json", []);
                return (JsonFormat.Write(campaign), Planner.Create(campaign, Server, new()));
            }
        );

    [Fact]
    public void Machine_files() =>
        FuzzText([Encoding.UTF8.GetBytes(JsonFormat.Write(Synthetic.Machine(cores: 8, nodes: 2, drives: 2)))], bytes =>
            Use(MachineReader.Read(bytes, "fuzz.json"))
        );

    [Fact]
    public void Numa_profiles() =>
        FuzzText(BuiltIn(BuiltInProfiles.Numa), bytes =>
            NumaDetector.Detect(Server, [NumaProfileReader.Read(bytes, "fuzz.json")])
        );

    [Fact]
    public void Drive_specs() =>
        FuzzText(BuiltIn(BuiltInProfiles.Drives), bytes =>
            JsonFormat.Write(DriveSpecReader.Read(bytes, "fuzz.json", []))
        );

    [Fact]
    public void Hwloc_exports() =>
        FuzzText(Files(Repository.Fixture("hwloc"), "*.xml"), bytes =>
            Use(HwlocReader.Read(Charset.Decode(bytes), "fuzz.xml"))
        );

    [Fact]
    public void DiskSpd_xml() => FuzzText(Files(Repository.Fixture("diskspd"), "*xml.stdout"), Import);

    [Fact]
    public void DiskSpd_text() => FuzzText(Files(Repository.Fixture("diskspd"), "*text.stdout"), Import);

    [SkippableFact]
    public void DiskSpd_text_from_servers() => FuzzText(Files(Repository.Sample("diskspd"), "*2.2*.txt"), Import);

    [Fact]
    public void Fio_json() => FuzzText(Files(Repository.Fixture("fio"), "*.json"), Import);

    [Fact]
    public void Fio_text() =>
        FuzzText(
            [
                .. Files(Repository.Fixture("fio"), "status-*.txt"),
                .. Files(Repository.Fixture("failing", "fio-normal-output"), "*.txt"),
            ],
            Import
        );

    [Fact]
    public void Fio_terse() => FuzzText(Files(Repository.Fixture("failing", "fio-terse-output"), "*.txt"), Import);

    [Fact]
    public void Fio_in_three_formats() => FuzzText(Files(Repository.Fixture("fio", "formats"), "*group.txt"), Import);

    [Fact]
    public void Fio_json_of_several_jobs() =>
        FuzzText(
            [
                .. Directory
                    .GetDirectories(Repository.Fixture("failing"), "fio-*")
                    .Order(StringComparer.Ordinal)
                    .SelectMany(folder => Files(folder, "*.json")),
            ],
            Import
        );

    [SkippableFact]
    public void Fio_json_from_servers() => FuzzText(Files(Repository.Sample("fio"), "fio-*"), Import);

    [Fact]
    public void Fio_iops_logs() =>
        FuzzText(Files(Repository.Fixture("fio"), "*.log"), bytes =>
            JsonFormat.Write(new FioIopsLog([Charset.Decode(bytes)]).Series(seconds: 3))
        );

    [Fact]
    public void Health_logs() =>
        Fuzz(
            mutator => mutator.Binary(Compiled.Bytes("health")),
            bytes => Watched(() => StorageDecoder.Health(new(bytes)))
        );

    [Fact]
    public void Windows_events() =>
        FuzzText([Encoding.UTF8.GetBytes(WindowsSystemLogTests.Reset(1, 1))], bytes =>
            Watched(() => EventLogDecoder.Decode(Charset.Decode(bytes), LogNames))
        );

    [Fact]
    public void Kernel_records() =>
        FuzzText(["3,1,2,-;I/O error, dev nvme7c3n1, sector 0 op 0x1:(WRITE)\n SUBSYSTEM=block\n"u8.ToArray()], bytes =>
            JsonFormat.Write(KernelLogDecoder.Decode(Charset.Decode(bytes), LogNames))
        );

    [Fact]
    public void Bundles()
    {
        var good = File.ReadAllBytes(Repository.Fixture("windows", "wine-8.zip"));
        Fuzz(
            mutator => mutator.Binary(good),
            bytes => Use(WindowsDiscovery.Discover(Bundle.Read(new MemoryStream(bytes), "fuzz.zip").Probes))
        );
    }

    [Fact]
    public void Windows_buffers()
    {
        var server = new SyntheticServer();
        var buffers = server
            .Answers.Where(answer => answer.Value.Data is { Length: > 8 })
            .Select(answer => answer.Key)
            .ToList();
        var key = "";
        Fuzz(
            mutator =>
                mutator.Binary(
                    server
                        .Answers[key = mutator.Pick([mutator.Pick(buffers), mutator.Pick(buffers), "processors|all"])]
                        .Data!
                ),
            bytes =>
                Use(
                    WindowsDiscovery.Discover(
                        new ReplayedProbes(new Dictionary<string, ProbeResult>(server.Answers) { [key] = new(bytes) })
                    )
                )
        );
    }

    [Theory]
    [InlineData("<Results><System><ComputerName>&x;</ComputerName></System></Results>")]
    [InlineData(
        "<topology version=\"2.0\"><object type=\"Machine\"><info name=\"HostName\" value=\"&x;\"/>&x;</object></topology>"
    )]
    public void Xml_resolves_no_entity_and_reads_no_other_file(string body)
    {
        using var folder = new TempFolder();
        var xml =
            $"<?xml version=\"1.0\"?><!DOCTYPE a [<!ENTITY x SYSTEM \"{new Uri(folder.Write("other.txt", "OUTSIDE"))}\">]>{body}";

        Assert.DoesNotContain(
            "OUTSIDE",
            Outcome(() => Import(Encoding.UTF8.GetBytes(xml)))
                + Outcome(() => JsonFormat.Write(HwlocReader.Read(xml, "a.xml")))
        );
    }

    [Theory]
    [InlineData("", "[")]
    [InlineData("{\"fio version\":\"fio-3.33\",\"jobs\":", "[")]
    [InlineData("<Results>", "<a>")]
    [InlineData("<topology version=\"2.0\">", "<object type=\"Group\">")]
    public void Endless_nesting_is_refused(string start, string opening)
    {
        var text = start + string.Concat(Enumerable.Repeat(opening, 30_000)) + "</Results>";
        var bytes = Encoding.UTF8.GetBytes(text);

        Assert.Throws<NumaIoException>(() => CampaignReader.Read(bytes, "a.json", []));
        Assert.Throws<NumaIoException>(() => MachineReader.Read(bytes, "a.json"));
        Assert.Throws<NumaIoException>(() => HwlocReader.Read(text, "a.xml"));
        Assert.DoesNotContain("\"iops\"", Outcome(() => Import(bytes)));
    }

    // The import command puts the file's name before such a message.
    private static string Import(byte[] bytes)
    {
        try
        {
            return JsonFormat.Write(ReportFile.Read("fuzz", bytes));
        }
        catch (FormatException unreadable)
        {
            throw new NumaIoException("unreadable", unreadable.Message);
        }
    }

    // The health watch gives such a message as the reason why something is unknown.
    private static string Watched(Func<object?> decode)
    {
        try
        {
            return JsonFormat.Write(decode());
        }
        catch (InvalidDataException damage)
        {
            throw new NumaIoException("unknown", damage.Message);
        }
    }

    private static object Use(Machine machine) =>
        (
            JsonFormat.Write(machine),
            NumaDetector.Detect(machine, NumaProfiles.BuiltIn),
            Planner.Create(AnyDrives, machine, new())
        );

    private static string Outcome(Func<string> read)
    {
        try
        {
            return read();
        }
        catch (NumaIoException refusal)
        {
            return refusal.Message;
        }
    }

    private static List<byte[]> BuiltIn(string folder) =>
        [.. BuiltInProfiles.Names(folder).Select(name => BuiltInProfiles.Find(folder, name)!)];

    private static List<byte[]> Files(string folder, string pattern) =>
        [
            .. Directory
                .GetFiles(folder, pattern, SearchOption.AllDirectories)
                .Order(StringComparer.Ordinal)
                .Select(File.ReadAllBytes),
        ];

    private static void FuzzText(List<byte[]> good, Func<byte[], object> parse) =>
        Fuzz(mutator => mutator.Text(mutator.Pick(good)), parse);

    private static void Fuzz(Func<Mutator, byte[]> damage, Func<byte[], object> parse)
    {
        var (mutator, accepted) = (new Mutator(Effort.Seed), 0);
        for (var round = 0; round < Effort.FuzzRounds; round++)
        {
            var input = damage(mutator);
            var parsing = Task.Factory.StartNew(
                () => Record.Exception(() => parse(input)),
                CancellationToken.None,
                TaskCreationOptions.LongRunning,
                TaskScheduler.Default
            );
            var failure = parsing.Wait(Hang) ? parsing.Result : new TimeoutException("It hung.");
            if (failure is not (null or NumaIoException { Message.Length: > 0 }))
            {
                var kept = Path.Combine(
                    Directory.CreateDirectory(Repository.At("artifacts", "fuzz")).FullName,
                    $"{Guid.NewGuid():N}.bin"
                );
                File.WriteAllBytes(kept, input);
                Assert.Fail($"Seed {Effort.Seed}, round {round}, input kept as {kept}:\n{failure}");
            }

            accepted += failure is null ? 1 : 0;
        }

        Assert.True(accepted > 0, "Every input was refused, so the damage is too coarse to test anything.");
    }
}
