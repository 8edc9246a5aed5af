using System.Text.Json;
using NumaIo.Analysis;
using NumaIo.Analysis.Health;
using NumaIo.Analysis.Rules;
using NumaIo.Analysis.Validation;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Validation;

public class VerdictTests
{
    private static readonly Lab SlowS2 = new() { Iops = (_, drive) => drive == "S2" ? 80_000 : 100_000 };

    [Theory]
    [InlineData(95_000, "Pass Pass Pass", ExitCode.Done)]
    [InlineData(94_999, "Pass Fail Pass", ExitCode.CheckFailed)]
    public void The_mean_must_reach_the_rating_less_its_tolerance(double iops, string results, ExitCode code)
    {
        var lab = new Lab { Iops = (_, drive) => drive == "S2" ? iops : 100_000 };

        Assert.Equal((results, code), (lab.Results, Outcome.Of(lab.Analysis)));
        Assert.All(Figures(lab, "S2"), verdict => Assert.Equal(127.06, verdict.Margin!.Value, 2));
        Assert.All(Figures(lab, "S2"), verdict => Assert.Contains("interval includes the limit", verdict.Message));
    }

    [Fact]
    public void A_drive_is_judged_alone_and_together()
    {
        var lab = new Lab { Iops = (point, drive) => drive == "S2" && point.Drives.Count == 1 ? 80_000 : 100_000 };

        Assert.Equal([(Scope.Alone, VerdictResult.Fail), (Scope.Together, VerdictResult.Pass)], Figures(lab, "S2").Select(verdict => (verdict.Scope!.Value, verdict.Result)));
    }

    // 100,000 IOPS of 4 KiB are 409.6 MB/s or 390.625 MiB/s; at depth 128 each takes 1.28 ms, and the made-up p99 is twice that.
    [Theory]
    [InlineData("throughput", "409.6 MB/s", 409.6, VerdictResult.Pass)]
    [InlineData("throughput", "400 MiB/s", 390.625, VerdictResult.Fail)]
    [InlineData("throughput", "0.41GB/s", 0.4096, VerdictResult.Fail)]
    [InlineData("meanLatency", "1300 \u00B5s", 1280, VerdictResult.Pass)]
    [InlineData("meanLatency", "1.2 ms", 1.28, VerdictResult.Fail)]
    [InlineData("p99Latency", "2.5 ms", 2.56, VerdictResult.Fail)]
    public void A_result_is_converted_to_the_ratings_unit(string key, string figure, double measured, VerdictResult result)
    {
        var verdict = Figures(new Lab { Validation = $$"""{ "specs": { "ratings": { {{Lab.Read4K}}, "totalQueueDepth": 128, "{{key}}": "{{figure}}" } } }""" }, "S1")[0];

        Assert.Equal((measured, result), (Math.Round(verdict.Measured!.Value, measured < 1 ? 4 : 3), verdict.Result));
    }

    [Theory]
    [InlineData(0, DriveState.Unknown, "Pass Fail Pass")]
    [InlineData(0, DriveState.Filled, "Pass Fail Pass")]
    [InlineData(0, DriveState.NotSteady, "Inconclusive Inconclusive Inconclusive")]
    [InlineData(30, DriveState.Unknown, "Inconclusive Inconclusive Inconclusive")]
    [InlineData(100, DriveState.Filled, "Inconclusive Inconclusive Inconclusive")]
    [InlineData(100, DriveState.Steady, "Pass Fail Pass")]
    public void Writes_are_judged_only_in_steady_state_and_reads_unless_it_was_missed(int writes, DriveState state, string results) => Assert.Equal(
        results,
        (SlowS2 with { State = state, Workloads = $$"""{ "writePercent": {{writes}} }""", Validation = Lab.Rated100K.Replace("t\": 0", $"t\": {writes}") }).Results);

    [Theory]
    [InlineData(DriveState.Steady, "Pass Pass Pass")]
    [InlineData(DriveState.Unknown, "Pass Inconclusive Pass")]
    public void A_result_far_above_its_rating_is_flagged_and_proves_nothing_on_an_unfilled_drive(DriveState state, string results)
    {
        var lab = new Lab { State = state, Iops = (_, drive) => drive == "S2" ? 130_000 : 120_000 };

        Assert.Equal(results, lab.Results);
        Assert.Equal(["S2"], lab.Analysis.Findings.Single(finding => finding.Id == "above-rating").Drives);
    }

    [Fact]
    public void Saturated_cores_excuse_a_shortfall_and_spoil_no_pass()
    {
        var lab = SlowS2 with { Kernel = 94 };

        Assert.Equal(("Pass Inconclusive Pass", ExitCode.Inconclusive), (lab.Results, Outcome.Of(lab.Analysis)));
    }

    [Theory]
    [InlineData(60, 60, "Pass Fail Pass")]
    [InlineData(80, 80, "Pass Inconclusive Pass")]
    [InlineData(100, 20, "Pass Inconclusive Pass")]
    public void A_shortfall_fails_a_drive_only_when_its_CPUs_had_room(double firstCpu, double otherCpus, string results)
    {
        static RunStep Busy(RunStep run, double first, double others) => run with
        {
            Cpu = [.. run.Cpu!.Select(cpu => cpu with { User = 0, Kernel = run.Point.Drives.Any(drive => drive.Cpus[0] == new CpuId(cpu.Group, cpu.Index)) ? first : others })],
        };

        var analysis = CampaignAnalysis.Of(SlowS2.Record with { Steps = [.. SlowS2.Record.Runs.Select(run => Busy(run, firstCpu, otherCpus))] });

        Assert.Equal(results, string.Join(' ', analysis.Verdicts!.Drives.OrderBy(drive => drive.Target.Key).Select(drive => drive.Result)));
    }

    [Theory]
    [InlineData("S2", "Pass Inconclusive Pass")]
    [InlineData("S3", "Pass Fail Pass")]
    public void A_degraded_link_excuses_only_its_own_drive(string degraded, string results) => Assert.Equal(results, (SlowS2 with
    {
        Machine = SlowS2.Machine with { Drives = [.. SlowS2.Machine.Drives.Select(drive => drive.Serial == degraded ? drive with { Pcie = drive.Pcie! with { Width = 1 } } : drive)] },
    }).Results);

    [Theory]
    [InlineData("\"remote\", \"local\"", "Pass Pass Pass")]
    [InlineData("\"remote\"", "Inconclusive Inconclusive Inconclusive")]
    public void A_control_placement_fails_no_drive(string placements, string results) => Assert.Equal(
        results, new Lab { Keys = $"\"placements\": [{placements}]", Iops = (point, _) => point.Placement == Placement.Remote ? 50_000 : 100_000 }.Results);

    [Theory]
    [InlineData("fio failed with error 61: fio: io_u error on file /dev/nvme1n1", false, "Fail")]
    [InlineData("DiskSpd exited with code 1: t[0] error during read error code: 1117)", false, "Fail")]
    [InlineData("DiskSpd counted I/Os that failed or moved less than a block.", false, "Fail")]
    [InlineData("S2 is no longer at #2", true, "Fail")]
    [InlineData("fio failed with error 12: Cannot allocate memory", false, "Inconclusive")]
    [InlineData("DiskSpd exited with code 1: t[0] error during read error code: 1450)", false, "Inconclusive")]
    [InlineData("DiskSpd wrote no report.", false, "Inconclusive")]
    public void Only_a_drives_own_fault_fails_it_and_never_its_neighbours(string failure, bool gone, string result)
    {
        var lab = new Lab().WithS2(drive => drive with { Measurement = null, Failure = failure, Gone = gone });

        Assert.Equal(($"Inconclusive {result} Inconclusive", ExitCode.Failed), (lab.Results, Outcome.Of(lab.Analysis)));
    }

    [Theory]
    [InlineData(true, 0, false, Verdict.Errors)]
    [InlineData(false, 1, false, Verdict.Health)]
    [InlineData(false, 0, true, Verdict.Errors)]
    public void A_reset_a_media_error_or_a_disappearance_in_the_fill_fails_the_drive(bool reset, int mediaErrors, bool gone, string requirement)
    {
        var lab = new Lab();
        var fill = new FillStep
        {
            Fill = 1,
            Drives = [new("S2", 1 << 20, 1, 0, 0)],
            Watched = [new(lab.Plan.Targets.Single(target => target.Key == "S2"), new(Lab.Healthy), new(Lab.Healthy with { MediaErrors = mediaErrors }), gone)],
            SystemLog = new(reset ? [new(SystemEventKind.Reset, "stornvme 129", "A reset was issued") { Drives = ["S2"] }] : []),
        };
        var saved = JsonSerializer.Deserialize<FillStep>(JsonFormat.Write(fill), JsonFormat.Options)!;

        var analysis = CampaignAnalysis.Of(lab.Record with { Steps = [saved, .. lab.Record.Steps] });

        Assert.Equal([("S2", requirement)], analysis.Verdicts!.All.Where(verdict => verdict.Result == VerdictResult.Fail).Select(verdict => (verdict.Drive!, verdict.Requirement)));
    }

    [Fact]
    public void A_damaged_manifest_is_never_a_pass()
    {
        var damage = new DamagedFile("numaio.json", "it is cut short");
        var record = SlowS2.Record with { Manifest = new() { Campaign = new() { Name = "lost", Workloads = [] } }, Damaged = [damage], ManifestDamage = damage };

        var analysis = CampaignAnalysis.Of(record);

        Assert.Equal(ExitCode.Inconclusive, Outcome.OfVerdicts(analysis));
        Assert.Contains("Nothing can be judged", NumaIo.Reports.HtmlReport.Render(analysis));
        Assert.Contains("<error", NumaIo.Reports.JUnitExport.Render(analysis));
    }

    [Fact]
    public void A_write_error_in_the_fill_fails_the_drive()
    {
        var record = new Lab().Record;
        var fill = new FillStep { Fill = 1, Drives = [new("S2", 1 << 20, 1, 0, 0, Failure: "fio failed with error 5.")] };

        var failed = CampaignAnalysis.Of(record with { Steps = [fill, .. record.Steps] }).Verdicts!.All.Single(verdict => verdict.Result == VerdictResult.Fail);

        Assert.Equal(("S2", Verdict.Errors), (failed.Drive, failed.Requirement));
    }

    [Theory]
    [InlineData(SystemEventKind.Reset, "S2", "Pass Fail Pass")]
    [InlineData(SystemEventKind.Retry, "S2", "Pass Pass Pass")]
    [InlineData(SystemEventKind.Reset, null, "Inconclusive Inconclusive Inconclusive")]
    public void A_logged_reset_fails_the_drive_that_it_names(SystemEventKind kind, string? drive, string results)
    {
        var lab = new Lab { Log = new([new(kind, "stornvme 129", "A reset was issued") { Drives = drive is null ? [] : [drive] }]) };

        Assert.Equal(results, lab.Results);
        Assert.Single(lab.Analysis.Findings, finding => finding.Id == "system-events");
    }

    [Theory]
    [InlineData(4, 0, 0, "critical-warning", "Pass Fail Pass")]
    [InlineData(0, 1, 0, "media-errors", "Pass Fail Pass")]
    [InlineData(0, 0, 9, "thermal-throttling", "Pass Pass Pass")]
    public void Health_is_reported_on_its_own_drive(int warning, int mediaErrors, int throttled, string id, string results)
    {
        var lab = new Lab().WithS2(drive => drive with { HealthAfter = new(Lab.Healthy with { CriticalWarning = warning, MediaErrors = mediaErrors, ThrottleSeconds = throttled }) });

        Assert.Equal(results, lab.Results);
        Assert.Equal(["S2"], lab.Analysis.Findings.Single(finding => finding.Id == id).Drives);
    }

    [Fact]
    public void Old_media_errors_warn_and_a_drive_that_will_not_answer_is_never_healthy()
    {
        var worn = new HealthReading(Lab.Healthy with { MediaErrors = 3 });
        var old = new Lab().WithS2(drive => drive with { HealthBefore = worn, HealthAfter = worn });
        var silent = new Lab().WithS2(drive => drive with { HealthAfter = HealthReading.Failed("no answer") });

        Assert.Equal(("Pass Pass Pass", Severity.Warning), (old.Results, old.Analysis.Findings.Single(finding => finding.Id == "media-errors").Severity));
        Assert.Equal("Pass Inconclusive Pass", silent.Results);
        Assert.Equal(HealthStatus.Unknown, DriveHealth.Of(silent.Record).Single(drive => drive.Target.Key == "S2").Status);
    }

    [Theory]
    [InlineData("\"scalingEfficiency\": \"90%\"", null, 90, VerdictResult.Pass)]
    [InlineData("\"scalingEfficiency\": 0.91", null, 90, VerdictResult.Fail)]
    [InlineData("\"kernelTimePerIo\": \"17 us\"", null, 17.8, VerdictResult.Fail)]
    [InlineData("\"p99Latency\": \"3 ms\"", "S1", 2.8, VerdictResult.Pass)]
    public void A_campaign_can_set_its_own_limits(string limit, string? drive, double measured, VerdictResult result)
    {
        var lab = new Lab { Validation = $$"""{ "require": [ { {{limit}} } ] }""", Iops = (point, _) => point.Drives.Count > 1 ? 90_000 : 100_000 };

        var verdict = Figures(lab, drive).Single(verdict => verdict.Scope == Scope.Together);

        Assert.Equal((measured, result, result), (Math.Round(verdict.Measured!.Value, 1), verdict.Result, lab.Analysis.Verdicts!.Overall));
    }

    [Fact]
    public void What_was_not_measured_never_passes()
    {
        var record = new Lab().Record;
        var otherDepth = new Lab { Workloads = """{ "queueDepth": 64 }""" };

        Assert.Equal("Inconclusive Inconclusive Inconclusive", otherDepth.Results);
        Assert.Equal("Inconclusive Inconclusive Inconclusive", (otherDepth with { Validation = Lab.Rated100K.Insert(1, "\"onlyMeasured\": true,") }).Results);
        Assert.Equal(["Inconclusive", "Inconclusive", "Pass"], new Lab { Keys = "\"driveCounts\": [1]" }.Results.Split(' ').Order());
        Assert.Equal(VerdictResult.Inconclusive, CampaignAnalysis.Of(record with { Steps = [.. record.Runs.Where(run => run.Drives.Count < 3)] }).Verdicts!.Overall);
        Assert.Equal(VerdictResult.Inconclusive, CampaignAnalysis.Of(record with { State = CampaignState.Running }).Verdicts!.Overall);
    }

    [Theory]
    [InlineData(CampaignState.Interrupted, ExitCode.Interrupted)]
    [InlineData(CampaignState.Paused, ExitCode.Paused)]
    public void An_unfinished_campaign_says_so_before_it_says_fail(CampaignState state, ExitCode code)
    {
        var analysis = CampaignAnalysis.Of(SlowS2.Record with { State = state });

        Assert.Equal((code, ExitCode.CheckFailed), (Outcome.Of(analysis), Outcome.OfVerdicts(analysis)));
    }

    [Theory]
    [InlineData(CampaignState.Running, ExitCode.Done)]
    [InlineData(CampaignState.Interrupted, ExitCode.Inconclusive)]
    [InlineData(CampaignState.Paused, ExitCode.Inconclusive)]
    public void A_campaign_that_stopped_short_has_not_passed(CampaignState state, ExitCode code) =>
        Assert.Equal(code, Outcome.OfVerdicts(CampaignAnalysis.Of(new Lab().Record with { State = state })));

    [Fact]
    public void A_built_in_spec_judges_a_matching_drive_only_when_the_campaign_asks()
    {
        var lab = new Lab { Validation = "{}", Workloads = """{ "queueDepth": 128 }""", Iops = (_, _) => 500_000 };
        var micron = lab with { Machine = lab.Machine with { Drives = [.. lab.Machine.Drives.Select(drive => drive.Serial == "S3" ? drive : drive with { Model = "Micron_7300_MTFDHBE1T9TDF" })] } };

        Assert.Equal("Pass Pass Inconclusive", micron.Results);
        Assert.Null((micron with { Validation = "null" }).Analysis.Verdicts);
        Assert.Null(lab.Analysis.Verdicts);
        Assert.Equal(VerdictResult.Fail, lab.WithS2(drive => drive with { Gone = true }).Analysis.Verdicts!.Overall);
        Assert.Equal(ExitCode.Inconclusive, Outcome.Of(lab.WithS2(drive => drive with { HealthAfter = HealthReading.Failed("no answer") }).Analysis));
    }

    [Fact]
    public void A_saved_campaign_and_its_runs_are_judged_the_same()
    {
        static T Saved<T>(T value) => JsonSerializer.Deserialize<T>(JsonFormat.Write(value), JsonFormat.Options)!;

        var record = (SlowS2 with { Log = new([new(SystemEventKind.Reset, "kernel", "reset") { Drives = ["S3"], Count = 2 }]) }).Record;

        Assert.Equal(
            CampaignAnalysis.Of(record).Verdicts!.All,
            CampaignAnalysis.Of(record with { Manifest = Saved(record.Manifest), Steps = [.. record.Runs.Select(Saved)] }).Verdicts!.All);
    }

    private static List<Verdict> Figures(Lab lab, string? drive) => [.. lab.Analysis.Verdicts!.All.Where(verdict => verdict.Drive == drive && verdict.Goal is not null)];
}
