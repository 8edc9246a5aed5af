using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Findings;

public class LeadingCauseTests
{
    [Fact]
    public void The_cause_belongs_to_the_point_that_the_headline_quotes()
    {
        static RunStep AtDepth(int depth, int drives, double thousands, double kernel) =>
            Synthetic.Run(
                Server,
                Synthetic.Point(Server, drives, Synthetic.RandomRead with { QueueDepth = depth }),
                _ => thousands * 1000,
                kernel
            );

        var analysis = Analyse(
            AtDepth(4, 1, 300, 92),
            AtDepth(4, 4, 300, 92),
            AtDepth(64, 1, 500, 50),
            AtDepth(64, 4, 500, 50)
        );

        Assert.Equal((64, "drive-limited"), (analysis.Lead!.Point.Workload.QueueDepth, analysis.Limit!.Finding.Id));
        Assert.EndsWith(
            "Scaling is linear up to 4 drives (depth 64), with no sign of a limit in the host there.",
            Headline.Of(analysis)
        );
        Assert.Equal(["drive-limited", "cpu-saturated"], analysis.FindingsToShow.Ids()[..2]);
    }

    [Fact]
    public void A_warning_about_another_point_stays_out_of_the_headline()
    {
        var analysis = Analyse(Run([400]), Run([600]), Run(Each(4, 500)));

        Assert.Contains("unstable", analysis.Findings.Ids());
        Assert.DoesNotContain("steady", Headline.Of(analysis));
    }

    [Theory]
    [InlineData(85)]
    [InlineData(74)]
    public void When_kernel_time_per_IO_triples_that_leads_and_nobody_is_told_to_add_threads(double kernelAtEight)
    {
        var analysis = Analyse(
            Run([510], 68, 7),
            Run(Each(2, 470), 80, 7),
            Run(Each(4, 340), 85, 7),
            Run(Each(8, 210), kernelAtEight, 7)
        );

        Assert.Equal("kernel-cost-rising", analysis.Findings[0].Id);
        Assert.Contains("Kernel time per I/O rose from 5.33 to", Headline.Of(analysis));
        Assert.StartsWith("More threads are unlikely to help", analysis.Findings.One("cpu-saturated").Advice);
    }

    [Fact]
    public void Full_CPUs_lead_when_the_cost_of_an_IO_explains_less()
    {
        // Four drives on the same four CPUs, each I/O costing 30% more.
        var crowded = Run(Each(4, 192))
            .WithPlacement(drive => drive with { Cpus = Run([1]).Point.Drives[0].Cpus })
            .WithCpu(cpu => cpu.Index < 4 ? cpu with { Kernel = 95 } : cpu with { Kernel = 0, User = 0 });

        var analysis = Analyse(Run([500], kernel: 47.5), crowded);

        Assert.Equal("cpu-saturated", analysis.Limit!.Finding.Id);
        Assert.StartsWith("Give each drive more threads", analysis.Limit.Finding.Advice);
    }

    [Fact]
    public void Nobody_is_told_to_add_threads_to_a_full_machine() =>
        Assert.StartsWith(
            "No CPU is free",
            Diagnose(Run([500]).WithCpu(cpu => cpu with { Kernel = 95 })).One("cpu-saturated").Advice
        );

    [Fact]
    public void The_same_kernel_time_over_fewer_IOs_is_not_the_cause()
    {
        var analysis = Analyse(Run([500]), Run(Each(8, 250)));

        Assert.Equal("shared-bottleneck", analysis.Limit!.Finding.Id);
        Assert.Equal(Severity.Info, analysis.Findings.One("kernel-cost-rising").Severity);
    }

    [Fact]
    public void A_small_fault_is_not_given_as_the_cause_of_a_large_shortfall()
    {
        var analysis = Analyse(
            Run([500]) with
            {
                Cpu = null,
            },
            Run([250, 250, 250, 250, 250, 250, 250, 150]) with
            {
                Cpu = null,
            }
        );

        Assert.Contains("slow-drive", analysis.Findings.Ids());
        Assert.Null(analysis.Limit);
        Assert.Contains("These runs do not show what the limit is. Also: S8 gave 150K IOPS", Headline.Of(analysis));
    }

    [Theory]
    [InlineData(true, "Each shares its PCIe root")]
    [InlineData(false, "S3 and S4 kept up, and no port, root or node sets the two groups apart")]
    public void A_root_is_blamed_only_if_no_drive_on_it_was_unaffected(bool alone, string cause)
    {
        string[] onRoot = alone ? ["S1", "S2"] : ["S1", "S2", "S3"];
        var machine = Server.WithDrives(drive =>
            drive with
            {
                Pcie = drive.Pcie! with { Root = onRoot.Contains(drive.Serial) ? "a" : "b" },
            }
        );

        var findings = machine.Diagnose(Run([500]), Solo(2, 500), Run([250, 250, 500, 500], kernel: 30));

        Assert.StartsWith(cause, findings.One("shared-bottleneck").Cause);
    }

    [Theory]
    [InlineData(1.8, "background-load")]
    [InlineData(3.7, "cpu-saturated")]
    [InlineData(null, "cpu-saturated")]
    public void Another_program_on_the_pinned_CPUs_is_told_from_the_engine(double? engineCpus, string expected)
    {
        var run = Run([250], kernel: 40, user: 58);
        var timed = run with
        {
            Drives = [run.Drives[0] with { Measurement = run.Drives[0].Measurement! with { EngineCpus = engineCpus } }],
        };

        var finding = Assert.Single(Diagnose(timed));
        Assert.Equal([expected], Diagnose(timed.Unpinned()).Ids());

        Assert.Equal((expected, true), (finding.Id, finding.IsHostLimit));
    }

    [Fact]
    public void Interrupt_time_on_the_pinned_CPUs_is_not_another_program()
    {
        var run = Run([250], kernel: 90, user: 8).WithCpu(cpu => cpu with { Dpc = cpu.Kernel / 2 });
        var timed = run with
        {
            Drives = [run.Drives[0] with { Measurement = run.Drives[0].Measurement! with { EngineCpus = 2.1 } }],
        };

        Assert.Equal(["cpu-saturated"], Diagnose(timed).Ids());
    }

    [Fact]
    public void The_idle_machine_is_taken_off_the_cost_and_no_longer_hides_its_rise()
    {
        // Idle, each of 64 CPUs spends 3%: far more than one drive does.
        var record = Synthetic.Record(
            Server,
            [
                .. new[] { Run([100], kernel: 10), Run(Each(4, 85), kernel: 18) }.Select(run =>
                    run.WithCpu(cpu => cpu with { Kernel = cpu.Kernel + 3 })
                ),
            ]
        );
        CampaignAnalysis With(HostFacts? facts) =>
            CampaignAnalysis.Of(record with { Boots = [record.Boots[0] with { Facts = facts }] });

        var sampled = With(new() { IdleKernelCpus = 1.92 });

        Assert.Equal(23.2, sampled.Points[0].KernelMicrosecondsPerIo!.Mean, 6);
        Assert.Equal(4, sampled.Points[0][MetricTable.NetKernelTime]!.Mean, 6);
        Assert.Contains("from 4 to 8.47 microseconds", sampled.Findings.One("kernel-cost-rising").Summary);
        Assert.DoesNotContain("kernel-cost-rising", With(null).Findings.Ids());
        Assert.Null(With(null).Points[0][MetricTable.NetKernelTime]);
        Assert.Null(With(new() { IdleKernelCpus = 9 }).Points[0][MetricTable.NetKernelTime]);
        Assert.Null(With(new() { IdleKernelCpus = 1.92, BackgroundCpus = 8 }).Points[0][MetricTable.NetKernelTime]);
    }

    [Theory]
    [InlineData(3.7)]
    [InlineData(0.1)]
    public void Full_CPUs_are_not_the_limit_of_a_paced_load_that_lost_nothing(double engineCpus)
    {
        var analysis = Paced(Timed(Run([20], kernel: 40, user: 58), engineCpus));

        Assert.Null(analysis.Limit);
        Assert.Contains("The load was paced, so this is not the most that can be had.", Headline.Of(analysis));
        Assert.DoesNotContain(analysis.Findings, finding => finding.Seen.Contains("likely limit"));
    }

    [Fact]
    public void Paced_drives_that_fall_short_together_get_a_cause_and_a_word_of_the_pacing()
    {
        var analysis = Paced(Run([500]), Run(Each(8, 250)));

        Assert.Equal("shared-bottleneck", analysis.Limit!.Finding.Id);
        Assert.Contains("The load was paced. With 8 drives", Headline.Of(analysis));
    }

    [Fact]
    public void The_headline_speaks_of_other_programs_once()
    {
        var analysis = Analyse(Timed(Run([250]).WithCpu(cpu => cpu with { Kernel = 40, User = 58 }), 1.8));

        Assert.Equal(2, analysis.Findings.Count(finding => finding.Id == "background-load"));
        Assert.EndsWith("went to work that was not the engine's.", Headline.Of(analysis));
    }

    [Theory]
    [InlineData(250, true)]
    [InlineData(480, false)]
    public void A_slow_first_drive_is_no_baseline(double first, bool warned) =>
        Assert.Equal(
            warned,
            Headline.Of(Analyse(Run([first]), Run([first, 500, 500, 500]))).Contains("too low to judge scaling by")
        );

    [Fact]
    public void That_all_drives_flattened_is_not_said_to_explain_itself() =>
        Assert.EndsWith("among fewer drives.", Headline.Of(Analyse(Run([500]), Run(Each(8, 250)))));

    [Fact]
    public void The_only_node_of_a_machine_is_not_blamed()
    {
        var machine = Synthetic.Machine(nodes: 1).WithDrives(drive => drive with { Pcie = null });

        var findings = machine.Diagnose(Run([500], machine: machine), Run(Each(8, 250), machine: machine));

        Assert.StartsWith("Their ports are unknown", findings.One("shared-bottleneck").Cause);
    }

    [Fact]
    public void A_slow_drive_is_not_said_to_be_the_only_one() =>
        Assert.Equal(
            "S4 gave 200K IOPS, 40% of the other drives' median of 500K, and is one of 2 slow drives.",
            Diagnose(Run([500, 500, 350, 200, 500, 500, 500, 500])).One("slow-drive").Summary
        );

    [Fact]
    public void Of_series_that_differ_only_in_options_the_headline_quotes_the_best()
    {
        static RunStep With(string scheduler, double iops)
        {
            var values = Synthetic.RandomRead.Known with { Traits = new Traits().WithOptions([scheduler]) };
            var workload = Synthetic.RandomRead with { Name = scheduler, Reported = values };
            return Synthetic.Run(Server, Synthetic.Point(Server, 1, workload), _ => iops);
        }

        var headline = Headline.Of(Analyse(With("bfq", 200_000), With("none", 400_000)));

        Assert.Contains("gave 400K IOPS", headline);
        Assert.Contains("none, the highest of 2 set-ups.", headline);
    }

    private static RunStep Timed(RunStep run, double engineCpus) =>
        run with
        {
            Drives = [run.Drives[0] with { Measurement = run.Drives[0].Measurement! with { EngineCpus = engineCpus } }],
        };

    private static CampaignAnalysis Paced(params RunStep[] runs)
    {
        var record = Synthetic.Record(Server, runs);
        var campaign = record.Campaign with { ExtraArguments = ["-g500000i"] };
        return CampaignAnalysis.Of(record with { Manifest = record.Manifest with { Campaign = campaign } });
    }

    private static CampaignAnalysis Analyse(params RunStep[] runs) =>
        CampaignAnalysis.Of(Synthetic.Record(Server, runs));
}
