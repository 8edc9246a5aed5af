using System.Text.Json.Nodes;
using NumaIo.Tests.Applications;

namespace NumaIo.Tests.Investigating;

public sealed class InvestigateCommandTests : IDisposable
{
    private const string OneFile = """
        { "targets": { "scratchFiles": 1, "size": "1MiB" }, "workloads": [ { "threads": 1, "queueDepth": 8 } ],
          "warmup": 0, "duration": 1, "repeats": 1 }
        """;

    private readonly StandInLab _lab = new();

    public void Dispose() => _lab.Dispose();

    [Fact]
    public void A_dry_run_lists_what_is_then_tried_and_the_campaign_stays_as_it_was()
    {
        var before = _lab.Run(OneFile).Expect(0).Json;
        var planned = _lab.Cli("investigate", _lab.Out, "--dry-run", "--json").Expect(0).Json["planned"]![
            "experiments"
        ]!;
        Assert.Single(_lab.Steps);

        var after = _lab.Cli("investigate", _lab.Out, "--json").Expect(0).Json;

        Assert.Equal(planned[0]!["change"].Text(), after["investigation"]!["experiments"]![0]!["change"].Text());
        Assert.All(["points", "verdicts", "finishedAt"], key =>
            Assert.Equal(before[key]?.ToString(), after[key]?.ToString())
        );
        var depth = Depth(after);
        Assert.Equal("refuted", depth["status"].Text());
        Assert.Equal([0.0], depth["experiments"].Each<double>("changePercent"));
        Assert.Contains("twice the depth (16)", File.ReadAllText(after["report"].Text()));
        Assert.Equal(
            2,
            (int)JsonNode.Parse(File.ReadAllText(Path.Combine(_lab.Out, "numaio.json")))!["formatVersion"]!
        );

        var steps = _lab.Steps;
        Assert.Contains("no gain", _lab.Cli("investigate", _lab.Out).Expect(0).Stdout);
        Assert.Equal(steps, _lab.Steps);
    }

    [Fact]
    public void Run_investigates_within_its_budget()
    {
        var results = _lab.Run(OneFile, "--investigate", "--budget", "3s").Expect(0).Json;

        Assert.True((bool)results["investigation"]!["outOfBudget"]!);
        Assert.Single(_lab.Launches);
    }

    [Fact]
    public void Killed_at_random_moments_it_neither_loses_nor_doubles_a_step()
    {
        _lab.Run(OneFile).Expect(0);

        var kills = KilledInvestigation.RunToItsEnd(
            _lab.Out,
            () => Programs.Start(Programs.NumaIo, ["investigate", _lab.Out], _lab.Environment, _lab.Folder.Root),
            _lab.WaitUntilNoEngineIsLeft,
            Effort.Kills,
            oneRun: TimeSpan.FromSeconds(0.3)
        );

        Assert.NotEqual(0, kills);
        Assert.Equal("refuted", Depth(_lab.Results())["status"].Text());
    }

    [Theory]
    [InlineData("investigate", "out", "--budget", "soon")]
    [InlineData("investigate", "out", "--budget", "0")]
    [InlineData("run", "quick", "--out", "out", "--budget", "5m")]
    public void A_budget_that_cannot_be_used_is_refused_before_anything_is_made(params string[] arguments)
    {
        Assert.Contains("--budget", _lab.Cli(arguments).Expect(2).Stderr);
        Assert.False(Directory.Exists(_lab.Out));
    }

    [Fact]
    public void An_empty_folder_starts_with_a_short_sweep_of_the_free_drives()
    {
        var dry = _lab.Cli("investigate", _lab.Out, "--dry-run", "--machine", "epyc-7702p-nps4").Expect(0);

        Assert.Contains("a short sweep of 8 drives comes first", dry.Stdout);
        Assert.False(Directory.Exists(_lab.Out));
    }

    [Fact]
    public void Another_machines_folder_gets_a_campaign_that_plans_there_and_is_left_untouched()
    {
        var server = new SimulatedServer(seed: 1, [Fault.Cpu], driveCount: 4);
        var sweep = server.Sweep();
        using (var writer = new NumaIo.Store.ResultsFolder(_lab.Out).Lock())
        {
            writer.WriteManifest(sweep.Manifest);
            writer.Add(sweep.Boots[0]);
            sweep.Steps.ToList().ForEach(step => writer.Commit(step, []));
        }

        var planned = _lab.Cli("investigate", _lab.Out, "--json").Expect(0).Json["planned"]!;

        Assert.Equal(sweep.Steps.Count, _lab.Steps.Length);
        Assert.Equal(["cpu-saturated"], planned["experiments"].Each<string>("finding"));
        var machine = _lab.Folder.Write("machine.json", Model.Text.JsonFormat.Write(server.Machine));
        var campaign = _lab.Folder.Write("there.json", planned["campaign"]!.ToString());
        var threads = server.Campaign.Workloads[0].Threads;
        Assert.Equal(
            [threads, 2 * threads],
            _lab.Cli("plan", campaign, "--machine", machine, "--json")
                .Expect(0)
                .Json["points"]
                .Each<int>("threads")
                .Distinct()
        );
    }

    [Fact]
    public void An_imported_folder_gets_a_campaign_that_plans()
    {
        _lab.Cli(
                "import",
                Repository.At("tests", "NumaIo.Tests", "Fixtures", "diskspd", "2.2", "two-targets-xml.stdout"),
                "--out",
                _lab.Out
            )
            .Expect(0);
        var steps = _lab.Steps;

        var planned = _lab.Cli("investigate", _lab.Out, "--json").Expect(0).Json["planned"]!;

        Assert.Equal(steps, _lab.Steps);
        Assert.StartsWith("These runs were imported", planned["note"].Text());
        _lab.Cli(
                "plan",
                _lab.Folder.Write("there.json", planned["campaign"]!.ToString()),
                "--machine",
                "epyc-7702p-nps4"
            )
            .Expect(0);
    }

    [Theory]
    [InlineData("randwrite", "/data/a.dat", "/data/a.dat.numaio")]
    [InlineData("randread", "/data/a.dat", "/data/a.dat")]
    [InlineData("randwrite", "/dev/nvme9n1", null)]
    public void The_campaign_for_an_import_keeps_to_files_or_says_that_it_destroys_data(
        string pattern,
        string path,
        string? offered
    )
    {
        const string Busy =
            """{ "io_bytes": 40960000, "bw_bytes": 4096000, "iops": 1000, "runtime": 10000, "total_ios": 10000 }""";
        const string Idle = """{ "io_bytes": 0, "bw_bytes": 0, "iops": 0, "runtime": 0, "total_ios": 0 }""";
        var (read, write) = pattern == "randread" ? (Busy, Idle) : (Idle, Busy);
        var result = $$"""
            { "fio version": "fio-3.33", "timestamp": 1700000000, "jobs": [ { "jobname": "a", "groupid": 0, "error": 0,
              "job options": { "filename": "{{path}}", "rw": "{{pattern}}", "bs": "4k", "iodepth": "8", "direct": "1", "ioengine": "libaio" },
              "read": {{read}}, "write": {{write}} } ] }
            """;
        _lab.Cli("import", _lab.Folder.Write("fio.json", result), "--out", _lab.Out).Expect(0);

        var planned = _lab.Cli("investigate", _lab.Out, "--json").Expect(0).Json["planned"]!;

        Assert.Equal(offered, (string?)planned["campaign"]!["targets"]?["files"]![0]);
        Assert.Equal(offered is null, planned["note"].Text().Contains("--destroy-data-on"));
    }

    [Fact]
    public void Added_repeats_start_no_application_unless_allowed()
    {
        var campaign = ApplicationCampaigns.With(ApplicationCampaigns.App("version", [Programs.StandIn, "--version"]));
        _lab.Run(campaign, "--allow-commands");
        var steps = _lab.Steps;

        Assert.Contains("--allow-commands", _lab.Cli("investigate", _lab.Out, "--repeats", "2").Expect(2).Stderr);

        Assert.Equal(steps, _lab.Steps);
        var results = _lab.Cli("investigate", _lab.Out, "--budget", "1s", "--json").Json;
        Assert.True((bool)results["investigation"]!["outOfBudget"]!);
    }

    [Fact]
    public void Drive_counts_are_added_as_in_run()
    {
        _lab.Run(StandInLab.TwoFiles, "--drive-counts", "1", "--repeats", "1").Expect(0);

        var results = _lab.Cli("investigate", _lab.Out, "--drive-counts", "2", "--budget", "1s", "--json").Expect(0);

        Assert.Equal([1, 1], results.Json["points"].Each<int>("runs"));
    }

    private static JsonNode Depth(JsonNode results) =>
        results["findings"]!.AsArray().Single(finding => finding!["id"].Text() == "too-little-depth")!;
}
