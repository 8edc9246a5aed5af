using System.Text.Json.Nodes;

namespace NumaIo.Tests.Cli;

public sealed class CommandLineTests : IDisposable
{
    private readonly StandInLab _lab = new();

    public void Dispose() => _lab.Dispose();

    [Theory]
    [InlineData("rnu", "bad-arguments", "Did you mean 'run'?")]
    [InlineData("plan quick --repeat 2", "bad-arguments", "Did you mean '--repeats'?")]
    [InlineData("run quick", "bad-arguments", "--out")]
    [InlineData("plan quik", "file-not-found", "Did you mean 'quick'?")]
    [InlineData("plan quick --duration soon", "campaign-invalid", "--duration")]
    [InlineData("results nowhere", "results-not-found", "nowhere")]
    [InlineData(
        "plan drive-scaling --machine epyc-7702p-nps4 --numa-profile nps2",
        "campaign-invalid",
        "cannot be in the NUMA profile nps2"
    )]
    public void Bad_input_exits_2_with_a_json_error_that_names_the_fix(string line, string id, string hint)
    {
        var error = _lab.Cli([.. line.Split(' '), "--json"]).Expect(2).Json["error"]!;

        Assert.Equal(id, error["id"].Text());
        Assert.Contains(hint, error["message"].Text());
    }

    [Fact]
    public void Problems_of_the_file_the_machine_and_the_engine_are_listed_together()
    {
        var campaign = _lab.Folder.Write("bad.json", """{ "repeets": 2, "driveCounts": [1, 9], "workloads": {} }""");

        var refusal = _lab.Cli("plan", campaign, "--machine", "epyc-7702p-nps4").Expect(2);

        Assert.Contains("repeats", refusal.Stderr);
        Assert.Contains("2 problems", refusal.Stderr);
        Assert.Empty(refusal.Stdout);
    }

    [Fact]
    public void The_micron_method_is_planned_for_the_machines_own_profile()
    {
        var plan = _lab.Cli("plan", "epyc-nps-sweep", "--machine", "epyc-7702p-nps4", "--json").Expect(0).Json;

        Assert.Equal(16, plan["points"]!.AsArray().Count);
        Assert.Equal(["nps4"], plan["points"].Each<string>("numaProfile").Distinct());
        Assert.InRange((double)plan["estimatedSeconds"]!, 16 * 270, 16 * 280);
        var byHand = plan["points"]!.AsArray().First(point => point!["placement"].Text() == "consecutive")![
            "commands"
        ]![0]!
            .AsArray()
            .Select(word => word.Text())
            .ToHashSet();
        Assert.Subset(byHand, "-ag0,0,1,2,3 -t4 -b4k -d240 -o128 -r4k -Su -W30 -D -L".Split(' ').ToHashSet());
    }

    [SkippableFact]
    public void A_planned_command_pastes_into_PowerShell_unchanged()
    {
        var pwsh = Programs.Find("pwsh");
        Skip.If(pwsh is null || !OperatingSystem.IsLinux(), "It needs pwsh and printf.");
        string[] arguments =
        [
            "-ag0,0,1",
            "-b4k",
            "#1",
            "D:\\a b\\it's $x.dat",
            "--filename=/a\\:b",
            "-Z1.5",
            "\u2019q",
            "--size=1m",
        ];

        var printed = Programs.Run(
            pwsh!,
            [
                "-NoProfile",
                "-File",
                _lab.Folder.Write(
                    "paste.ps1",
                    Model.Text.PowerShellText.Command(["/usr/bin/printf", "%s\\n", .. arguments])
                ),
            ]
        );

        Assert.Equal(arguments, printed.Expect(0).Stdout.Split('\n')[..^1]);
    }

    [Fact]
    public void A_bundle_and_a_machine_file_both_replay_this_machine()
    {
        var live = _lab.Cli("topology", "--json").Expect(0);
        _lab.Cli("doctor", "--bundle", "bundle.zip");

        Assert.NotEmpty(live.Json["cpus"]!.AsArray());
        Assert.True(
            JsonNode.DeepEquals(
                live.Json["cpus"],
                _lab.Cli("topology", "--machine", "bundle.zip", "--json").Expect(0).Json["cpus"]
            )
        );
        Assert.Equal(
            live.Stdout,
            _lab.Cli("topology", "--machine", _lab.Folder.Write("machine.json", live.Stdout), "--json").Stdout
        );
    }

    [Fact]
    public void Redirected_text_is_plain_and_says_that_a_machine_is_synthetic()
    {
        var text = _lab.Cli("topology", "--machine", "two-socket-smt-24").Expect(0).Stdout;

        Assert.Contains("(synthetic)", text);
        Assert.DoesNotContain(text, letter => letter is '\u001b' or > '~');
    }

    [Fact]
    public void Json_is_ascii_whatever_it_says()
    {
        var refusal = _lab.Cli("results", "caf\u00e9 \U0001F4BE", "--json").Expect(2);

        Assert.True(System.Text.Ascii.IsValid(refusal.Stdout));
        Assert.Contains("caf\u00e9 \U0001F4BE", refusal.Json["error"]!["message"].Text());
    }

    [Fact]
    public void A_missing_engine_gives_the_command_that_installs_it()
    {
        _lab.Environment["NUMAIO_FIO"] = _lab.Environment["NUMAIO_DISKSPD"] = null;
        _lab.Environment["PATH"] = _lab.Folder.Root;

        Assert.Contains(OperatingSystem.IsWindows() ? "DiskSpd" : "install", _lab.Run().Expect(2).Stderr);
        Assert.False(Directory.Exists(_lab.Out));
    }
}
