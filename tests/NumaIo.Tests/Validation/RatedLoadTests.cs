using NumaIo.Planning.Points;

namespace NumaIo.Tests.Validation;

public class RatedLoadTests
{
    // At 100K IOPS the made-up drives have a mean latency of 1.28 ms.
    private static readonly Lab AtLoad = new()
    {
        Validation = Spec("2 ms"),
        Workloads = """{ "rate": ["50K", "409.6 MB/s", "unlimited"], "span": ["50%", "100%"] }""",
        Iops = (point, _) => point.Workload.RateIops ?? 200_000,
    };

    [Fact]
    public void A_latency_is_judged_at_its_stated_rate_and_span_alone()
    {
        var rated = AtLoad.Analysis.Verdicts!.All.Where(verdict => verdict.Goal is not null).ToList();

        Assert.Equal("Pass Pass Pass", AtLoad.Results);
        Assert.Equal("Fail Fail Fail", (AtLoad with { Validation = Spec("1 ms") }).Results);
        Assert.Equal(6, rated.Count);
        Assert.All(rated, verdict => Assert.Contains("50% span, 409.6 MB/s pace", verdict.Title));
        Assert.Empty(ValidationChecks.Warnings(AtLoad.Campaign, AtLoad.Plan));
    }

    [Fact]
    public void A_drive_that_did_not_reach_the_rate_is_inconclusive_though_within_the_limit()
    {
        var lab = AtLoad with { Iops = (point, drive) => drive == "S2" ? 90_000 : AtLoad.Iops(point, drive) };

        Assert.Equal("Pass Inconclusive Pass", lab.Results);
        Assert.Contains(lab.Analysis.Verdicts!.All, verdict =>
            verdict.Message.Contains("The rate was not reached: S2 gave", StringComparison.Ordinal)
        );
    }

    [Theory]
    [InlineData(50_000, "2 ms", "Pass Fail Pass")]
    [InlineData(110_000, "1 ms", "Fail Inconclusive Fail")]
    public void A_missed_limit_fails_below_the_rate_and_not_above_it(double iops, string limit, string expected)
    {
        var lab = AtLoad with
        {
            Validation = Spec(limit),
            Iops = (point, drive) => drive == "S2" ? iops : AtLoad.Iops(point, drive),
        };

        Assert.Equal(expected, lab.Results);
    }

    [Theory]
    [InlineData("""{ "rate": "100K" }""")]
    [InlineData("""{ "span": "10%" }""")]
    public void A_plain_rating_is_not_met_by_a_paced_or_narrow_load(string workloads) =>
        Assert.Equal("Inconclusive Inconclusive Inconclusive", new Lab { Workloads = workloads }.Results);

    [Theory]
    [InlineData("-f1G", "Inconclusive Fail Inconclusive")]
    [InlineData("-rdpct90/1", "Inconclusive Fail Inconclusive")]
    [InlineData("--random_distribution=zipf:1.2", "Inconclusive Fail Inconclusive")]
    [InlineData("--random_distribution=random", "Pass Fail Pass")]
    [InlineData("-fr", "Pass Fail Pass")]
    public void An_extra_argument_that_narrows_the_load_can_fail_a_rating_but_not_pass_it(string extra, string expected)
    {
        var lab = new Lab
        {
            Keys = $""" "solo": true, "extraArguments": "{extra}" """,
            Iops = (_, drive) => drive == "S2" ? 50_000 : 100_000,
        };

        Assert.Equal(expected, lab.Results);
    }

    [Theory]
    [InlineData("", 1)]
    [InlineData(""" "span": "10%", """, 2)]
    [InlineData(""" "rate": 1000, """, 2)]
    public void A_rating_whose_load_format_1_would_misread_needs_format_2(string key, int format)
    {
        var lab = new Lab
        {
            Validation =
                $$"""{ "specs": { "ratings": { {{Lab.Read4K}}, "totalQueueDepth": 128, {{key}} "meanLatency": "2 ms" } } }""",
        };

        Assert.Equal(format, lab.Campaign.LeastFormat());
    }

    [Fact]
    public void IOPS_cannot_be_rated_at_a_rate()
    {
        List<string> problems = [];
        (AtLoad with { Validation = Spec("100K").Replace("meanLatency", "iops") }).Read(problems);

        Assert.Contains("a rating of its own", Assert.Single(problems));
    }

    private static string Spec(string limit) =>
        $$"""{ "specs": { "ratings": { {{Lab.Read4K}}, "totalQueueDepth": 128, "rate": "100K", "span": "50%", "meanLatency": "{{limit}}" } } }""";
}
