using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Tests.Stalls;

namespace NumaIo.Tests.Validation;

/// <summary>Three drives of 100K IOPS that all stall for 8 s of each 60, and of which S2 may have a fault of its own.</summary>
public class StallVerdictTests
{
    private const string Excused = "Inconclusive Inconclusive Inconclusive";
    private const string S2Fails = "Inconclusive Fail Inconclusive";

    private static double[] Paused => Frozen.Even(100e3, 60).Freeze(20, 8);

    [Theory]
    [InlineData("longestStall", "0 s")]
    [InlineData("consistency", "90%")]
    [InlineData("maxLatency", "50 ms")]
    [InlineData("meanLatency", "1.3 ms")]
    public void A_stall_of_the_host_fails_no_drive(string key, string limit)
    {
        var lab = With(Requiring(key, limit), Paused);

        Assert.Equal(Excused, lab.Results);
        Assert.All(lab.Analysis.Verdicts!.All.Where(verdict => verdict.Goal is not null), verdict =>
            Assert.EndsWith("points at the host.", verdict.Message)
        );
    }

    [Fact]
    public void It_excuses_only_the_IOPS_that_it_took()
    {
        Assert.Equal(Excused, With(new(), Paused).Results);
        Assert.Equal(S2Fails, With(new(), [.. Paused.Select(iops => 0.9 * iops)]).Results);
    }

    [Theory]
    [InlineData("longestStall", "5 s", 2, Excused)]
    [InlineData("longestStall", "5 s", 6, S2Fails)]
    [InlineData("maxLatency", "5000 ms", 2, Excused)]
    [InlineData("maxLatency", "5000 ms", 6, S2Fails)]
    public void A_drives_own_stall_is_judged_beside_it(string key, string limit, double own, string results) =>
        Assert.Equal(results, With(Requiring(key, limit), Paused.Freeze(40, own)).Results);

    [Fact]
    public void It_excuses_no_drive_that_stayed_stalled() =>
        Assert.Equal(S2Fails, With(Requiring("longestStall", "0 s"), Paused.Freeze(20, 30)).Results);

    [Fact]
    public void It_excuses_no_dips_at_other_times() =>
        Assert.Equal(S2Fails, With(Requiring("consistency", "90%"), Paused.Freeze(40, 0.5)).Results);

    [Theory]
    [InlineData("longestStall", "0 s")]
    [InlineData("consistency", "90%")]
    [InlineData("maxLatency", "50 ms")]
    public void Busy_CPUs_do_not_excuse_a_drive_that_froze_alone(string key, string limit)
    {
        var lab = Requiring(key, limit) with
        {
            Kernel = 95,
            Keys = """ "driveCounts": 3 """,
            Change = (_, drive) => Measured(drive, drive.Key == "S2" ? Paused : Frozen.Even(100e3, 60)),
        };

        Assert.Equal("Pass Fail Pass", lab.Results);
    }

    private static Lab Requiring(string key, string limit) =>
        new() { Validation = $$"""{ "specs": [], "require": { "{{key}}": "{{limit}}" } }""" };

    private static Lab With(Lab lab, double[] ofS2) =>
        lab with
        {
            Keys = """ "driveCounts": 3 """,
            Change = (_, drive) => Measured(drive, drive.Key == "S2" ? ofS2 : Paused),
        };

    private static DriveResult Measured(DriveResult drive, double[] series)
    {
        var (iops, longest) = (series.Average(), Consistency.LongestStallSeconds(Frozen.Measured(series)));
        var tail = Tail.Of((long)series.Sum(), 128e3 / iops, Math.Max(9, 1000 * longest!.Value), _ => 2);
        return drive with
        {
            Measurement = drive.Measurement! with
            {
                Iops = iops,
                IopsSeries = series,
                MeanLatencyMs = tail.Mean,
                MaxLatencyMs = tail.Max,
                LatencyMs = new(tail, null, tail),
            },
        };
    }
}
