using System.Text.Json.Nodes;
using NumaIo.Tests.Tails;

namespace NumaIo.Tests.Rigs;

/// <summary>The win-x64 build, from the command line to the report.</summary>
[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public sealed class WineTests(Wine wine) : IDisposable
{
    // A run on one file, then a run on two.
    private const string TwoRuns = """
        { "targets": { "scratchFiles": 2, "size": "4MiB" }, "driveCounts": [1, 2], "oversubscribe": true,
          "workloads": [ { "name": "randread-4k", "threads": 1, "queueDepth": 8 } ], "warmup": 0, "duration": "1s", "repeats": 1 }
        """;

    // A space in the path, as in most folders on Windows.
    private const string Out = "my results";

    private readonly TempFolder _folder = new();

    private string Report => File.ReadAllText(_folder.At(Out, "report.html"));

    private int LoadsStarted =>
        File.Exists(_folder.At("loads.log")) ? ReadShared(_folder.At("loads.log")).Count(letter => letter == '\n') : 0;

    [SkippableFact]
    public void The_topology_is_read_through_the_Windows_API()
    {
        var machine = wine.Cli(_folder, ["topology", "--json"]).Expect(0).Json;

        Assert.Equal("windows", (string?)machine["host"]!["os"]);
        Assert.InRange((int)machine["host"]!["osBuild"]!, 17763, int.MaxValue);
        var cpus = machine["cpus"]!.AsArray().Select(cpu => ((int)cpu!["group"]!, (int)cpu["index"]!)).ToList();
        Assert.Distinct(cpus);
        Assert.Contains((0, 0), cpus);

        // A container may be allowed fewer CPUs than the machine has, and Wine shows one group at most.
        Assert.InRange(cpus.Count, Math.Min(64, Environment.ProcessorCount), int.MaxValue);
    }

    [SkippableFact]
    public void Quick_runs_to_a_report_with_the_real_DiskSpd()
    {
        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(
            string.IsNullOrEmpty(diskSpd),
            "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe, which NumaIo does not redistribute."
        );

        var results = wine.Cli(
                _folder,
                [.. Run("quick"), "--repeats", "1"],
                new() { ["NUMAIO_DISKSPD"] = Wine.WindowsPath(diskSpd) }
            )
            .Expect(0)
            .Json;

        Assert.Equal("complete", (string?)results["state"]);
        Assert.Equal([(1, 1), (2, 1)], RunsByDriveCount(results));
        Assert.All(Points(results), point =>
        {
            Assert.True((double)point["iops"]! > 0);
            Assert.Equal((double)point["iops"]! * 4096 / (1 << 20), (double)point["mibPerSecond"]!, tolerance: 0.1);
            Assert.True((double)point["meanLatencyMs"]! > 0);
            Assert.InRange((double)point["pinnedKernelPercent"]!, 0, 100);
        });
        var alone = Directory
            .GetDirectories(_folder.At(Out, "steps"), "*-run")
            .Single(step => !File.Exists(Path.Combine(step, "2.stdout")));
        Printed.AssertDiskSpd(File.ReadAllText(Path.Combine(alone, "1.stdout")), results["points"]![0]!["latencyMs"]);
        Assert.Contains("-ag0,", Report, StringComparison.Ordinal);
        Assert.Equal(0, Wine.Count(diskSpd));
    }

    [SkippableFact]
    public void Quick_runs_to_a_report_with_the_stand_in_and_removes_its_scratch_files()
    {
        // As on Server Core, which has no Direct3D.
        var environment = StandIn(("IOPS", "12345"));
        environment["WINEDLLOVERRIDES"] = "d3d12=d;d3dcompiler_47=d";

        var results = wine.Cli(_folder, [.. Run("quick"), "--repeats", "1"], environment).Expect(0).Json;

        Assert.Equal("complete", (string?)results["state"]);
        Assert.Equal([(1, 1), (2, 1)], RunsByDriveCount(results));
        Assert.Equal([12345, 24690], Points(results).Select(point => (double)point["iops"]!));
        Assert.Contains("24,690", Report, StringComparison.Ordinal);
        Assert.Contains("<svg", Report, StringComparison.Ordinal);
        Assert.DoesNotContain("Charts cannot be drawn", Report, StringComparison.Ordinal);
        var targets = File.ReadLines(_folder.At("loads.log"))
            .Select(line => (string)JsonNode.Parse(line)!["arguments"]!.AsArray()[^1]!)
            .Distinct()
            .ToList();
        Assert.Equal(2, targets.Count);
        Assert.All(targets, target =>
            Assert.Empty(Directory.GetFiles(_folder.Root, target.Split('\\')[^1], SearchOption.AllDirectories))
        );
    }

    [SkippableFact]
    public void A_dry_run_passes_its_checks_and_makes_no_folder()
    {
        var dry = wine.Cli(_folder, [.. Run("quick"), "--repeats", "1", "--dry-run"], StandIn()).Expect(0).Json;

        Assert.Equal(["scratch", "scratch"], dry["writes"].Each<string>("kind"));
        Assert.False(Path.Exists(_folder.At(Out)));
    }

    [SkippableTheory]
    [InlineData("fail", "Error opening file")]
    [InlineData("hang", "hung")]
    [InlineData("flood", "transferred 0 bytes")]
    public void A_run_whose_engine_misbehaves_is_shown_but_not_counted(string fault, string evidence)
    {
        var environment = StandIn(("FAST", "1"), ("FAULT", fault), ("FAULT_AFTER", "1"));
        environment["NUMAIO_ENGINE_TIMEOUT"] = fault == "hang" ? "15" : null;

        var finished = wine.Cli(_folder, Run(_folder.Write("campaign.json", TwoRuns)), environment).Expect(1);

        Assert.Equal([(1, 1)], RunsByDriveCount(finished.Json).Where(point => point.Runs > 0));
        Assert.Contains(finished.Json["findings"]!.AsArray(), finding => (string?)finding!["id"] == "run-failed");
        Assert.Contains(evidence, finished.Stderr, StringComparison.Ordinal);
        Assert.Contains(evidence, Report, StringComparison.Ordinal);
        Assert.InRange(finished.Stderr.Length, 0, 20_000);
        Assert.Equal(0, Wine.Count(Published.WindowsStandIn));
    }

    [SkippableFact]
    public void After_a_hard_kill_no_engine_is_left_and_the_same_command_resumes()
    {
        var command = Run(_folder.Write("campaign.json", TwoRuns));

        // The second run's engines would never end by themselves.
        using (
            var numaio = wine.StartCli(
                _folder,
                command,
                StandIn(("FAST", "1"), ("FAULT", "hang"), ("FAULT_AFTER", "1"))
            )
        )
        {
            try
            {
                Programs.WaitUntil(() => LoadsStarted == 3, "the second run had started");
                Assert.Equal(2, Wine.Count(Published.WindowsStandIn));
            }
            finally
            {
                numaio.Kill();
            }

            Programs.WaitUntil(
                () => Wine.Count(Published.WindowsStandIn) == 0,
                "the engines had ended",
                timeoutSeconds: 20
            );
        }

        Assert.Equal("interrupted", (string?)wine.Cli(_folder, ["results", Out, "--json"]).Json["state"]);

        var results = wine.Cli(_folder, command, StandIn(("FAST", "1"))).Expect(0).Json;

        Assert.Equal("complete", (string?)results["state"]);
        Assert.Equal([(1, 1), (2, 1)], RunsByDriveCount(results));
        Assert.Equal(3 + 2, LoadsStarted);
    }

    public void Dispose() => _folder.Dispose();

    private static string[] Run(string campaign) => ["run", Path.GetFileName(campaign), "--out", Out, "--json"];

    private static IEnumerable<JsonNode> Points(JsonNode results) =>
        results["points"]!.AsArray().Select(point => point!).OrderBy(point => (int)point["driveCount"]!);

    private static IEnumerable<(int Drives, int Runs)> RunsByDriveCount(JsonNode results) =>
        Points(results).Select(point => ((int)point["driveCount"]!, (int)point["runs"]!));

    // Windows would otherwise refuse either this read or the stand-in's write.
    private static string ReadShared(string path)
    {
        using var reader = new StreamReader(new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite));
        return reader.ReadToEnd();
    }

    private Dictionary<string, string?> StandIn(params (string Name, string Value)[] settings) =>
        new(settings.Select(setting => KeyValuePair.Create("STANDIN_" + setting.Name, (string?)setting.Value)))
        {
            ["NUMAIO_DISKSPD"] = Wine.WindowsPath(Published.WindowsStandIn),
            ["STANDIN_LOG"] = Wine.WindowsPath(_folder.At("loads.log")),
        };
}
