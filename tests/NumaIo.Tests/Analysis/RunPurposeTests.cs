using NumaIo.Analysis;
using NumaIo.Model.Results;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Analysis;

public class RunPurposeTests
{
    [Theory]
    [InlineData(RunPurpose.Trace)]
    [InlineData(RunPurpose.Experiment)]
    [InlineData(RunPurpose.Search)]
    public void A_run_for_another_purpose_is_in_no_point_fails_no_campaign_and_needs_format_2(RunPurpose purpose)
    {
        var (own, other) = (Run([500]), Run([100]) with { Purpose = purpose });

        var analysis = CampaignAnalysis.Of(
            Synthetic.Record(Server, own, other, other with { Repeat = 2, Failure = "It failed." })
        );

        Assert.Equal([500_000], Assert.Single(analysis.Points).Iops!.Samples);
        Assert.False(analysis.Record.HasFailures);
        Assert.Equal((1, 2), (own.LeastFormat(), other.LeastFormat()));
    }
}
