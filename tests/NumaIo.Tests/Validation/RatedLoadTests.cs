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
    [InlineData("""{ "rate": "100K" }""")]
    [InlineData("""{ "span": "10%" }""")]
    public void A_plain_rating_is_not_met_by_a_paced_or_narrow_load(string workloads) =>
        Assert.Equal("Inconclusive Inconclusive Inconclusive", new Lab { Workloads = workloads }.Results);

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
