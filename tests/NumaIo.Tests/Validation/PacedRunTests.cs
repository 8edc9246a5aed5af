using NumaIo.Analysis.Validation;
using NumaIo.Planning.Points;

namespace NumaIo.Tests.Validation;

public class PacedRunTests
{
    [Theory]
    [InlineData("--rate_iops=100", 400)]
    [InlineData("-g100i", 100_000)]
    [InlineData("--thinktime=10", 900_000)]
    public void A_paced_run_neither_meets_nor_misses_a_rating(string argument, double iops)
    {
        var lab = new Lab { Keys = $$""" "solo": true, "extraArguments": ["{{argument}}"] """, Iops = (_, _) => iops };
        var analysis = lab.Analysis;
        var rated = analysis.Verdicts!.All.Where(verdict => verdict.Goal?.Rating is not null).ToList();

        Assert.Equal("Inconclusive Inconclusive Inconclusive", lab.Results);
        Assert.Equal(6, rated.Count(verdict => verdict.Message.Contains("paced the run", StringComparison.Ordinal)));
        Assert.DoesNotContain(analysis.Findings, finding => finding.Id == "above-rating");
        Assert.Contains(ValidationChecks.Warnings(lab.Campaign, lab.Plan), warning =>
            warning.Contains("rates unpaced loads", StringComparison.Ordinal)
        );
    }

    [Fact]
    public void The_campaigns_own_limit_is_still_judged_and_says_which_p99_it_took()
    {
        var lab = new Lab
        {
            Validation = """{ "require": { "p99Latency": "1 ms" } }""",
            Keys = """ "extraArguments": ["--rate_iops=100"] """,
        };

        var verdict = lab.Analysis.Verdicts!.All.First(verdict => verdict.Requirement == "p99-latency");

        Assert.Equal(VerdictResult.Fail, verdict.Result);
        Assert.StartsWith("2.56 ms (this drive's own, in its worst repeat) against", verdict.Message);
    }
}
