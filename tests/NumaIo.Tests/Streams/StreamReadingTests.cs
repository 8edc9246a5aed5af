using System.Text.Json;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Reading;
using static NumaIo.Tests.Streams.StreamLab;

namespace NumaIo.Tests.Streams;

public class StreamReadingTests
{
    [Fact]
    public void Lists_inside_streams_sweep_and_each_combination_has_an_id_of_its_own()
    {
        var campaign = CampaignText.Good(
            """
            { "driveCounts": 1, "workloads": { "duration": 7, "streams": [
                { "name": "r", "threads": 1, "queueDepth": [1, 4] },
                { "name": "w", "writePercent": 100, "threads": 2, "rate": [500, "unlimited"] } ] } }
            """
        );

        Assert.Equal(
            [
                "any/r-w/r.random-4KiB-w0-t1-q1+w.random-4KiB-w100-t2-q32-rate500IOPS/local/x1",
                "any/r-w/r.random-4KiB-w0-t1-q1+w.random-4KiB-w100-t2-q32/local/x1",
                "any/r-w/r.random-4KiB-w0-t1-q4+w.random-4KiB-w100-t2-q32-rate500IOPS/local/x1",
                "any/r-w/r.random-4KiB-w0-t1-q4+w.random-4KiB-w100-t2-q32/local/x1",
            ],
            campaign.On(StreamLab.Machine).Points.Select(point => point.Id)
        );
        Assert.All(campaign.Workloads, workload => Assert.Equal(7, campaign.TimingOf(workload).DurationSeconds));
    }

    [Fact]
    public void A_workload_with_streams_is_the_same_once_stored_and_needs_format_2()
    {
        var workload = new StreamLab().Campaign.Workloads.Single();

        var stored = JsonSerializer.Deserialize<Workload>(
            JsonSerializer.Serialize(workload, JsonFormat.Compact),
            JsonFormat.Compact
        );

        Assert.Single(new HashSet<Workload> { workload, stored! });
        Assert.Equal(2, workload.LeastFormat());
    }

    [Fact]
    public void The_whole_shows_only_the_values_that_its_streams_share()
    {
        var known = new StreamLab().Campaign.Workloads.Single().Known;

        Assert.Equal(new WorkloadValues(AccessPattern.Random, Threads: 3), known with { Streams = null });
    }

    [Theory]
    [InlineData("""{ "streams": [] }""", "the list has 0. Give 2 to 16 streams")]
    [InlineData($$"""{ "streams": {{Reader}} }""", "the list has 1.")]
    [InlineData($$"""{ "streams": [ {{Reader}}, {} ] }""", "streams[1].name: a value is required")]
    [InlineData($$"""{ "streams": [ {{Reader}}, { "name": "READER" } ] }""", "already the name of a stream")]
    [InlineData($$"""{ "streams": [ {{Reader}}, { "name": "a+b" } ] }""", "is part of each point's id")]
    [InlineData($$"""{ "streams": [ {{Reader}}, 7 ] }""", "Use an object")]
    [InlineData($$"""{ "streams": [ {{Reader}}, { "name": "b", "duration": 5 } ] }""", "in their workload")]
    [InlineData($$"""{ "streams": [ {{Reader}}, { "name": "b", "streams": [] } ] }""", "no streams of its own")]
    [InlineData($$"""{ "writePercent": 0, "streams": [ {{Reader}}, {{Writer}} ] }""", "Move it into each stream")]
    public void A_mistake_is_named_with_its_fix(string workload, string expected) =>
        Assert.Contains(expected, Assert.Single(CampaignText.Problems($$"""{ "workloads": {{workload}} }""")));

    [Fact]
    public void Lists_that_multiply_past_the_limit_are_refused()
    {
        var streams = Enumerable.Range(0, 16).Select(n => $$"""{ "name": "s{{n}}", "queueDepth": [1, 2, 4, 8, 16] }""");

        var problems = CampaignText.Problems($$"""{ "workloads": { "streams": [ {{string.Join(',', streams)}} ] } }""");

        Assert.Contains("above the limit of 1000 workloads", Assert.Single(problems));
    }

    [Fact]
    public void What_cannot_tell_streams_apart_refuses_them()
    {
        var (campaign, problems) = (new StreamLab().Campaign, new List<string>());
        new CampaignOverrides { Threads = "8" }.Apply(campaign, problems);
        new TuningOverrides().Apply(campaign, problems);
        problems.AddRange(
            new StreamLab { Keys = """ "duration": { "max": 60 } """ }
                .Campaign.On(StreamLab.Machine)
                .Problems
        );

        Assert.Collection(
            problems,
            problem => Assert.Contains("cannot tell the streams of workload qos apart", problem),
            problem => Assert.Contains("tune searches the threads and depth of one load", problem),
            problem => Assert.Contains("cannot stop early", problem)
        );
    }
}
