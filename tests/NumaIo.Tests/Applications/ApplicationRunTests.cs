using System.Text.RegularExpressions;
using NumaIo.Model.Text;
using static NumaIo.Tests.Applications.ApplicationCampaigns;

namespace NumaIo.Tests.Applications;

/// <summary>Applications from the command line to the report. Rigs/WineMemoryTests does the same for Windows.</summary>
public sealed class ApplicationRunTests : IDisposable
{
    private const string Allow = "--allow-commands";

    private readonly StandInLab _lab = new();

    [Fact]
    public void Plan_shows_the_command_and_run_refuses_it_unless_allowed()
    {
        var campaign = With(App("version", [Programs.StandIn, "--version"]));

        Assert.Contains(Allow, _lab.Run(campaign).Expect(2).Stderr, StringComparison.Ordinal);
        Assert.False(Directory.Exists(_lab.Out));
        Assert.Empty(_lab.Launches);
        Assert.Equal(
            "--version",
            (string?)
                _lab.Cli("plan", "campaign.json", "--json").Expect(0).Json["applications"]![0]!["copies"]![0]![
                    "command"
                ]![1]
        );
    }

    [Fact]
    public void A_missing_program_stops_the_campaign_before_any_run() =>
        Assert.Contains(
            "No shell splits a command",
            _lab.Run(With(App("typo", ["xhpl -n 4"])), Allow).Expect(2).Stderr,
            StringComparison.Ordinal
        );

    [SkippableFact]
    public void A_program_that_hangs_fails_or_prints_no_score_gives_a_failed_run_with_its_output()
    {
        SkipWithoutSh();
        var results = _lab.Run(
                With(
                    App("hangs", ["sh", "-c", "setsid sleep 600 & echo score=1 daemon $!; wait"], timeout: 3),
                    App("fails", ["sh", "-c", "echo score=1; echo '<no licence>' >&2; exit 3"]),
                    App("silent", ["echo", "all done"]),
                    App("fileless", ["echo", "score=1"], file: "result.txt"),
                    App("literal", ["echo", "score=7", "; echo score=$((1 + 1))"], where: "node")
                ),
                Allow
            )
            .Expect(1)
            .Json;

        var hang = Regex.Match(results.FailureOf("hangs"), @"time-out of 3 s.* daemon (\d+)");
        Assert.True(hang.Success, results.FailureOf("hangs"));
        Assert.Empty(Programs.Run("cat", [$"/proc/{hang.Groups[1].Value}/cmdline"]).Stdout);
        Assert.Equal("It ended with exit code 3. score=1\n<no licence>", results.FailureOf("fails"));
        Assert.Matches("matches the score pattern.* all done", results.FailureOf("silent"));
        Assert.StartsWith("It wrote no result.txt", results.FailureOf("fileless"), StringComparison.Ordinal);
        Assert.Equal(
            [null, null, null, null, 7],
            results["applications"]!.AsArray().Select(application => (double?)application!["score"])
        );
        Assert.Equal(
            4,
            results["findings"]!.AsArray().Count(finding => (string?)finding!["id"] == "application-failed")
        );
        Assert.Contains(
            "score=1\n&lt;no licence&gt;",
            File.ReadAllText(Path.Combine(_lab.Out, "report.html")).Replace("&#xA;", "\n"),
            StringComparison.Ordinal
        );
    }

    [SkippableFact]
    public void Only_the_failed_repeat_is_retried_and_no_run_sees_an_earlier_one_s_files()
    {
        SkipWithoutSh();
        var tries = _lab.Folder.At("tries");
        var campaign = With(
            repeats: 2,
            App(
                "flaky",
                ["sh", "-c", "echo >> \"$0\"; n=$(wc -l < \"$0\"); [ $n = 2 ] || echo score=$n >> out", tries],
                file: "out"
            )
        );
        string[] flags = [Allow, "--scratch", Directory.CreateDirectory(_lab.Folder.At("scratch")).FullName];

        _lab.Run(campaign, flags).Expect(1);
        var retried = _lab.Run(campaign, [.. flags, "--retry-failed"]).Expect(0).Json.Named("flaky");

        Assert.Equal((2.0, 2, 1), ((double)retried["score"]!, (int)retried["runs"]!, (int)retried["failedRuns"]!));
        Assert.Empty(Directory.GetFileSystemEntries(_lab.Folder.At("scratch")));
    }

    [SkippableFact]
    public void Each_copy_is_born_on_its_own_CPUs_and_their_scores_add_up()
    {
        SkipWithoutSh();
        var machine = Platform.Hosting.Hosts.Current.Discover();
        var cpus = machine
            .Cpus.Where(cpu => cpu.Allowed)
            .Take(2)
            .Select((cpu, position) => cpu with { Core = position, L3 = position })
            .ToList();
        Skip.If(cpus.Count < 2, "Needs two CPUs.");
        var corrected = _lab.Folder.Write("machine.json", JsonFormat.Write(machine with { Cpus = cpus }));

        // A copy that may run on more than one CPU prints no score.
        var mask = App(
            "mask",
            ["sed", "-n", @"s/^Cpus_allowed_list:\s*\([0-9]*\)$/score=\1.25/p", "/proc/self/status"],
            "each-l3"
        );
        var results = _lab.Run(With(mask), Allow, "--machine", corrected).Expect(0).Json;

        Assert.Equal(cpus.Sum(cpu => cpu.Index + 0.25), (double?)results.Named("mask")["score"]);
    }

    [SkippableFact]
    public void The_example_campaign_takes_its_score_from_HPL_and_measures_memory()
    {
        Skip.If(Programs.Find("hpcc") is null, "hpcc is not installed. scripts/test.sh installs it.");

        var results = _lab.Cli(
                "run",
                Repository.At("profiles", "examples", "hpl", "campaign.json"),
                "--out",
                _lab.Out,
                "--repeats",
                "1",
                Allow,
                "--json"
            )
            .Expect(0)
            .Json;

        var printed = Directory
            .GetFiles(_lab.Steps[^1], "*.stdout")
            .Select(File.ReadAllText)
            .Select(text => Regex.Match(text, @"HPL_Tflops=(\S+)").Groups[1].Value);
        Assert.Equal(
            printed.Sum(text => double.Parse(text, System.Globalization.CultureInfo.InvariantCulture)),
            (double)results.Named("hpl")["score"]!,
            precision: 12
        );
        Assert.NotEmpty(results["memory"]!.AsArray().Single()!["bandwidth"]!.AsArray());
    }

    public void Dispose() => _lab.Dispose();

    private static void SkipWithoutSh() => Skip.If(OperatingSystem.IsWindows(), "Uses sh.");
}
