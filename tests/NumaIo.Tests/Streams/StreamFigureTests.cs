using NumaIo.Analysis.Comparing;
using NumaIo.Analysis.Rules;
using NumaIo.Analysis.Validation;
using NumaIo.Engines;
using NumaIo.Model;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Planning.Investigating;
using NumaIo.Planning.Points;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Reading;

namespace NumaIo.Tests.Streams;

public class StreamFigureTests
{
    private static readonly Load Load = Load.For(
        new StreamLab().Campaign,
        new StreamLab().Campaign.On(StreamLab.Machine).Points[0],
        seed: 0
    );

    [Fact]
    public void Rates_add_and_each_direction_keeps_its_streams_latency()
    {
        var point = new StreamLab().Analysis.Points.Single();
        var drive = point.Drives[0];

        Assert.Equal(
            [("reader", 4000), ("writer", 200_000)],
            point.Streams.Select(stream => (stream.Stream!, stream.Iops!.Mean))
        );
        Assert.Equal(102_000, drive.Iops!.Mean);
        Assert.Equal(((2000 * 4) + (100_000 * 16)) / 1024.0, drive.MibPerSecond!.Mean, 6);
        Assert.Equal(((2000 * 0.2) + (100_000 * 3)) / 102_000, drive[MetricTable.MeanLatency]!.Mean, 6);
        Assert.Equal(
            (0.2, 3, 3),
            (drive.LatencyMs!.Read!.P99!.Value, drive.LatencyMs.Write!.P99!.Value, drive.LatencyMs.All!.P99!.Value)
        );
        Assert.Equal(
            [PercentileBasis.WorstStream],
            new[] { drive.LatencyMs.Basis, point.LatencyMs!.Basis, point.P99Basis!.Value }.Distinct()
        );
        Assert.Equal([102_000], point.Runs[1].Drives[0].Measurement!.IopsSeries.Distinct());
        Assert.All(point.Streams, stream => Assert.Null(stream.KernelMicrosecondsPerIo));
    }

    [Fact]
    public void With_histograms_a_drives_percentiles_are_those_of_all_its_streams_together()
    {
        LoadOutcome WithHistograms(Load stream, int iops, long nanoseconds)
        {
            var own = new Histograms(new([nanoseconds], [iops * 60]), null);
            return StreamLab.Outcome(stream, iops) with { DriveLatency = [own, own] };
        }

        var streams = Load.PerStream();
        var total = StreamOutcomes
            .Combine(Load, [WithHistograms(streams[0], 9950, 200_000), WithHistograms(streams[1], 50, 3_000_000)])
            .Drives[0]
            .Measurement!;

        Assert.Equal((0.2, 3), (total.P99LatencyMs!.Value, total.P999LatencyMs!.Value));
        Assert.True(total.LatencyMs is { Basis: PercentileBasis.Histogram, All: { P99: 0.2, P999: 3 } });
    }

    [Fact]
    public void One_stream_that_fails_fails_its_drive_and_no_other()
    {
        var outcomes = Load.PerStream().Select(stream => StreamLab.Outcome(stream, 1000)).ToList();
        outcomes[1] = outcomes[1] with
        {
            Drives = [outcomes[1].Drives[0], new("S2", null, "fio failed with error 5.")],
        };

        var outcome = StreamOutcomes.Combine(Load, outcomes).WithFailure(null);

        Assert.Equal("S2: Stream writer: fio failed with error 5.", outcome.Failure);
        Assert.Equal([2000, null], outcome.Drives.Select(drive => drive.Measurement?.Iops));
    }

    [Fact]
    public void A_stream_that_misses_its_rate_is_named()
    {
        var (held, missed) = (new StreamLab().Analysis, new StreamLab { WriterIops = 60_000 }.Analysis);

        Assert.Equal([null, true], held.Points[0].Streams.Select(stream => stream.RateReached()));
        Assert.Equal([null, false], missed.Points[0].Streams.Select(stream => stream.RateReached()));
        Assert.DoesNotContain(held.Findings, finding => finding.Id == RateRule.NotReachedId);
        Assert.Contains(
            "stream writer on S1",
            missed.Findings.Single(finding => finding.Id == RateRule.NotReachedId).Message
        );
    }

    [Fact]
    public void A_reader_that_starves_while_the_writer_goes_on_is_a_stall()
    {
        var findings = new StreamLab { Frozen = [20, 21, 22] }
            .Analysis
            .Findings;

        Assert.Contains(
            "stream 'reader' on S2 stalled for 3",
            findings.Single(finding => finding.Id == StallRule.Id).Message
        );
        Assert.DoesNotContain(new StreamLab().Analysis.Findings, finding => finding.Id == StallRule.Id);
    }

    [Fact]
    public void A_plan_warns_of_a_stream_too_slow_for_its_percentile()
    {
        var campaign = new StreamLab
        {
            Keys = """ "validation": { "require": { "stream": "writer", "p999999Latency": "9 ms" } } """,
        }.Campaign;

        Assert.Contains(ValidationChecks.Warnings(campaign, campaign.On(StreamLab.Machine)), warning =>
            warning.Contains("of qos/writer needs 10,000,000", StringComparison.Ordinal)
        );
    }

    [Fact]
    public void A_reader_that_halved_is_a_regression_though_the_total_barely_moved()
    {
        var comparison = Comparison.Of(
            new StreamLab().Analysis,
            new StreamLab { ReaderIops = 1000 }.Analysis,
            Limits.Default
        );

        Assert.Equal(
            [ChangeOutcome.Worse, ChangeOutcome.Regression, ChangeOutcome.Tie],
            comparison.Points.Select(point => point.Outcome)
        );
        Assert.Equal(ExitCode.CheckFailed, comparison.ExitCode);
        Assert.Contains("/local/x2#reader", comparison.Summary);
    }

    [Theory]
    [InlineData(""" "stream": "Reader", "p99Latency": "1 ms" """, 100_000, VerdictResult.Pass, "0.2 ms")]
    [InlineData(""" "stream": "writer", "p99Latency": "1 ms" """, 100_000, VerdictResult.Fail, "3 ms")]
    [InlineData(
        """ "stream": "reader", "p99Latency": "1 ms" """,
        60_000,
        VerdictResult.Inconclusive,
        "not reached: stream writer"
    )]
    [InlineData(""" "readP99Latency": "0.1 ms" """, 100_000, VerdictResult.Fail, "0.2 ms")]
    [InlineData(""" "p99Latency": "1 ms" """, 100_000, VerdictResult.Inconclusive, "the worst stream's percentile")]
    public void A_requirement_holds_one_stream_to_its_limit(
        string require,
        double writerIops,
        VerdictResult result,
        string said
    )
    {
        var lab = new StreamLab
        {
            Keys = $$""" "validation": { "specs": [], "require": { {{require}} } } """,
            WriterIops = writerIops,
        };

        var verdict = lab.Analysis.Verdicts!.All.First(verdict => verdict.Goal is not null);

        Assert.Contains(said, verdict.Message);
        Assert.Equal(result, verdict.Result);
    }

    [Theory]
    [InlineData(""" "stream": "logger", "p99Latency": "1 ms" """, "Use the name of a stream: reader, writer.")]
    [InlineData(""" "stream": "reader", "writeP99Latency": "1 ms" """, "reader has no writes")]
    [InlineData(""" "stream": "reader", "kernelTimePerIo": "5 us" """, "a stream has no such figure")]
    public void A_requirement_that_no_stream_can_meet_is_refused(string require, string said) =>
        Assert.Contains(
            said,
            Assert.Single(
                CampaignText.Problems(
                    $$"""{ "workloads": {{StreamLab.Both}}, "validation": { "require": { {{require}} } } }"""
                )
            )
        );

    [Fact]
    public void A_rating_is_not_judged_on_streams_that_look_like_its_workload()
    {
        var campaign = CampaignText.Good(
            """
            { "workloads": { "streams": [ { "name": "a" }, { "name": "b" } ] },
              "validation": { "specs": { "ratings": { "pattern": "random", "blockSize": "4KiB", "writePercent": 0, "iops": "100K" } } } }
            """
        );

        Assert.Empty(campaign.Validation!.Specs[0].Ratings[0].Among(campaign));
    }

    [Fact]
    public void An_investigation_says_why_it_makes_no_experiment() =>
        Assert.Contains("has streams", Investigation.AsRecorded(new StreamLab().Analysis.Record).Obstacle);
}
