using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Planning.Points;

namespace NumaIo.Tests.Validation;

public class RatedWorkloadTests
{
    private const string Mixed = """ "pattern": "random", "blockSize": "4KiB", "writePercent": 30 """;

    [Theory]
    [InlineData(""" "iops": "100K" """, "16x32")]
    [InlineData(""" "totalQueueDepth": 1, "meanLatency": "80 us" """, "1x1")]
    [InlineData(""" "totalQueueDepth": 32, "iops": "100K" """, "4x8")]
    [InlineData(""" "totalQueueDepth": 100, "iops": "100K" """, "10x10")]
    [InlineData(""" "totalQueueDepth": 509, "iops": "100K" """, "1x509")]
    public void Threads_times_depth_is_the_rated_depth(string rating, string expected) =>
        Assert.Equal([expected], Made(Spec(Read(rating))).Select(Shape));

    [Fact]
    public void Ratings_share_a_workload_and_one_without_a_depth_is_not_judged_on_a_shallow_one()
    {
        var latency = Read(""" "totalQueueDepth": 1, "meanLatency": "80 us", "p99Latency": "200 us" """);
        var peak = Read(""" "iops": "100K", "throughput": "400 MB/s" """);

        Assert.Equal(["1x1", "16x32"], Made(Spec(latency, peak)).Select(Shape));
        Assert.Equal(
            ["16x64"],
            Made(Spec(peak, Read(""" "totalQueueDepth": 1024, "p99Latency": "9 ms" """))).Select(Shape)
        );
    }

    [Theory]
    [InlineData("100K", true, "8x64")]
    [InlineData("2M", true, "16x32")]
    [InlineData("2M", false, "8x64")]
    public void Drives_share_the_cores_unless_a_rating_needs_more(string iops, bool oversubscribe, string expected)
    {
        var keys = $""" "oversubscribe": {(oversubscribe ? "true" : "false")} """;

        Assert.Equal([expected], Made(Spec(Read($""" "iops": "{iops}" """)), keys, drives: 8).Select(Shape));
    }

    [Theory]
    [InlineData(Lab.Read4K, """ "meanLatency": "100 us", "p999999Latency": "5 ms" """, 1500)]
    [InlineData(Lab.Read4K, """ "iops": "10K", "p99999Latency": "5 ms" """, 150)]
    [InlineData(Lab.Read4K, """ "rate": 1000, "p9999Latency": "5 ms" """, 150)]
    [InlineData(Mixed, """ "iops": "10K", "writeP99999Latency": "5 ms" """, 500)]
    [InlineData(Lab.Read4K, """ "iops": "10K", "p9999Latency": "5 ms" """, null)]
    [InlineData(Lab.Read4K, """ "p999999Latency": "5 ms" """, null)]
    public void A_run_is_long_enough_for_its_percentile_where_the_spec_tells_the_pace(
        string load,
        string figures,
        int? seconds
    )
    {
        var made = Assert.Single(Made(Spec($$"""{ {{load}}, "totalQueueDepth": 1, {{figures}} }""")));

        Assert.Equal(seconds, made.DurationSeconds);
    }

    [Fact]
    public void Nothing_is_added_for_a_rating_that_the_campaign_runs_or_a_spec_that_no_drive_takes()
    {
        var ours = Spec(Read(""" "totalQueueDepth": 128, "iops": "100K" """), $$"""{ {{Mixed}}, "iops": "50K" }""");
        var other = $$"""{ "model": "Another", "ratings": {{Read(""" "totalQueueDepth": 2, "iops": "10K" """)}} }""";

        Assert.Equal(
            ["randrw-4k-w30"],
            Made($"[ {ours}, {other} ]", """ "workloads": {} """).Select(workload => workload.Name)
        );
    }

    [Fact]
    public void Every_rating_of_a_random_spec_is_judged_alone_and_together_and_kept_on_a_resume()
    {
        var random = new Random(16);
        T Any<T>(params T[] values) => values[random.Next(values.Length)];
        string Rating() =>
            $$"""
                { "pattern": "{{Any("random", "sequential")}}", "blockSize": "{{Any(
                    "4KiB",
                    "128KiB",
                    "4MiB"
                )}}", "writePercent": {{Any(0, 30, 100)}},
                  "totalQueueDepth": {{Any("null", "1", "6", "128", "2048")}}, "span": {{Any(
                    "null",
                    "\"50%\""
                )}}, "iops": {{Any(1000, 3_000_000)}} }
                """;

        for (var round = 0; round < 25; round++)
        {
            var spec = Spec([.. Enumerable.Range(0, 6).Select(_ => Rating())]);
            var asked = Asking(spec, """ "solo": true, "driveCounts": 3 """);
            var machine = Server(drives: 3);
            var campaign = asked with { Workloads = Made(asked, machine) };
            var plan = Planner.Create(campaign, machine, new());

            Assert.Empty(plan.Problems);
            Assert.Equal(campaign.Workloads.Count * 4, plan.Points.Count);
            Assert.All(campaign.Validation!.Specs[0].Ratings, rating => Assert.Single(rating.Among(campaign)));
            Assert.Equal(campaign.Workloads, RatedWorkloads.KeptBy(campaign, asked));
            Assert.Empty(RatedWorkloads.KeptBy(campaign, campaign));
        }
    }

    private static string Read(string keys) => $$"""{ {{Lab.Read4K}}, {{keys}} }""";

    private static string Spec(params string[] ratings) => $$"""{ "ratings": [ {{string.Join(',', ratings)}} ] }""";

    private static string Shape(Workload workload) => $"{workload.Threads}x{workload.QueueDepth}";

    private static Campaign Asking(string specs, string keys) =>
        Reading.CampaignText.Good($$"""{ "validation": { "addWorkloads": true, "specs": {{specs}} }, {{keys}} }""");

    // 64 cores in one package.
    private static Machine Server(int drives)
    {
        var machine = MachineReader.Read(BuiltInProfiles.Find(BuiltInProfiles.Machines, "epyc-7702p-nps1")!, "server");
        return machine with { Drives = [.. machine.Drives.Where(drive => drive.InUse.Count == 0).Take(drives)] };
    }

    private static IReadOnlyList<Workload> Made(string specs, string keys = "", int drives = 2) =>
        Made(Asking(specs, keys), Server(drives));

    private static IReadOnlyList<Workload> Made(Campaign asked, Machine machine)
    {
        var targets = Planner.Create(asked with { Workloads = [new() { Name = "any" }] }, machine, new()).Targets;
        return new RatedWorkloads(asked, machine, targets).Make(lengthen: true);
    }
}
