using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Reports;

public class HeadlineTests
{
    private static string Of(CampaignRecord record, params Finding[] findings) =>
        Headline.Of(record.Analysed() with { Findings = findings });

    [Fact]
    public void It_gives_the_total_and_how_far_that_is_from_linear() =>
        Assert.StartsWith(
            "8 synthetic drives gave 2M IOPS (7,813 MiB/s) on 4KiB random reads, 4 threads at depth 32. "
                + "That is 48% of linear scaling, which would be 4.16M IOPS (8 times the first drive alone).",
            Of(SampleRecords.Small(repeats: 1))
        );

    [Fact]
    public void It_ends_with_the_summary_of_the_gravest_finding() =>
        Assert.EndsWith(
            "shortfall. S3 ran at 0.5 of the others.",
            Of(
                SampleRecords.Small(),
                new("a", Severity.Info, "All is well."),
                new("b", Severity.Warning, "S3 ran at 0.5 of the others.") { Detail = "It did so twice." }
            )
        );

    [Fact]
    public void A_full_stop_in_a_name_does_not_cut_it_short() =>
        Assert.EndsWith(
            "No. Seven ran hot.",
            Of(SampleRecords.Small(), new Finding("a", Severity.Warning, "No. Seven ran hot."))
        );

    [Fact]
    public void Files_on_one_device_get_no_scaling_verdict()
    {
        var headline = Headline.Of(SampleRecords.FilesOnOneDevice().Analysed());
        Assert.Contains("not how drives scale", headline);
        Assert.DoesNotContain("linear", headline);
    }

    [Fact]
    public void One_drive_says_nothing_about_scaling()
    {
        var record = SampleRecords.Small();
        Assert.Contains("says nothing about scaling", Of(record with { Steps = [record.Steps[0]] }));
    }

    [Fact]
    public void Without_a_one_drive_figure_efficiency_is_unknown()
    {
        var record = SampleRecords.Small();
        Assert.Contains("scaling efficiency is unknown", Of(record with { Steps = [record.Steps[3]] }));
    }

    [Fact]
    public void With_no_counted_run_there_is_no_figure() =>
        Assert.Equal(
            "No run counts, so there are no figures. All 12 runs failed.",
            Headline.Of(SampleRecords.Small().WithRuns(run => SampleRecords.Fail(run)).Analysed())
        );

    [Theory]
    [InlineData(CampaignState.Running, "The campaign is still running: so far, 8")]
    [InlineData(CampaignState.Interrupted, "The campaign is interrupted and not finished: so far, 8")]
    [InlineData(CampaignState.Paused, "The campaign is paused and not finished: so far, 8")]
    public void An_unfinished_campaign_says_so_first(CampaignState state, string opening) =>
        Assert.StartsWith(opening, Of(SampleRecords.Small() with { State = state }));

    [Fact]
    public void The_best_of_several_profiles_is_called_that_and_the_worst_is_named()
    {
        var headline = Of(SampleRecords.Large(depths: 1));
        Assert.Contains("the highest of 4 set-ups (ccx, local placement)", headline);
        Assert.Contains("The lowest for that workload (nps1, local placement)", headline);
    }
}
