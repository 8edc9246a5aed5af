using NumaIo.Reports;
using NumaIo.Tests.Validation;

namespace NumaIo.Tests.Cli;

public class RateSweepTests
{
    [Theory]
    [InlineData("diskspd", 8, true)]
    [InlineData("diskspd", 1, false)]
    [InlineData("fio", 8, false)]
    public void A_plan_says_when_paced_IOs_would_come_in_bursts(string engine, int depth, bool warns)
    {
        using var folder = new TempFolder();
        var campaign = folder.Write(
            "c.json",
            $$"""{ "targets": { "scratchFiles": 1 }, "oversubscribe": true, "workloads": { "rate": "10K", "queueDepth": {{depth}} } }"""
        );

        var plan = Programs
            .Cli("plan", campaign, "--machine", "epyc-7702p-nps1", "--engine", engine, "--json")
            .Expect(0);

        Assert.Equal(warns, plan.Json["warnings"]!.ToJsonString().Contains("in a burst", StringComparison.Ordinal));
    }

    [Fact]
    public void The_report_draws_latency_against_the_load_that_was_reached()
    {
        var lab = new Lab
        {
            Workloads = """{ "rate": ["unlimited", "400 MB/s", "100 MB/s"] }""",
            Iops = (point, _) => point.Workload.RateIops ?? 200_000,
        };

        var html = HtmlReport.Render(lab.Analysis);

        Assert.Matches(@"100 MB/s pace\\nMB/s reached: 300\\n.*400 MB/s pace\\nMB/s reached: 1,200\\n.*unpaced", html);
        Assert.Contains("p99 latency against load, 3 drives", html);
        Assert.Contains("Mean latency against load, 1 drive", html);
    }
}
