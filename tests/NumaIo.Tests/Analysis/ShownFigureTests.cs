using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Validation;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Analysis;

public class ShownFigureTests
{
    [Fact]
    public void An_interval_ends_at_zero_unless_the_figure_can_be_negative()
    {
        Assert.Equal(0, Estimate.Of([400_000, 200_000])!.Low);
        Assert.Equal(0, new Verdict("S1", "iops", VerdictResult.Pass, "") { Measured = 300, Margin = 1270 }.Low);
        Assert.Equal(-24.412, Estimate.Of([3, -1])!.Low!.Value, 3);
        Assert.Null(Estimate.Of([400_000])!.Low);
    }

    [Fact]
    public void A_half_is_rounded_up_everywhere()
    {
        string[] shown = [Display.Number(6562.5), Display.Brief(6562.5), Scores.Show(6562.5)];

        Assert.All(shown, text => Assert.Equal("6,563", text));
        Assert.Equal("6,563 MiB/s", new Quantity(1, "MiB/s").Show(6562.5));
        Assert.Equal(("562.3", "562.3"), (Display.Number(562.25, 1), Scores.Show(562.25)));
    }
}
