using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Model.Machines;
using NumaIo.Tests.Engines;

namespace NumaIo.Tests.Stalls;

public class EngineSeriesTests
{
    [Fact]
    public void A_stopped_fio_logs_a_mean_over_the_gap_whose_IOs_came_before_it()
    {
        // 200 I/Os in the first 100 ms of a gap of 3,100 ms.
        var series = new FioIopsLog([Lines(250, 8) + "5100, 64, 0\n" + Lines(5350, 8)]).Series(7);
        Assert.Equal([2000, 2000, 198.4, 0, 0, 1800, 2000], series);
    }

    [Fact]
    public void A_late_timer_does_not_spread_a_drives_recovery_over_its_stall() =>
        Assert.Equal([2000, 2000, 0, 0, 0], new FioIopsLog([Lines(250, 8) + Lines(5270, 8)]).Series(7).Take(5));

    [Theory]
    [InlineData(0, new double[] { 0, 0, 0, 2000, 2000 })]
    [InlineData(3000, new double[] { 2000, 2000, 0, 0, 0 })]
    public void The_time_of_fios_report_tells_a_first_stall_from_a_last(long openedBy, double[] expected) =>
        Assert.Equal(
            expected,
            new FioIopsLog([Lines(3250, 8)]).Series(5, DateTimeOffset.FromUnixTimeMilliseconds(openedBy))
        );

    [Theory]
    [InlineData(new double[] { 900, 900, 400 }, 30, new double[] { 900, 900, 400, 8, 8, 8, 8 }, true)]
    [InlineData(new double[] { 900, 400 }, 4000, new double[] { 900, 400, 0, 0, 0, 0, 0 }, true)]
    [InlineData(new double[] { 900, 900, 900 }, 3600, new double[] { 900, 900, 900, 900, 900, 900, 900 }, false)]
    public void A_window_that_overran_counts_only_if_a_stall_kept_it_open(
        double[] buckets,
        int unbucketed,
        double[] expected,
        bool counts
    )
    {
        var series = Span(asked: 3, measured: 7, buckets, unbucketed).Series();

        Assert.Equal(expected, series);
        var load = Loads.On(TargetKind.Raw, "#1") with { DurationSeconds = 3 };
        Assert.Equal(counts, Acceptance.TooLong(7, series, load) is null);
    }

    [Fact]
    public void Buckets_that_were_cut_out_of_a_report_are_no_stall() =>
        Assert.Empty(Span(asked: 60, measured: 60, [900, 900], unbucketed: 58 * 900).Series());

    [Fact]
    public void Each_target_of_an_imported_run_has_its_own_consistency()
    {
        using var lab = new StandInLab();
        lab.Cli("import", Repository.Fixture("diskspd", "2.2/two-targets-xml.stdout"), "--out", lab.Out).Expect(0);

        var drives = lab.Cli("results", lab.Out, "--json").Expect(0).Json["points"]![0]!["drives"];
        Assert.Equal([0, 0], drives.Each<double>("longestStallSeconds"));
        Assert.Equal(
            [89.11, 89.04],
            drives.Each<double>("consistencyPercent").Select(percent => Math.Round(percent, 2))
        );
    }

    private static string Lines(int first, int count) =>
        string.Concat(Enumerable.Range(0, count).Select(step => $"{first + (step * 250)}, 2000, 0\n"));

    private static DiskSpdTimeSpan Span(int asked, double measured, double[] buckets, int unbucketed) =>
        new()
        {
            Request = new(asked, 0, null, 1000, []),
            Seconds = measured,
            Counts = [new("#1", 0, (long)buckets.Sum() + unbucketed, 0, 0)],
            Buckets = buckets.Select((iops, second) => ((second + 1) * 1000L, iops)).ToDictionary(),
        };
}
