using NumaIo.Analysis.Rules;
using NumaIo.Model.Results;
using NumaIo.Tests.Reports;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Findings;

public class ScalingFindingsTests
{
    [Fact]
    public void A_healthy_linear_sweep_is_drive_limited_and_gets_no_warning()
    {
        var finding = Assert.Single(
            Diagnose(Run([520]), Run([515, 505]), Run([510, 490, 520, 500], kernel: 42), Run(Each(8, 495), kernel: 44))
        );
        Assert.Equal(("drive-limited", Severity.Info), (finding.Id, finding.Severity));
        Assert.StartsWith("Scaling is linear up to 8 drives", finding.Seen);
    }

    [Theory]
    [InlineData(455, 40, true)]
    [InlineData(445, 40, false)]
    [InlineData(600, 40, false)]
    [InlineData(500, 88, false)]
    [InlineData(500, 80, true)]
    public void Drive_limited_needs_linear_scaling_and_no_other_limit(double each, double kernel, bool fires) =>
        Assert.Equal(fires, Diagnose(Run([500]), Run(Each(4, each), kernel)).Ids().Contains("drive-limited"));

    [Fact]
    public void One_drive_is_not_called_linear() => Assert.Empty(Diagnose(Run([500])));

    // The CPU figures at four and eight drives are Micron's (D. Nwobu, 2020). The IOPS are synthetic.
    [Theory]
    [InlineData(null)]
    [InlineData(50.0)]
    [InlineData(80.0)]
    public void The_published_CPU_figures_give_full_cores_at_four_drives_and_a_rising_kernel_cost(
        double? kernelAtOneDrive
    )
    {
        var one = kernelAtOneDrive is { } kernel ? Run([520], kernel, 7) : Run([520]) with { Cpu = null };
        var (four, eight) = (Run(Each(4, 400), 85, 7), Run(Each(8, 250), 74, 7));

        var findings = Diagnose(one, four, eight);

        Assert.Equal(["cpu-saturated", "kernel-cost-rising"], findings.Ids().Order());
        Assert.All(findings, finding => Assert.Equal(Severity.Warning, finding.Severity));
        Assert.Equal([four.Point.Id], findings.One("cpu-saturated").Points);
        Assert.EndsWith(
            "4 drives the pinned CPUs were 92% busy, and the whole machine 23%.",
            findings.One("cpu-saturated").Seen
        );
        Assert.Equal("kernel-cost-rising", findings[0].Id);
        Assert.Contains("to 11.8 microseconds", findings[0].Seen);
    }

    [Fact]
    public void Cores_just_short_of_full_are_not_saturated() => Assert.Empty(Diagnose(Run([500], kernel: 82, user: 7)));

    [Fact]
    public void Saturation_names_only_the_drives_whose_cores_were_full_at_each_point()
    {
        static RunStep Filling(RunStep run, int drive) =>
            run.WithCpu(cpu =>
                run.Point.Drives[drive].Cpus.Contains(new(cpu.Group, cpu.Index)) ? cpu with { Kernel = 90 } : cpu
            );
        var (two, four) = (Filling(Run(Each(2, 500)), 0), Filling(Run(Each(4, 500)), 3));

        var finding = Diagnose(two, four).One("cpu-saturated");

        Assert.Equal(["S1", "S4"], finding.Drives);
        Assert.True(finding.Concerns(four.Point.Id, "S4"));
        Assert.False(finding.Concerns(four.Point.Id, "S1"));
    }

    [Fact]
    public void Unpinned_threads_are_saturated_when_each_fills_a_CPU_of_a_mostly_idle_machine()
    {
        var finding = Assert.Single(
            Diagnose(Run([500], kernel: 95).Unpinned(), Run(Each(4, 500), kernel: 95).Unpinned())
        );
        Assert.Contains("the busiest CPUs, one for each thread, were 100% busy", finding.Seen);
        Assert.Equal(
            ["drive-limited"],
            Diagnose(Run([500], kernel: 65).Unpinned(), Run(Each(4, 500), kernel: 65).Unpinned()).Ids()
        );
        Assert.Equal(["cpu-saturated"], Diagnose(Run([500]).Unpinned().WithCpu(cpu => cpu with { Kernel = 95 })).Ids());
    }

    [Theory]
    [InlineData(40, 49, 500, null)]
    [InlineData(40, 51, 500, Severity.Info)]
    [InlineData(40, 51, 440, Severity.Warning)]
    [InlineData(4, 20, 440, null)]
    public void A_rising_kernel_cost_is_a_warning_once_it_costs_IOPS(
        double first,
        double last,
        double each,
        Severity? expected
    ) =>
        Assert.Equal(
            expected,
            Diagnose(Run([500], first), Run(Each(4, each), last))
                .SingleOrDefault(finding => finding.Id == "kernel-cost-rising")
                ?.Severity
        );

    [Theory]
    [InlineData(0)]
    [InlineData(2)]
    public void A_slow_drive_is_named_and_is_no_shared_bottleneck_even_when_it_is_the_baseline(int slow)
    {
        var iops = Each(8, 500);
        iops[slow] = 200;

        var finding = Assert.Single(
            Diagnose(Run(iops[..1], kernel: 10), Run(iops[..4], kernel: 10), Run(iops, kernel: 10))
        );

        Assert.Equal("slow-drive", finding.Id);
        Assert.Equal([$"S{slow + 1}"], finding.Drives);
        Assert.StartsWith($"S{slow + 1} gave 200K IOPS, 40% of the 500K", finding.Seen);
    }

    [Fact]
    public void A_drive_a_little_behind_or_of_another_model_is_not_slow()
    {
        Assert.Empty(Diagnose(Run([500, 500, 430])));
        Assert.Empty(
            Server
                .WithDrives(drive => drive.Serial == "S3" ? drive with { Model = "Older" } : drive)
                .Diagnose(Run([500, 500, 200]))
        );
    }

    [Fact]
    public void A_drive_held_back_by_its_cores_is_not_slow()
    {
        var run = Run([500, 500, 200]);
        Assert.Equal(
            ["cpu-saturated"],
            Diagnose(run.WithCpu(cpu => cpu.Index is >= 32 and < 36 ? cpu with { Kernel = 90 } : cpu)).Ids()
        );
    }

    [Fact]
    public void Two_slow_drives_on_different_nodes_are_no_shared_bottleneck()
    {
        var finding = Assert.Single(Diagnose(Run([500]), Run([500, 250, 250, 500], kernel: 30)));
        Assert.Equal(["slow-drive", "S2", "S3"], [finding.Id, .. finding.Drives]);
    }

    [Fact]
    public void Neighbours_that_are_as_slow_alone_are_slow_drives()
    {
        var finding = Assert.Single(
            Diagnose(Run([500]), Solo(2, 250), Solo(6, 250), Run([500, 250, 500, 500, 500, 250], kernel: 30))
        );
        Assert.Equal(["slow-drive", "S2", "S6"], [finding.Id, .. finding.Drives.Order()]);
    }

    [Fact]
    public void Drives_that_flatten_together_on_a_node_are_a_shared_bottleneck_and_not_slow()
    {
        var six = Run([250, 250, 500, 500, 250, 250], kernel: 25);

        var finding = Assert.Single(Diagnose(Run([500]), Run(Each(4, 500)), six));

        Assert.Equal(["shared-bottleneck", "S1", "S2", "S5", "S6"], [finding.Id, .. finding.Drives]);
        Assert.Equal([six.Point.Id], finding.Points);
        Assert.Contains("shares its node", finding.Cause);
        Assert.Equal("Move some of them to another node.", finding.Advice);
    }

    [Fact]
    public void Nobody_is_told_to_move_drives_when_every_node_is_affected() =>
        Assert.StartsWith(
            "No node is spared",
            Diagnose(Run([500]), Run(Each(8, 250), kernel: 20)).One("shared-bottleneck").Advice
        );

    [Fact]
    public void Drives_behind_one_switch_point_to_their_upstream_port_and_to_solo_runs_when_they_have_none()
    {
        var machine = Server.WithDrives(drive =>
            drive.Node == 1 ? drive with { Pcie = drive.Pcie! with { UpstreamPort = "switch" } } : drive
        );

        var finding = Assert.Single(machine.Diagnose(Run([500]), Run([500, 250, 500, 500, 500, 250], kernel: 30)));

        Assert.Equal(["shared-bottleneck", "S2", "S6"], [finding.Id, .. finding.Drives]);
        Assert.Contains("upstream port", finding.Cause);
        Assert.Contains("solo", finding.Advice);
    }

    [Fact]
    public void Neighbours_that_were_never_measured_apart_are_not_called_slow()
    {
        var six = Run([500, 250, 500, 500, 500, 250], kernel: 30);
        Assert.Equal(["shared-bottleneck"], Diagnose(six).Ids());
        Assert.Equal(
            ["shared-bottleneck"],
            Diagnose(six, Run([500, 250, 500, 500, 500, 250, 500, 500], kernel: 30)).Ids()
        );
    }

    [Fact]
    public void Drives_that_flatten_across_nodes_point_further_up() =>
        Assert.Contains("further up", Assert.Single(Diagnose(Run([500]), Run(Each(4, 125), kernel: 10))).Cause);

    [Fact]
    public void A_slow_drive_and_a_shared_bottleneck_are_told_apart_in_one_point()
    {
        var findings = Diagnose(
            Run([500]),
            Run([500, 500, 100, 500], kernel: 30),
            Run([250, 500, 100, 500, 250], kernel: 25)
        );
        Assert.Equal(["S1", "S5"], findings.One("shared-bottleneck").Drives);
        Assert.Equal(["S3"], findings.One("slow-drive").Drives);
    }

    [Theory]
    [InlineData(420, 30, true)]
    [InlineData(430, 30, false)]
    [InlineData(250, 75, false)]
    public void A_shared_bottleneck_needs_a_clear_loss_and_cores_with_room(double each, double kernel, bool fires) =>
        Assert.Equal(fires, Diagnose(Run([500]), Run(Each(8, each), kernel)).Ids().Contains("shared-bottleneck"));

    [Fact]
    public void Files_on_one_device_get_no_scaling_diagnosis_and_no_warning()
    {
        var findings = SampleRecords.FilesOnOneDevice().Diagnose();
        Assert.Equal(["shared-device", "cpu-saturated"], findings.Ids());
        Assert.All(findings, finding => Assert.Equal(Severity.Info, finding.Severity));
    }

    [Fact]
    public void Without_a_machine_pinning_or_CPU_times_no_cause_is_guessed()
    {
        var record = Synthetic.Record(
            Server,
            Run([500]).Unpinned() with
            {
                Cpu = null,
            },
            Run(Each(8, 200)).Unpinned() with
            {
                Cpu = null,
            }
        );
        Assert.Empty((record with { Boots = [] }).Diagnose());
    }

    [Theory]
    [InlineData(85, false)]
    [InlineData(20, true)]
    public void A_mostly_idle_machine_does_not_prove_that_unpinned_threads_had_room(double kernel, bool room) =>
        Assert.Equal(
            room,
            Diagnose(Run([500]).Unpinned(), Run(Each(4, 250), kernel).Unpinned()).Ids().Contains("shared-bottleneck")
        );

    [Fact]
    public void A_large_campaign_gets_one_short_finding_for_each_cause()
    {
        var findings = SampleRecords.Large(depths: 2).Diagnose();
        Assert.Contains("cpu-saturated", findings.Ids());
        Assert.InRange(findings.Count, 2, 6);
        Assert.All(findings, finding => Assert.InRange(finding.Message.Length, 1, 500));
    }
}
