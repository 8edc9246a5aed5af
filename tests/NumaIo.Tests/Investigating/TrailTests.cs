using NumaIo.Analysis;
using NumaIo.Analysis.Investigating;
using NumaIo.Model.Results;
using NumaIo.Planning.Investigating;
using NumaIo.Reports;
using Xunit.Abstractions;

namespace NumaIo.Tests.Investigating;

public class TrailTests(ITestOutputHelper output)
{
    private const int Seed = 1;

    public static TheoryData<Fault> Faults => [.. Enum.GetValues<Fault>()];

    [Theory]
    [MemberData(nameof(Faults))]
    public void The_headline_and_report_lead_with_the_confirmed_limit_and_its_drives(Fault fault)
    {
        var server = new SimulatedServer(Seed, [fault], driveCount: 8);
        var sweep = server.Sweep();
        var analysis = CampaignAnalysis.Of(server.Investigate(sweep));
        var (headline, finding) = (Headline.Of(analysis), analysis.Limit!.Finding);
        output.WriteLine($"{headline}\n{finding.Message}");

        Assert.Equal((SimulationTests.IdOf(fault), FindingStatus.Confirmed), (finding.Id, finding.Status));
        Assert.Equal(server.Faults[0].Drives.Order(), finding.Drives.Order());
        Assert.StartsWith(finding.Summary + " Tried ", headline);
        Assert.Contains(finding.Experiments[0].Change, HtmlReport.Render(analysis, "no charts"));
        Assert.Equal(
            CampaignAnalysis.Of(sweep).Points.Select(point => (point.Point.Id, point.Iops!.Mean)),
            analysis.Points.Select(point => (point.Point.Id, point.Iops!.Mean))
        );
    }

    [Fact]
    public void Contention_refutes_too_few_cores_and_its_advice_goes()
    {
        var server = new SimulatedServer(Seed, [Fault.KernelLock], driveCount: 4);
        var analysis = CampaignAnalysis.Of(server.Investigate(server.Sweep()));

        var cpu = Assert.Single(analysis.Findings, finding => finding.Id == "cpu-saturated");
        Assert.Equal((FindingStatus.Refuted, null), (cpu.Status, cpu.Advice));
        Assert.DoesNotContain("limit is CPU", Headline.Of(analysis));
    }

    [Theory]
    [InlineData(null, new[] { 1, 4 })]
    [InlineData("synthetic", new[] { 1 })]
    public void Contention_is_traced_at_the_lowest_and_highest_count_unless_tracing_fails(string? failure, int[] counts)
    {
        var server = new SimulatedServer(Seed, [Fault.KernelLock], driveCount: 4);
        var record = server.Investigate(server.Sweep(), disturb: run =>
            run.Purpose == RunPurpose.Trace ? run with { Failure = failure, TraceFailure = failure } : run
        );

        Assert.Equal(counts, record.RunsFor(RunPurpose.Trace).Select(run => run.Drives.Count));
        Assert.Equal(["kernel-cost-rising"], CampaignAnalysis.Of(record).Confirmed.Select(finding => finding.Id));
    }

    [Fact]
    public void Control_and_treatment_alternate_at_the_same_total_depth_and_the_advice_gives_the_flags()
    {
        var server = new SimulatedServer(Seed, [Fault.Cpu], driveCount: 2);
        var record = server.Investigate(server.Sweep());
        var (load, runs) = (server.Campaign.Workloads[0], record.RunsFor(RunPurpose.Experiment).ToList());

        Assert.Equal(
            runs.Select((_, turn) => load.Threads * (1 + (turn % 2))),
            runs.Select(run => run.Point.Drives[0].Cpus.Distinct().Count())
        );
        Assert.All(runs, run =>
            Assert.Equal(load.Threads * load.QueueDepth, run.Point.Workload.Threads * run.Point.Workload.QueueDepth)
        );
        Assert.Contains(
            $"--threads {2 * load.Threads} --queue-depth {load.QueueDepth / 2}",
            CampaignAnalysis.Of(record).Limit!.Finding.Advice
        );
    }

    [Fact]
    public void A_limit_that_the_sweep_cannot_name_is_still_tested()
    {
        var server = new SimulatedServer(Seed, [Fault.SharedByAll], driveCount: 8);
        var sweep = server.Sweep();
        sweep = sweep with { Steps = [.. sweep.Runs.Where(run => run.Drives.Count == 8)] };
        Assert.Contains("do not show", Headline.Of(CampaignAnalysis.Of(sweep)));

        Assert.Equal(
            ["shared-bottleneck"],
            CampaignAnalysis.Of(server.Investigate(sweep)).Confirmed.Select(finding => finding.Id)
        );
    }

    [Fact]
    public void Runs_too_noisy_to_tell_refute_nothing()
    {
        var server = new SimulatedServer(Seed, [], driveCount: 4);
        var record = server.Investigate(server.Sweep(), disturb: run => Scaled(run, run.Repeat % 2 == 0 ? 0.6 : 1));
        var analysis = CampaignAnalysis.Of(record);

        Assert.All(analysis.Trail!.Experiments, step => Assert.Equal((Effect.Unclear, 8), (step.Effect, step.Pairs)));
        var last = analysis.Trail.Experiments[^1];
        Assert.Equal(("unclear", "noisy"), (Trail.Answer(last), Trail.Answer(last with { Suspected = Cause.Noise })));
        Assert.Equal(
            [FindingStatus.Suspected],
            analysis
                .Findings.Where(finding => finding.Experiments.Count > 0)
                .Select(finding => finding.Status)
                .Distinct()
        );
    }

    [Fact]
    public void Failed_runs_end_their_experiment_and_leave_the_campaign_passed()
    {
        var server = new SimulatedServer(Seed, [Fault.Cpu], driveCount: 2);
        var analysis = CampaignAnalysis.Of(
            server.Investigate(server.Sweep(), disturb: run => run with { Failure = "synthetic" })
        );

        Assert.Equal(FindingStatus.Suspected, analysis.Limit!.Finding.Status);
        Assert.All(analysis.Trail!.Experiments, step =>
            Assert.Equal((Effect.Unclear, null), (step.Effect, step.ChangePercent))
        );
        Assert.Equal(Model.ExitCode.Done, Outcome.Of(analysis));
    }

    [Fact]
    public void A_spent_budget_is_said_once_and_a_larger_one_goes_on()
    {
        var server = new SimulatedServer(Seed, [Fault.SharedUnseen], driveCount: 8);
        var stopped = server.Investigate(server.Sweep(), runs: 5);
        Assert.Contains("The budget ran out", Headline.Of(CampaignAnalysis.Of(stopped)));
        Assert.Equal(stopped.Steps.Count, server.Investigate(stopped, runs: 0).Steps.Count);

        var finished = server.Investigate(stopped);
        Assert.StartsWith("Confirmed", Headline.Of(CampaignAnalysis.Of(finished)));
        Assert.DoesNotContain("budget", Headline.Of(CampaignAnalysis.Of(finished)));
        Assert.Empty(Investigation.AsRecorded(finished).Forecast(finished.Steps));
    }

    [Fact]
    public void A_paced_load_gets_no_experiment_since_more_threads_would_raise_the_pace()
    {
        var server = new SimulatedServer(Seed, [Fault.Cpu], driveCount: 2);
        var paced = server.Sweep() with
        {
            Manifest = new() { Campaign = server.Campaign with { ExtraArguments = ["-g4096"] } },
        };

        Assert.Equal(paced.Steps, server.Investigate(paced).Steps);
    }

    private static RunStep Scaled(RunStep run, double factor) =>
        run with
        {
            Drives =
            [
                .. run.Drives.Select(drive =>
                    drive with
                    {
                        Measurement = new() { Iops = drive.Measurement!.Iops * factor },
                    }
                ),
            ],
        };
}
