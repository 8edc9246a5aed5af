using NumaIo.Analysis.Investigating;

namespace NumaIo.Tests.Investigating;

public class ContrastTests
{
    [Fact]
    public void The_two_means_give_the_change_however_noisy_the_runs()
    {
        double[] control = [10, 90],
            treatment = [40, 90];

        Assert.Equal(30, Contrast.Mean(control)!.Value, 9);
        Assert.Equal(60, Contrast.Mean(treatment)!.Value, 9);
        Assert.Equal(100, Contrast.Of(control, treatment)!.ChangePercent, 9);
        Assert.Null(Contrast.Mean([]));
    }
}
