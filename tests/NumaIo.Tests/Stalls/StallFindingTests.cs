using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Health;
using NumaIo.Model.Results;
using NumaIo.Tests.Findings;
using NumaIo.Tests.Reports;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Stalls;

public class StallFindingTests
{
    private static RunStep Four => Run(Each(4, 500));

    [Fact]
    public void One_drive_that_froze_is_named_and_is_neither_slow_nor_unstable()
    {
        var analysis = Synthetic
            .Record(Server, Run([500]), Four.Freeze(12.5, 40, 2), Four.Freeze(5, 2, 2) with { Repeat = 2 })
            .Analysed();

        var stall = analysis.Findings.One("stall");
        Assert.Equal("With 4 drives, S3 stalled for 40 s, 12.5 s into the measured window of repeat 1.", stall.Summary);
        Assert.Equal(["S3"], stall.Drives);
        Assert.Contains("Other drives went on", stall.Cause);
        Assert.Equal(["stall"], analysis.Findings.Where(finding => finding.Severity > Severity.Info).Ids());
        Assert.Contains(stall.Summary, Headline.Of(analysis));
        Assert.Equal([0, 0, 40, 0], analysis.Lead!.Drives.Select(drive => drive.LongestStallSeconds));
        Assert.Equal([100, 100, 0, 100], analysis.Lead.Drives.Select(drive => drive.ConsistencyPercent));
    }

    [Fact]
    public void A_short_stall_does_not_excuse_a_slow_drive() =>
        Assert.Equal(
            ["stall", "slow-drive"],
            Diagnose(Run([500, 500, 300, 500]).Freeze(10, 1, 2)).Ids().Order().Reverse()
        );

    [Fact]
    public void All_drives_together_point_at_the_host_and_at_no_bottleneck()
    {
        var findings = Diagnose(Run([500]), Run(Each(2, 500)), Four.Freeze(20, 15, 0, 1).Freeze(20.4, 15, 2, 3));

        Assert.Equal(["stall"], findings.Ids());
        Assert.StartsWith("With 4 drives, all drives stalled together for 15 s, 20", findings[0].Summary);
        Assert.Contains("points at the host", findings[0].Cause);
    }

    [Fact]
    public void Stalls_of_all_drives_at_different_times_do_not_point_at_the_host() =>
        Assert.DoesNotContain("host", Diagnose(Run(Each(2, 500)).Freeze(5, 30, 0).Freeze(20, 2, 1))[0].Message);

    [Fact]
    public void One_drive_or_files_on_one_device_cannot_tell_the_drive_from_the_host()
    {
        var files = SampleRecords
            .FilesOnOneDevice()
            .WithRuns(run => run.Drives.Count == 2 ? run.Freeze(9, 3, 0, 1) : run);

        Assert.Contains("cannot tell", Diagnose(Run([500]).Freeze(9, 3, 0)).One("stall").Cause);
        Assert.Contains("cannot tell", files.Diagnose().One("stall").Cause);
        Assert.Equal(Severity.Warning, files.Diagnose().One("stall").Severity);
    }

    [Fact]
    public void It_gives_the_temperature_and_the_events_of_that_drive_alone()
    {
        var run = Four.Freeze(9, 3, 1)
            .WithDrive(1, drive =>
                drive with
                {
                    HealthBefore = new(new() { TemperatureCelsius = 61 }),
                    HealthAfter = new(new() { TemperatureCelsius = 78, ThrottleEvents = 1 }),
                }
            ) with
        {
            SystemLog = new([
                new(SystemEventKind.Reset, "stornvme 129", "Reset") { Drives = ["S2"] },
                new(SystemEventKind.Retry, "disk 153", "Retried") { Drives = ["S4"] },
            ]),
        };

        Assert.Equal(
            "S2 was at 61 °C before the run and 78 °C after the run, and throttled for heat in between. "
                + "In that run the system log gained 1 reset (stornvme 129).",
            Diagnose(run).One("stall").Detail
        );
    }

    [Fact]
    public void A_soak_has_no_stall_in_its_gaps_and_one_short_finding_for_hundreds()
    {
        var parts = Frozen.Soak(drives: 8, hours: 3);
        Assert.Empty(Diagnose(parts).Ids().Intersect(["stall", "unstable"]));

        parts[0] = Enumerable.Range(0, 300).Aggregate(parts[0], (part, n) => part.Freeze(10 * (n + 1), 2, n % 7));
        TimedHealth Reading(int second) => new(second, new() { TemperatureCelsius = second / 30 });
        parts[2] = parts[2]
            .Freeze(1810, 8, 4)
            .WithDrive(4, drive => drive with { HealthDuring = [Reading(1770), Reading(1800), Reading(1830)] });

        var stall = Diagnose(parts).One("stall");
        Assert.Equal(
            "With 8 drives, S5 stalled for 8 s, 2 h 30 min into the soak (2026-03-01 02:30:20 UTC).",
            stall.Summary
        );
        Assert.StartsWith("S5 was at 60 °C before the stall and 61 °C after the stall.", stall.Detail);
        Assert.Contains("longest of 301 stalls of this kind, which took 10 min 8 s in all, on S5 (44),", stall.Detail);
        Assert.InRange(stall.Message.Length, 0, 600);
    }

    [Theory]
    [InlineData("-j3000")]
    [InlineData("--thinktime=3s")]
    [InlineData("--thinktime=3000000")]
    [InlineData("--thinktime=3000ms")]
    public void Think_time_is_no_stall_but_a_longer_pause_is(string argument)
    {
        double[] bursts = [.. Enumerable.Range(0, 60).Select(second => second % 4 == 0 ? 9000.0 : 0)];

        Assert.DoesNotContain("stall", Paced(argument, bursts).Ids());
        Assert.Contains("for 7 s", Paced(argument, bursts.Freeze(20, 1)).One("stall").Summary);
    }

    [Fact]
    public void A_rate_hides_no_stall_and_the_catching_up_is_not_unstable()
    {
        var series = Frozen.Even(1000, 20).Freeze(8, 3);
        series[12] = 4000;
        Assert.Equal(["stall"], Paced("--rate_iops=250", series).Ids());
    }

    [Fact]
    public void A_stall_is_told_as_soon_as_its_run_ends()
    {
        var campaign = Synthetic.Record(Server).Campaign;
        Assert.Null(StallRule.Notice(Four, campaign));
        Assert.Equal(
            "S1 and S4 stalled for up to 5 s.",
            StallRule.Notice(Four.Freeze(9, 2, 0).Freeze(20, 5, 3), campaign)
        );
    }

    [Fact]
    public void A_stream_that_stalled_alone_is_named_and_a_stall_of_all_streams_is_told_once()
    {
        Workload[] streams = [new() { Name = "reader", Threads = 1 }, new() { Name = "writer", Threads = 1 }];
        var point = Synthetic.Point(
            Server,
            1,
            new()
            {
                Name = "both",
                Threads = 2,
                Streams = new(streams),
            }
        );
        var reads = Frozen.Even(9000, 60).Freeze(40, 2);
        var writes = Frozen.Even(1000, 60).Freeze(40, 2).Freeze(10, 8);
        var run = Synthetic
            .Run(Server, point, _ => 10e3)
            .WithSeries(0, [.. reads.Zip(writes, (read, written) => read + written)])
            .WithDrive(0, drive => drive with { Streams = [Frozen.Measured(reads), Frozen.Measured(writes)] });

        Assert.Equal(
            [
                "With 1 drive, stream 'writer' on S1 stalled for 8 s, 10 s into the measured window.",
                "With 1 drive, S1 stalled for 2 s, 40 s into the measured window.",
            ],
            Diagnose(run).Where(finding => finding.Id == "stall").Select(finding => finding.Seen)
        );
    }

    [Fact]
    public void Stalls_anywhere_in_a_linear_sweep_draw_no_other_warning()
    {
        foreach (var seed in Enumerable.Range(1, 40))
        {
            var random = new Random(seed);
            RunStep Stalled(int count) =>
                Run(Each(count, 500))
                    .Freeze(
                        random.Next(20),
                        random.Next(2, 35),
                        [.. Enumerable.Range(0, count).Where(_ => random.Next(3) <= seed % 3)]
                    );
            var warnings = Diagnose(Stalled(1), Stalled(2), Stalled(4), Stalled(8))
                .Where(finding => finding.Severity > Severity.Info);
            Assert.Equal(["stall"], warnings.Ids().Distinct());
        }
    }

    private static IReadOnlyList<Finding> Paced(string argument, double[] series)
    {
        var record = Synthetic.Record(Server, Run([1]).WithSeries(0, series));
        return (
            record with
            {
                Manifest = new() { Campaign = record.Campaign with { ExtraArguments = [argument] } },
            }
        ).Diagnose();
    }
}
