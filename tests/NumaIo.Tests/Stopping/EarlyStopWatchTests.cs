using NumaIo.Model.Campaigns;
using NumaIo.Platform.Counters;
using NumaIo.Runner.Measuring;

namespace NumaIo.Tests.Stopping;

public class EarlyStopWatchTests
{
    private static Ending Watch(Func<double, long?> counterAt)
    {
        var now = TimeSpan.Zero;
        return EarlyStopWatch.Watch(new(20, 1), 240, [() => counterAt(now.TotalSeconds)], () => now, until =>
        {
            // A timer is never on time, and that must not read as noise.
            now = until + TimeSpan.FromMilliseconds(until.Seconds % 3 * 40);
            return false;
        });
    }

    [Fact]
    public void A_steady_counter_ends_the_run_at_the_minimum() =>
        Assert.Equal((StopReason.Precise, 20), Watch(time => (long)(time * 500_000)) is var ending ? (ending.Reason, ending.Seconds) : default);

    [Fact]
    public void A_slowing_counter_runs_to_the_maximum() =>
        Assert.Equal((StopReason.Drifting, 240), Watch(time => (long)((time * 500_000) - (time * time * 50))) is var ending ? (ending.Reason, ending.Seconds) : default);

    [Theory]
    [InlineData(null)]
    [InlineData(0L)]
    public void A_counter_that_fails_or_stands_still_runs_to_the_maximum(long? value) => Assert.Equal(new(StopReason.NoCounters, 240, null, null), Watch(_ => value));

    [Fact]
    public void The_kernels_counters_are_read()
    {
        Assert.Equal(1000 + 24, BlockStat.Sectors("     125        3     1000       40        3        0       24        1        0       44       41\n"));
        Assert.Equal(4096 + 512, ProcessIo.Sum("rchar: 9\nread_bytes: 4096\nwrite_bytes: 512\ncancelled_write_bytes: 7\n", "read_bytes", "write_bytes"));
        Assert.Null(ProcessIo.Sum("rchar: 9\n", "read_bytes"));
    }

    [Fact]
    public void A_campaign_gives_the_limits_and_a_fixed_duration_overrides_them()
    {
        var problems = new List<string>();
        var campaign = CampaignReader.Read("""{ "workloads": {}, "duration": { "MIN": "30s", "max": "4m", "precision": "0.5%" } }"""u8.ToArray(), "c.json", problems);

        Assert.Equal((240, new EarlyStop(30, 0.5)), (campaign.DurationSeconds, campaign.EarlyStop));
        Assert.Null(new CampaignOverrides { Duration = "5s" }.Apply(campaign, problems).EarlyStop);
        Assert.Empty(problems);

        CampaignReader.Read("""{ "workloads": {}, "duration": { "min": "5m", "max": "4m", "precision": 0.01, "precison": 1 } }"""u8.ToArray(), "c.json", problems);
        Assert.Equal(3, problems.Count);
    }
}
