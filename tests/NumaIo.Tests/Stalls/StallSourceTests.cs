using NumaIo.Analysis.Comparing;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Tests.Findings;
using NumaIo.Tests.Reports;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Stalls;

/// <summary>Whether a stall is laid to the host, a drive or a stream.</summary>
public class StallSourceTests
{
    private static RunStep Three => Run(Each(3, 500));

    [Fact]
    public void A_drive_that_stays_stalled_after_the_others_went_on_has_a_stall_of_its_own() =>
        Assert.Equal(["Host: all drives, 2 s", "Drive: S2, 30 s"], Stalls(Three.Freeze(10, 2, 0, 2).Freeze(10, 30, 1)));

    [Fact]
    public void A_pause_of_the_host_that_empties_a_second_of_only_one_drive_is_still_the_hosts() =>
        Assert.Equal(["Host: all drives, 1.3 s"], Stalls(Three.Freeze(10, 1.3, 0).Freeze(10.3, 1.3, 1, 2)));

    [Fact]
    public void Drives_that_only_dipped_went_on()
    {
        var dipped = Frozen.Even(500e3, 60).Select((iops, second) => second is >= 10 and < 18 ? 0.3 * iops : iops);
        Assert.Equal(["Drive: S1, 8 s"], Stalls(Run(Each(2, 500)).Freeze(10, 8, 0).WithSeries(1, [.. dipped])));
    }

    [Fact]
    public void A_drive_that_a_soak_left_out_does_not_hide_a_stall_of_the_host()
    {
        var parts = Frozen.Soak(drives: 3, hours: 2);
        parts[1] = parts[1].Freeze(100, 5, 0, 1).WithDrive(2, drive => drive with { Measurement = null });

        Assert.Equal(["Host: all drives, 5 s"], Stalls(parts));
    }

    [Fact]
    public void A_stream_that_stops_on_every_drive_at_once_points_at_the_host() =>
        Assert.Equal(
            ["Host: stream 'reader' on all drives, 8 s"],
            Stalls(Streams(2, Frozen.Even(1000, 60).Freeze(10, 8), Frozen.Even(9000, 60)))
        );

    [Fact]
    public void A_drive_has_not_stalled_while_a_small_stream_goes_on()
    {
        var run = Streams(1, Frozen.Even(1000, 60), Frozen.Even(100e3, 60).Freeze(10, 8));
        Assert.Equal(["Stream: stream 'writer' on S1, 8 s"], Stalls(run));
    }

    [Fact]
    public void A_short_stall_of_the_drive_does_not_hide_a_long_one_of_a_stream()
    {
        var run = Streams(1, Frozen.Even(1000, 60).Freeze(5, 30), Frozen.Even(9000, 60).Freeze(20, 2));
        Assert.Equal(["Unknown: S1, 2 s", "Stream: stream 'reader' on S1, 30 s"], Stalls(run));
    }

    [Fact]
    public void A_streams_stall_is_told_as_soon_as_its_run_ends() =>
        Assert.Equal(
            "Stream 'reader' on S1 stalled for 8 s.",
            StallRule.Notice(
                Streams(1, Frozen.Even(1000, 60).Freeze(10, 8), Frozen.Even(9000, 60)),
                Synthetic.Record(Server).Campaign
            )
        );

    [Fact]
    public void A_comparison_says_when_a_stall_is_in_its_figures()
    {
        var (clean, stalled) = (Synthetic.Record(Server, Three), Synthetic.Record(Server, Three.Freeze(9, 8, 0, 1, 2)));

        var warnings = Comparison.Of(clean.Analysed(), stalled.Analysed(), Limits.Default).Warnings;

        var warning = Assert.Single(warnings, warning => warning.Contains("stall", StringComparison.Ordinal));
        Assert.StartsWith("The new folder has a stall in its figures. With 3 drives, all drives stalled", warning);
        Assert.Contains("points at the host", warning);
    }

    private static RunStep Streams(int drives, double[] reads, double[] writes)
    {
        Workload[] streams = [new() { Name = "reader", Threads = 1 }, new() { Name = "writer", Threads = 1 }];
        var point = Synthetic.Point(
            Server,
            drives,
            new()
            {
                Name = "both",
                Threads = 2,
                Streams = new(streams),
            }
        );
        return Enumerable
            .Range(0, drives)
            .Aggregate(Synthetic.Run(Server, point, _ => 1), (run, position) =>
                run.WithSeries(position, [.. reads.Zip(writes, (read, written) => read + written)])
                    .WithDrive(position, drive =>
                        drive with
                        {
                            Streams = [Frozen.Measured(reads), Frozen.Measured(writes)],
                        }
                    )
            );
    }

    private static IEnumerable<string> Stalls(params RunStep[] runs) =>
        StallEvent
            .Of(Synthetic.Record(Server, runs).Analysed().Lead!)
            .Select(stall => $"{stall.Source}: {StallText.Who(stall)}, {StallText.Length(stall.Stall.Seconds)}");
}
