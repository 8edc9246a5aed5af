using NumaIo.Analysis;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Reports;
using NumaIo.Tests.Planning;

namespace NumaIo.Tests.Cli;

public class GrowthTests
{
    [Fact]
    public void A_finished_folder_gains_repeats_and_counts_and_measures_nothing_twice()
    {
        using var lab = new StandInLab();
        lab.Run(StandInLab.TwoFiles, "--drive-counts", "1", "--repeats", "1").Expect(0);
        var first = File.ReadAllText(Path.Combine(lab.Steps.Single(), "step.json"));
        Finished Again(params string[] more) => lab.Cli(["run", "--out", lab.Out, "--json", .. more]);

        Assert.Equal([3], Again("--repeats", "3").Expect(0).Json["points"].Each<int>("runs"));
        Assert.Equal([3, 3], Again("--drive-counts", "2").Expect(0).Json["points"].Each<int>("runs"));

        Assert.Contains("Nothing was measured", Again().Expect(0).Stderr);
        Assert.Contains("keeps its 3 repeats and drive counts 1,2", lab.Run().Expect(0).Stderr);
        Assert.Contains("repeats was 3 and is now 2", Again("--repeats", "2").Expect(2).Stderr);
        Assert.Contains("cannot be measured with 2", Again("--drive-counts", "3").Expect(2).Stderr);
        Assert.Contains("durationSeconds was 1", Again("--repeats", "4", "--duration", "2").Expect(2).Stderr);
        Assert.Equal("complete", lab.Results()["state"].Text());
        Assert.Equal(6, lab.Steps.Length);
        Assert.Equal(first, File.ReadAllText(Path.Combine(lab.Steps[0], "step.json")));
    }

    [Fact]
    public void A_larger_count_does_not_move_a_point_that_has_runs()
    {
        // Alone, the first drive spills to the next node, whose own drive then wants those cores.
        var machine = Synthetic.Machine(cores: 16, nodes: 4, drives: 2);
        var small = Plans.Campaign(threads: 6) with { DriveCounts = [1] };
        var before = small.On(machine).Points.Single();
        var fresh = (small with { DriveCounts = [1, 2] }).On(machine);

        var grown = Growth.KeepPinning(fresh, [Synthetic.Run(machine, before, _ => 1000)]);

        Assert.NotEqual(before.Pinning(), fresh.Points[0].Pinning());
        Assert.Equal(before.Pinning(), grown.Points[0].Pinning());
        Assert.Same(fresh.Points[1], grown.Points[1]);
        Assert.Contains("keep the CPUs", grown.Warnings[^1]);
    }

    [Fact]
    public void The_report_says_when_runs_come_from_different_days_or_boots()
    {
        var machine = Synthetic.Machine();
        var run = Synthetic.Run(machine, Synthetic.Point(machine, 1), _ => 1000) with
        {
            StartedAt = DateTimeOffset.UnixEpoch,
        };
        Boot Boot(int number) =>
            new() { Number = number, Machine = machine with { Host = machine.Host with { BootId = $"{number}" } } };
        string Report(RunStep second) =>
            HtmlReport.Render(
                CampaignAnalysis.Of(
                    Synthetic.Record(machine, run, second with { Repeat = 2 }) with
                    {
                        Boots = [Boot(1), Boot(2)],
                    }
                ),
                "No charts."
            );

        Assert.DoesNotContain("Runs from", Report(run));
        Assert.Contains(
            "Runs from 2 days and 2 boots",
            Report(run with { Boot = 2, StartedAt = run.StartedAt.AddDays(3) })
        );
    }

    [Fact]
    public void Flags_set_threads_and_depth_and_choose_drives_by_model()
    {
        var machine = Synthetic.Machine().WithDrive("S3", drive => drive with { Model = "Synthetic 9300 Pro" });
        var flags = new CampaignOverrides
        {
            Threads = "1,2",
            QueueDepth = "8",
            DriveModel = "9300 pro",
        };
        List<string> problems = [];

        var campaign = flags.Apply(Plans.Campaign(), problems);

        Assert.Empty(problems);
        Assert.Equal([(1, 8), (2, 8)], campaign.Workloads.Select(workload => (workload.Threads, workload.QueueDepth)));
        Assert.Equal("S3", campaign.On(machine).Order());
        Assert.Empty(CampaignChanges.Between(campaign, flags.Apply(campaign, problems)));
        Assert.Contains("no free NVMe drive of that model", campaign.On(Synthetic.Machine()).Problems[0]);

        (flags with { Threads = "0", DriveModel = " " }).Apply(campaign, problems);
        Assert.Equal(["--model", "--threads"], problems.Select(problem => problem.Split(':')[0]));
    }

    [SkippableFact]
    public void In_a_terminal_plan_is_short_unless_asked_for_the_commands()
    {
        Skip.IfNot(
            OperatingSystem.IsLinux() && Programs.Find("script") is not null,
            "It needs script to make a terminal."
        );
        string InTerminal(string more) =>
            Programs
                .Run(
                    "script",
                    ["-qec", $"'{Programs.NumaIo}' plan drive-scaling --machine epyc-7702p-nps4 {more}", "/dev/null"]
                )
                .Expect(0)
                .Stdout;

        Assert.DoesNotContain("diskspd", InTerminal(""));
        Assert.Contains("diskspd", InTerminal("--commands"));
    }
}
