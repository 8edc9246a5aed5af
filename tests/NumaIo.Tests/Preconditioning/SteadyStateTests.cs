using NumaIo.Analysis.Preconditioning;

namespace NumaIo.Tests.Preconditioning;

public class SteadyStateTests
{
    [Theory]
    [InlineData(new double[] { 100, 98, 96, 94, 92 }, true, 8.33, 8.33)]
    [InlineData(new double[] { 106, 103, 100, 97, 94 }, false, 12, 12)]
    [InlineData(new double[] { 100, 111, 89, 111, 100 }, false, 21.53, 0)]
    [InlineData(new double[] { 90, 110, 100, 110, 90 }, true, 20, 0)]
    [InlineData(new double[] { 900, 300, 100, 100, 100, 100, 100 }, true, 0, 0)]
    public void The_last_five_rounds_are_judged_on_range_and_slope(double[] rounds, bool steady, double range, double slope)
    {
        var judged = SteadyState.Of(rounds)!;

        Assert.Equal((steady, range, slope), (judged.Holds, Math.Round(judged.RangePercent, 2), Math.Round(judged.SlopePercent, 2)));
    }

    [Fact]
    public void Four_rounds_or_no_IO_are_never_steady()
    {
        Assert.Null(SteadyState.ReachedAfter([100, 100, 100, 100]));
        Assert.Null(SteadyState.ReachedAfter([0, 0, 0, 0, 0]));
    }
}
