using NumaIo.Analysis;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Planning.Investigating;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Findings;

public class RateFindingsTests
{
    private static readonly Workload Paced = Synthetic.RandomRead with { Rate = Rate.OfIops(100_000) };

    [Fact]
    public void Nothing_is_blamed_for_drives_that_reach_their_rate()
    {
        // With full CPUs, and 87% of each link.
        var workload = Paced with { Rate = Rate.OfIops(840_000) };
        var analysis = CampaignAnalysis.Of(
            Synthetic.Record(Server, At(workload, [840], kernel: 90), At(workload, [830, 845], kernel: 90))
        );

        Assert.Equal(["unknown-state"], analysis.Findings.Ids());
        Assert.Contains("The load was paced, so this is not the most", Headline.Of(analysis));
        Assert.Contains("had a rate", Investigation.AsRecorded(analysis.Record).Obstacle);
    }

    [Fact]
    public void A_full_queue_is_explained_by_depth_over_latency()
    {
        var analysis = CampaignAnalysis.Of(Synthetic.Record(Server, At(Paced, [80])));

        Assert.Equal(
            "With 1 drive, S1 gave 80,000 IOPS where 100,000 IOPS was asked. Its latencies are not those of that load. "
                + "A total depth of 128 at a mean latency of 1.6 ms gives at most 80,000 IOPS. "
                + "Raise threads times depth to 160 or more. If only the latency rises, the drive can give no more.",
            analysis.Findings.One("rate-not-reached").Message
        );
        Assert.DoesNotContain("not the most", Headline.Of(analysis));
        Assert.Contains("was asked", Headline.Of(analysis));
    }

    [Fact]
    public void Other_causes_are_told_from_too_little_depth()
    {
        static string? Cause(params RunStep[] runs) => Diagnose(runs).One("rate-not-reached").Cause;
        var run = At(Paced, [80]);
        RunStep WithLatency(double? ms) =>
            run with
            {
                Drives =
                [
                    .. run.Drives.Select(drive =>
                        drive with
                        {
                            Measurement = drive.Measurement! with { MeanLatencyMs = ms },
                        }
                    ),
                ],
            };

        Assert.Equal("Its CPUs were full.", Cause(At(Paced, [80], kernel: 90)));
        Assert.StartsWith("It reached the rate among fewer drives", Cause(At(Paced, [100]), At(Paced, [80, 80])));
        Assert.StartsWith("Its queue had room", Cause(WithLatency(0.1)));
        Assert.Null(Cause(WithLatency(null)));
    }

    [Fact]
    public void Only_the_drive_that_fell_short_is_named_in_the_unit_that_was_asked()
    {
        var finding = Diagnose(At(Paced with { Rate = Rate.OfBytes(409_600_000) }, [100, 50, 99]))
            .One("rate-not-reached");

        Assert.Equal(["S2"], finding.Drives);
        Assert.Contains("S2 gave 204.8 MB/s where 409.6 MB/s was asked", finding.Summary);
    }

    [Theory]
    [InlineData(97.9, "rate-not-reached")]
    [InlineData(98.1, "")]
    [InlineData(101.9, "")]
    [InlineData(102.1, "rate-exceeded")]
    public void A_rate_is_held_within_two_percent_in_every_repeat(double thousands, string ids) =>
        Assert.Equal(ids, string.Concat(Diagnose(At(Paced, [100]), At(Paced, [thousands]) with { Repeat = 2 }).Ids()));

    [Fact]
    public void The_headline_quotes_the_unpaced_end_of_a_sweep()
    {
        var unpaced = At(Synthetic.RandomRead, [80]);
        var paced = At(Paced, [81]);

        var analysis = CampaignAnalysis.Of(
            Synthetic.Record(Server, paced with { Point = paced.Point with { Id = "paced" } }, unpaced)
        );

        Assert.Equal(unpaced.Point.Id, analysis.Lead!.Point.Id);
    }

    [Fact]
    public void Each_stream_is_held_against_its_own_rate()
    {
        Workload[] streams =
        [
            Synthetic.RandomRead with
            {
                Name = "reader",
            },
            Paced with
            {
                Name = "writer",
                WritePercent = 100,
            },
        ];
        var run = At(new StreamList(streams).Whole("both"), [160]);
        var drive = run.Drives[0] with
        {
            Streams = [.. streams.Select(stream => Synthetic.Measurement(stream, 80_000))],
        };

        var finding = Diagnose(run with { Drives = [drive] }).One("rate-not-reached");

        Assert.Equal(
            "With 1 drive, stream writer on S1 gave 80,000 IOPS where 100,000 IOPS was asked.",
            finding.Summary
        );
    }

    private static RunStep At(Workload workload, double[] thousands, double kernel = 40) =>
        Synthetic.Run(
            Server,
            Synthetic.Point(Server, thousands.Length, workload),
            position => thousands[position] * 1000,
            kernel
        );
}
