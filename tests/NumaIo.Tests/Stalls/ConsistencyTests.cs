using MathNet.Numerics.Distributions;
using NumaIo.Model.Metrics;
using static NumaIo.Tests.Stalls.Frozen;

namespace NumaIo.Tests.Stalls;

public class ConsistencyTests
{
    [Fact]
    public void Consistency_is_the_slowest_second_in_a_thousand_over_the_mean()
    {
        Assert.Equal(50, Consistency.Percent([50, 100, 150]));

        // Of 3,000 seconds, three are the worst 0.1%.
        double[] series = [10, 20, 70, double.NaN, .. Even(100, 2995), 200, 200];
        Assert.Equal(70, Consistency.Percent(series));
    }

    [Fact]
    public void Without_a_series_both_figures_are_unknown()
    {
        var measured = new Measurement { Iops = 1000 };
        Assert.Null(Consistency.Percent(measured));
        Assert.Null(Consistency.LongestStallSeconds(measured));
        Assert.Equal(0, Consistency.LongestStallSeconds(Measured(Even(1000, 5))));
    }

    [Theory]
    [InlineData(7, 3)]
    [InlineData(7.5, 2)]
    [InlineData(7.3, 8)]
    [InlineData(0, 2.5)]
    [InlineData(17.4, 2.6)]
    [InlineData(2.5, 15)]
    public void A_stall_is_timed_within_its_seconds(double start, double seconds)
    {
        var stall = Assert.Single(Consistency.Stalls(Even(1000, 20).Freeze(start, seconds)));
        Assert.Equal((start, seconds), (stall.Start, stall.Seconds));
    }

    [Fact]
    public void A_hundred_clean_series_have_no_stall_and_each_shows_one_of_two_seconds()
    {
        foreach (var seed in Enumerable.Range(1, 100))
        {
            var random = new Random(seed);
            var (level, noise) = (Math.Pow(10, 2 + (4 * random.NextDouble())), 0.1 * random.NextDouble());
            double Second(int second) =>
                level * LogNormal.Sample(random, 0, noise) * (seed % 3 == 0 && second % 17 == 0 ? 0.5 : 1);
            double[] series = [.. Enumerable.Range(0, random.Next(20, 3600)).Select(Second)];
            Assert.Empty(Consistency.Stalls(series));

            var start = 2 + ((series.Length - 6) * random.NextDouble());
            var stall = Assert.Single(Consistency.Stalls(series.Freeze(start, 2)));
            Assert.InRange(stall.Start, start - 1, start + 1);
            Assert.InRange(stall.Seconds, 1.4, 2.7);
        }
    }

    [Theory]
    [InlineData(0.3)]
    [InlineData(2)]
    [InlineData(6)]
    public void A_drive_with_few_IOs_a_second_has_empty_seconds_and_no_stall(double iops)
    {
        var random = new Random(1);
        double[] series = [.. Enumerable.Range(0, 3600).Select(_ => (double)Poisson.Sample(random, iops))];
        Assert.Contains(0, series);
        Assert.Empty(Consistency.Stalls(series));
    }

    [Fact]
    public void A_deep_queue_that_completes_in_bursts_is_no_stall()
    {
        var bursts = Measured([.. Enumerable.Range(0, 30).Select(second => second % 3 == 0 ? 512.0 : 0)]);
        Assert.NotEmpty(Consistency.Stalls(bursts));
        Assert.Empty(Consistency.Stalls(bursts with { P50LatencyMs = 3000 }));
    }

    [Fact]
    public void The_slowest_IO_gives_the_end_of_a_stall_that_catching_up_hides()
    {
        var paced = Measured([2000, 2000, 2000, 1200, 0, 0, 6800, 2000, 2000]) with { PauseSeconds = 0.1 };
        Assert.Equal(2.4, Consistency.LongestStallSeconds(paced with { MaxLatencyMs = 7 }));
        Assert.Equal(3, Consistency.LongestStallSeconds(paced with { MaxLatencyMs = 3004 }));
    }

    [Fact]
    public void A_write_cliff_is_no_stall_and_does_not_hide_one()
    {
        double[] cliff = [.. Even(1e6, 60), .. Even(30e3, 40)];
        Assert.Empty(Consistency.Stalls(cliff));
        Assert.Equal(3, Assert.Single(Consistency.Stalls(cliff.Freeze(80, 3))).Seconds);
    }

    [Fact]
    public void A_long_freeze_that_lets_a_few_IOs_through_is_a_stall()
    {
        double[] series = [.. Even(500e3, 20), .. Even(3, 30), .. Even(500e3, 20)];
        Assert.Equal(30, Assert.Single(Consistency.Stalls(series)).Seconds);
    }

    [Fact]
    public void A_gap_is_no_stall_and_adds_nothing_to_one()
    {
        double[] gapped = [.. Even(1000, 10), .. Even(double.NaN, 30), .. Even(1000, 10)];
        Assert.Empty(Consistency.Stalls(gapped));
        Assert.Equal(100, Consistency.Percent(gapped));
        Assert.Equal(2, Assert.Single(Consistency.Stalls(gapped.Freeze(8, 2))).Seconds);
    }
}
