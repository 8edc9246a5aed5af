using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Runner.Planning;
using NumaIo.Tests.Findings;
using NumaIo.Tests.Planning;

namespace NumaIo.Tests.Engines;

public class DurationLimitTests
{
    private static readonly DiskSpdEngine DiskSpd = new("diskspd.exe");

    [Theory]
    [InlineData(4, null, 4465, "961,538 IOPS")] // 8 GT/s x4 carries that many blocks of 4 KiB.
    [InlineData(16, "-g100i", 39_311, "256MiB")]
    [InlineData(4, "-g400000", 10_992, "390,625 IOPS")]
    public void A_run_too_long_for_DiskSpd_is_refused_with_the_longest_that_is_safe(
        int threads,
        string? pace,
        int longest,
        string reason
    )
    {
        var campaign = Plans.Campaign(threads) with { ExtraArguments = pace is null ? [] : [pace] };

        Assert.Empty(Problems(campaign with { DurationSeconds = longest }, DiskSpd));
        var problem = Assert.Single(Problems(campaign with { DurationSeconds = longest + 1 }, DiskSpd));
        Assert.Contains($"at most {longest} s", problem);
        Assert.Contains(reason, problem);
    }

    [Fact]
    public void A_drive_behind_an_unknown_link_is_taken_to_be_fast() =>
        Assert.Equal(1099, DiskSpd.LatencyLimit(Loads.On(TargetKind.Raw, "#1"), null)!.Seconds);

    [Theory]
    [InlineData(4, 4, "at most 419430 s")]
    [InlineData(1, 16, "at most 349525 s")]
    public void Neither_fios_logs_nor_the_record_may_outgrow_their_limits(int threads, int drives, string fix) =>
        Assert.Contains(
            fix,
            Assert.Single(
                Problems(Plans.Campaign(threads) with { DurationSeconds = 168 * 3600 }, new FioEngine("fio"), drives)
            )
        );

    [Fact]
    public void A_round_is_held_only_to_the_size_of_its_report()
    {
        Campaign Rounds(int seconds) => Plans.Campaign() with { Precondition = new() { RoundSeconds = seconds } };

        Assert.Empty(Problems(Rounds(36_000), DiskSpd));
        Assert.StartsWith("\"roundTime\"", Assert.Single(Problems(Rounds(168 * 3600), DiskSpd)));
    }

    [Fact]
    public void Plan_refuses_it()
    {
        var plan = Programs.Cli("plan", "drive-scaling", "--machine", "epyc-7702p-ccx", "--duration", "24h").Expect(2);
        Assert.Contains("4.29 billion", plan.Stderr);
    }

    [Theory]
    [InlineData(4_200_000_000, false)]
    [InlineData(4_294_967_296, true)]
    public void Latencies_whose_counts_have_wrapped_are_null_with_a_reason(long ios, bool wrapped)
    {
        var measured = new DiskSpdTimeSpan
        {
            Seconds = 1500,
            Counts = [new("#1", ios * 2048, ios / 2, ios / 2, 0), new("#1", ios * 2048, ios / 2, ios / 2, 0, 1)],
            Latency = DiskSpdLatency.None with
            {
                Total = new(
                    0.1,
                    new Dictionary<decimal, double>
                    {
                        [50] = 0.1,
                        [99] = 0.2,
                        [99.9m] = 0.3,
                        [100] = 4,
                    }
                ),
            },
        }.Measure()!;
        var run = Made.Run([500]);

        var findings = Made.Diagnose(run with { Drives = [run.Drives[0] with { Measurement = measured }] });

        Assert.Equal((ios / 1500.0, 4), (measured.Iops, measured.MaxLatencyMs));
        var reads = measured.LatencyMs!.Read!;
        Assert.Equal(4, reads.Max);
        Assert.All(
            [
                measured.MeanLatencyMs,
                measured.P50LatencyMs,
                measured.P99LatencyMs,
                measured.P999LatencyMs,
                reads.Mean,
                reads.P999,
            ],
            figure => Assert.Equal(wrapped, figure is null)
        );
        Assert.Equal(wrapped, findings.Ids().Contains("latency-unknown"));
    }

    private static List<string> Problems(Campaign campaign, IEngine engine, int drives = 2)
    {
        var machine = Synthetic.Machine(drives: drives);
        return [.. DurationChecks.Problems(campaign, machine, campaign.On(machine).Points, engine)];
    }
}
