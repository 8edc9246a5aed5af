using System.Net;
using System.Text.RegularExpressions;
using NumaIo.Analysis;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;
using NumaIo.Reports;

namespace NumaIo.Tests.Validation;

public class SheetTests
{
    private static readonly Lab SlowS2 = new() { Iops = (_, drive) => drive == "S2" ? 76_000 : 104_500 };

    [Theory]
    [InlineData(1, 1)]
    [InlineData(2, 2)]
    [InlineData(24, 2)]
    public void A_report_opens_with_one_table_that_has_every_drive(int drives, int scopes)
    {
        var sheet = Sheet(
            (
                new Lab() with
                {
                    Machine = Synthetic.Machine(cores: 96, drives: drives),
                    Keys = $""" "solo": true, "driveCounts": {drives} """,
                }
            ).Analysis
        );

        Assert.Single(Regex.Matches(sheet, "<table"));
        Assert.Equal(drives * scopes, Regex.Count(Text(sheet), @"100,000 IOPS \+5\.3% pass"));
        Assert.All(Enumerable.Range(1, drives), number => Assert.Single(Regex.Matches(sheet, $@"""n"">S{number}<br>")));
        Assert.EndsWith("Name Date Signature", Text(sheet));
    }

    [Fact]
    public void The_failed_drive_comes_first_with_its_margin_and_reason()
    {
        var text = Text(Sheet(SlowS2.Analysis));

        Assert.Contains(
            "IOPS 100,000 IOPS limit ≥ 95,000 IOPS alone 4×32 76,000 IOPS −20.0% fail 1 104,500 IOPS +10.0% pass",
            text
        );
        Assert.Contains(
            "fail S2: 4KiB random reads at a total depth of 128: the IOPS must be at least 95,000 IOPS",
            text
        );
        Assert.Contains("Drive state filled and in steady state", text);
    }

    [Fact]
    public void A_latency_under_its_ceiling_has_a_positive_margin()
    {
        static double? Margin(string limit) =>
            new Lab
            {
                Validation =
                    $$"""{ "specs": { "ratings": { {{Lab.Read4K}}, "totalQueueDepth": 128, "meanLatency": "{{limit}}" } } }""",
            }
                .Analysis.Verdicts!.All.First(verdict => verdict.Goal is not null)
                .HeadroomPercent;

        // 128 I/Os in flight at 100,000 IOPS take 1.28 ms each.
        Assert.Equal(20, Margin("1.6 ms")!.Value, precision: 3);
        Assert.Equal(-28, Margin("1 ms")!.Value, precision: 3);
    }

    [Fact]
    public void What_a_signer_must_know_is_marked_above_the_table_and_beside_the_signature()
    {
        var lab = new Lab
        {
            State = DriveState.NotSteady,
            Validation = Lab.Rated100K.Replace(
                "\"tolerance\"",
                "\"model\": \"Other\", \"source\": \"<i>sheet\", \"tolerance\""
            ),
        };

        var sheet = Sheet(CampaignAnalysis.Of(lab.Record with { State = CampaignState.Interrupted }));

        Assert.Contains(
            "Synthetic data. These figures are of no real drive. Unfinished. The campaign is interrupted",
            Text(sheet)
        );
        Assert.Contains(
            "Overall verdict inconclusive Synthetic data. Unfinished. Another drive's spec. Name",
            Text(sheet)
        );
        Assert.Single(Regex.Matches(sheet, "Steady state was not reached"));
        Assert.Contains("&lt;i&gt;sheet", sheet);
    }

    [Fact]
    public void A_pass_names_the_ratings_and_specs_that_it_leaves_out_and_the_engines_options()
    {
        var lab = new Lab
        {
            Keys = """ "solo": true, "extraArguments": "-l" """,
            Validation = $$"""
                { "onlyMeasured": true, "specs": [
                  { "name": "general", "ratings": { {{Lab.Read4K}}, "iops": "900K" } },
                  { "name": "own", "model": "{{new Lab().Machine.Drives[0].Model}}", "ratings": [
                    { {{Lab.Read4K}}, "iops": "90K" }, { {{Lab.Read4K}}, "totalQueueDepth": 1, "iops": "9K" } ] } ] }
                """,
        };

        var text = Text(Sheet(lab.Analysis));

        Assert.Contains("Ratings left out. The spec general is not applied", text);
        Assert.Contains("\"onlyMeasured\": 4KiB random reads at a total depth of 1.", text);
        Assert.Contains("Engine options -l", text);
        Assert.Contains("Overall verdict pass Synthetic data. Ratings left out.", text);
        Assert.Contains(ValidationChecks.Warnings(lab.Campaign, lab.Plan), warning =>
            warning.Contains("general is not applied")
        );
    }

    private static string Sheet(CampaignAnalysis analysis)
    {
        var html = HtmlReport.Render(analysis, chartProblem: "No charts.");
        return Regex.Match(html, @"(?s)<main>\s*<section id=""verdicts"">(.*?)<details").Groups[1].Value;
    }

    private static string Text(string html) => WebUtility.HtmlDecode(Regex.Replace(html, @"(\s|<[^>]*>)+", " ")).Trim();
}
