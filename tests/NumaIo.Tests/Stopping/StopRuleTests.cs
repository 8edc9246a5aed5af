using MathNet.Numerics.Distributions;
using NumaIo.Analysis.Stopping;
using NumaIo.Model.Campaigns;
using Xunit.Abstractions;

namespace NumaIo.Tests.Stopping;

/// <summary>Seeded, synthetic series of 240 s, stopped at 1% from 20 s on.</summary>
public class StopRuleTests(ITestOutputHelper output)
{
    private const int Max = 240;
    private const int Trials = 300;

    private static readonly StopRule Rule = new(new(MinSeconds: 20, PrecisionPercent: 1), Max);

    [Theory]
    [InlineData(0.002, 0, 0, 0)]
    [InlineData(0.01, 0, 0, 0)]
    [InlineData(0.03, 0, 0, 0)]
    [InlineData(0.01, 0.5, 0, 0)]
    [InlineData(0.002, 0.8, 0, 0)]
    [InlineData(0.005, 0.8, 0, 0)]
    [InlineData(0.01, 0.8, 0, 0)]
    [InlineData(0.03, 0.8, 0, 0)]
    [InlineData(0.002, 0, 0.05, 0)]
    [InlineData(0.002, 0, 0.2, 0)]
    [InlineData(0.002, 0, 1, 0)]
    [InlineData(0.002, 0, 0, 0.1)]
    [InlineData(0.02, 0, 0, 0.1)]
    [InlineData(0.01, 0.8, 0, 0.1)]
    [InlineData(0.002, 0, 0, 0.025)]
    public void The_result_is_within_one_percent_of_the_full_run_95_times_in_100(double noise, double correlation, double stall, double decline)
    {
        var trials = Enumerable.Range(0, Trials).Select(seed => Series(new Random(seed), noise, correlation, stall, decline))
            .Select(series => (Seconds: StopsAt(series), Series: series))
            .Select(trial => (trial.Seconds, Error: Math.Abs((trial.Series[..trial.Seconds].Average() / trial.Series.Average()) - 1)))
            .ToList();

        var within = trials.Count(trial => trial.Error <= 0.01) / (double)Trials;
        output.WriteLine($"within 1%: {within:P1}; median {trials.Select(trial => trial.Seconds).Order().ElementAt(Trials / 2)} s");
        Assert.InRange(within, 0.95, 1);
    }

    [Fact]
    public void A_steady_drive_takes_at_most_a_quarter_of_the_fixed_270_seconds()
    {
        var seconds = Enumerable.Range(0, Trials).Select(seed => 10 + StopsAt(Series(new Random(seed), 0.002))).Order().ToList();

        output.WriteLine($"with 10 s of warm-up: median {seconds[Trials / 2]} s, 95th percentile {seconds[Trials * 95 / 100]} s, longest {seconds[^1]} s");
        Assert.InRange(seconds[Trials * 95 / 100], 30, 67);
    }

    [Fact]
    public void A_declining_drive_is_never_called_steady() => Assert.Equal(Max, StopsAt(Series(new Random(1), 0.002, decline: 0.1)));

    [Fact]
    public void One_drifting_drive_keeps_all_going_although_the_total_is_flat()
    {
        var random = new Random(1);
        var (falling, rising) = (Series(random, 0.002, decline: 0.1), Series(random, 0.002, decline: -0.1));

        Assert.Equal(StopReason.Drifting, Rule.Look([falling[..100], rising[..100]])!.Reason);
        Assert.Equal(StopReason.Precise, Rule.Look([[.. falling[..100].Zip(rising, (a, b) => a + b)]])!.Reason);
    }

    [Fact]
    public void It_never_stops_before_the_minimum_or_on_counters_that_stand_still()
    {
        Assert.Null(Rule.Look([[.. Enumerable.Repeat(300.0, 19)]]));
        Assert.Equal(StopReason.Precise, Rule.Look([[.. Enumerable.Repeat(300.0, 20)]])!.Reason);
        Assert.Equal(StopReason.NoCounters, Rule.Look([[.. Enumerable.Repeat(300.0, 20)], new double[20]])!.Reason);
    }

    private static int StopsAt(double[] series) => Enumerable.Range(1, Max - 1).FirstOrDefault(seconds => Rule.Look([series[..seconds]])?.Reason == StopReason.Precise, Max);

    /// <param name="stall">The share of a second that is lost, every 2 to 10 s.</param>
    private static double[] Series(Random random, double noise, double correlation = 0, double stall = 0, double decline = 0)
    {
        var (series, wander, nextStall) = (new double[Max], Normal.Sample(random, 0, noise), random.Next(2, 11));
        for (var second = 0; second < Max; second++)
        {
            wander = (correlation * wander) + Normal.Sample(random, 0, noise * Math.Sqrt(1 - (correlation * correlation)));
            series[second] = 520_000 * (1 + wander) * (1 - (decline * second / Max)) * (second == nextStall ? 1 - stall : 1);
            nextStall += second == nextStall ? random.Next(2, 11) : 0;
        }

        return series;
    }
}
