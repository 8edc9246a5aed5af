using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Sections;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Findings;

public class TrustFindingsTests
{
    [Theory]
    [InlineData(45, true)]
    [InlineData(35, false)]
    public void Repeats_far_apart_are_unstable(double apart, bool fires) => Assert.Equal(
        fires ? ["unstable"] : [],
        Diagnose(Run([500 - apart]), Run([500]) with { Repeat = 2 }, Run([500 + apart]) with { Repeat = 3 }).Ids());

    [Theory]
    [InlineData(60, 410, true)]
    [InlineData(60, 440, false)]
    [InlineData(6, 100, false)]
    public void A_run_that_drifts_is_unstable_if_it_is_long_enough_to_tell(int seconds, double late, bool fires) =>
        Assert.Equal(fires ? ["unstable"] : [], Diagnose(WithSeries(seconds, second => second < seconds / 2 ? 500 : late)).Ids());

    [Theory]
    [InlineData(140, true)]
    [InlineData(110, false)]
    public void A_run_that_swings_from_second_to_second_is_unstable(double swing, bool fires) =>
        Assert.Equal(fires ? ["unstable"] : [], Diagnose(WithSeries(60, second => second % 2 == 0 ? 500 + swing : 500 - swing)).Ids());

    [Theory]
    [InlineData(99, 0, true)]
    [InlineData(80, 0, false)]
    [InlineData(0, 99, false)]
    public void A_busy_program_outside_the_pinned_CPUs_is_background_load(double user, double kernel, bool fires)
    {
        var run = Run([500]).WithCpu(cpu => cpu.Index == 9 ? cpu with { User = user, Kernel = kernel } : cpu);
        Assert.Equal(fires ? ["background-load"] : [], Diagnose(run).Ids());
        Assert.Empty(Diagnose(run.Unpinned()));
    }

    [Fact]
    public void Load_seen_only_at_the_start_is_information()
    {
        Assert.Equal([("background-load", Severity.Info)], WithFacts(new() { BackgroundCpus = 3 }).Select(finding => (finding.Id, finding.Severity)));
        Assert.Empty(WithFacts(new() { BackgroundCpus = 0.5 }));
    }

    [Fact]
    public void Settings_that_bias_results_make_one_finding()
    {
        var finding = Assert.Single(WithFacts(new() { PowerPlan = "Balanced", SavesPower = true, Hypervisor = HypervisorRole.Root, Vbs = true }));
        Assert.Equal(("host-settings", Severity.Info), (finding.Id, finding.Severity));
        Assert.Matches("Balanced.*Virtualisation-based security.*powercfg", finding.Message);
        Assert.Empty(WithFacts(new() { PowerPlan = "High performance", SavesPower = false, Hypervisor = HypervisorRole.None }));
        Assert.Empty(WithFacts(new()));
    }

    [Theory]
    [InlineData(60, true)]
    [InlineData(50, false)]
    public void CPU_times_that_differ_from_DiskSpds_are_flagged(double theirKernel, bool fires) =>
        Assert.Equal(fires ? ["cpu-times-disagree"] : [], Diagnose(Run([500], kernel: 40) with { EngineCpu = Run([500], theirKernel).Cpu }).Ids());

    [Fact]
    public void CPUs_that_only_one_of_them_timed_are_flagged() => Assert.Contains(
        "CPUs 0:0-63 and DiskSpd 0:0-31", Diagnose(Run([500]) with { EngineCpu = [.. Run([500]).Cpu!.Take(32)] }).One("cpu-times-disagree").Seen);

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void Only_a_run_that_NumaIo_made_can_be_retried(bool imported)
    {
        var record = Synthetic.Record(Server, Run([500]) with { Failure = "no report" });
        var finding = (record with { Manifest = record.Manifest with { Imported = imported } }).Diagnose().One("run-failed");
        Assert.Equal(!imported, finding.Message.Contains("--retry-failed", StringComparison.Ordinal));
    }

    [Fact]
    public void The_report_folds_information_away_but_never_a_warning()
    {
        Finding[] findings = [.. Enumerable.Range(1, 6).Select(n => new Finding($"rule-{n}", n < 6 ? Severity.Warning : Severity.Info, "Seen."))];
        var analysis = CampaignAnalysis.Of(Synthetic.Record(Server, Run([500]))) with { Findings = findings };
        var html = AnswerSection.Of(analysis, new(analysis), ChartSet.None, null).Body.Html;
        Assert.Contains("<summary>1 more: rule-6</summary>", html);
    }

    [Fact]
    public void Every_rule_is_on_the_findings_page()
    {
        var page = File.ReadAllText(Repository.At("docs", "findings.md"));
        var ids = typeof(Finding).Assembly.GetTypes().Where(type => type.Name.EndsWith("Rule", StringComparison.Ordinal))
            .SelectMany(type => type.GetFields()).Where(field => field.IsLiteral && field.Name.EndsWith("Id", StringComparison.Ordinal))
            .Select(field => field.GetRawConstantValue()).OfType<string>().ToList();
        Assert.Contains("slow-drive", ids);
        Assert.All(ids, id => Assert.Contains($"| `{id}` |", page));
    }

    private static RunStep WithSeries(int seconds, Func<int, double> thousands)
    {
        var run = Run([500]);
        var series = Enumerable.Range(0, seconds).Select(second => thousands(second) * 1000).ToList();
        return run with { Drives = [run.Drives[0] with { Measurement = run.Drives[0].Measurement! with { IopsSeries = series } }] };
    }

    private static IReadOnlyList<Finding> WithFacts(HostFacts facts)
    {
        var record = Synthetic.Record(Server, Run([500]));
        return (record with { Boots = [record.Boots[0] with { Facts = facts }] }).Diagnose();
    }
}
