using System.Text;
using System.Text.Json;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;
using static NumaIo.Tests.Reading.CampaignText;

namespace NumaIo.Tests.Reading;

public class CampaignReaderTests
{
    [Fact]
    public void Only_workloads_is_required()
    {
        var expected = new Campaign
        {
            Name = "night.run",
            Placements = [Placement.Local],
            Workloads = [new() { Name = "randread-4k", Pattern = AccessPattern.Random, BlockSize = 4096, Threads = 4, QueueDepth = 32 }],
            WarmupSeconds = 10,
            DurationSeconds = 60,
            Repeats = 3,
        };
        Assert.Equal(JsonFormat.Write(expected), JsonFormat.Write(Good("""{ "workloads": [{}], "repeats": null, "targets": null }""")));
    }

    [Fact]
    public void Every_key_is_read_as_loosely_as_people_write_it()
    {
        var campaign = Good("""
            { "$schema": "x", "FormatVersion": "1", "Name": " Lab ", "DESCRIPTION": "a\nb", "Targets": { "Files": "D:\\Temp\\a.dat", "Size": "8 GB" },
              "DriveCounts": ["4", 1.0], "DriveOrder": "Packed", "NumaProfiles": ["NPS4", "./Mine.json"], "SMT": "Off", "Placements": ["Each Node", "REMOTE"],
              "Oversubscribe": "True", "Solo": true, "Warmup": 0, "Duration": "00:04:00", "Repeats": "5", "Engine": "DiskSpd", "ExtraArguments": "-Sh",
              "Workloads": { "Name": "Mix", "Pattern": "Sequential", "BlockSize": "128K", "WritePercent": "30%", "Threads": "2", "QueueDepth": [8], }, }
            """);
        var expected = new Campaign
        {
            Name = "Lab",
            Description = "a\nb",
            Targets = new() { Files = [@"D:\Temp\a.dat"], SizeBytes = 8L << 30 },
            DriveCounts = [1, 4],
            DriveOrder = DriveOrder.Packed,
            NumaProfiles = ["nps4", "./Mine.json"],
            Smt = false,
            Placements = [Placement.EachNode, Placement.Remote],
            Oversubscribe = true,
            Solo = true,
            Workloads = [new() { Name = "Mix", Pattern = AccessPattern.Sequential, BlockSize = 131072, WritePercent = 30, Threads = 2, QueueDepth = 8 }],
            WarmupSeconds = 0,
            DurationSeconds = 240,
            Repeats = 5,
            Engine = EngineKind.Diskspd,
            ExtraArguments = ["-Sh"],
        };
        Assert.Equal(JsonFormat.Write(expected), JsonFormat.Write(campaign));
    }

    [Fact]
    public void Lists_expand_and_unnamed_workloads_are_named_by_their_values()
    {
        var workloads = Good("""
            { "workloads": [ { "name": "qd", "threads": [1, 2], "queueDepth": [1, 8] },
                             { "blockSize": [512, "1m"], "writePercent": [0, 30] }, { "pattern": "sequential", "writePercent": 100 }, { "blockSize": 512, "threads": 1 } ] }
            """).Workloads;

        Assert.Equal([("qd", 1, 1), ("qd", 1, 8), ("qd", 2, 1), ("qd", 2, 8)], workloads.Take(4).Select(workload => (workload.Name, workload.Threads, workload.QueueDepth)));
        Assert.Equal(["randread-512b", "randrw-512b-w30", "randread-1m", "randrw-1m-w30", "seqwrite-4k", "randread-512b"], workloads.Skip(4).Select(workload => workload.Name));
    }

    [Fact]
    public void Every_problem_is_listed_and_the_good_values_are_kept()
    {
        var problems = new List<string>();
        var campaign = CampaignReader.Read(Encoding.UTF8.GetBytes("""
            { "driveCounts": [2, 0],
              "workloads": [ { "threads": 2, "queDepth": 8 } ],
              "duration": "soon" }
            """), "c.json", problems);

        Assert.Equal(
            [
                "c.json line 1, driveCounts[1]: 0 is not valid. Use a whole number from 1 to 1024.",
                "c.json line 2, workloads[0].queDepth: unknown key. Did you mean \"queueDepth\"?",
                "c.json line 3, duration: \"soon\" is not valid. Use a time in whole seconds from 1 s to 168 h, such as 30s, 2m or 00:04:00.",
            ],
            problems);
        Assert.Equal((2, 2, 60), (campaign.DriveCounts.Single(), campaign.Workloads.Single().Threads, campaign.DurationSeconds));
    }

    [Theory]
    [InlineData("\"repeats\": 1,\n\"Repeats\": 2", "line 2, repeats: the key is already on line 1")]
    [InlineData("\"formatVersion\": 2, \"future\": 1", "format 2 is newer")]
    [InlineData("\"placements\": \"locl\"", "Did you mean \"local\"?")]
    [InlineData("\"driveCounts\": [1, \"1\"]", "repeats an earlier item")]
    [InlineData("\"repeats\": [1, 2]", "a list is not valid")]
    [InlineData("\"threads\": 4", "Move it into a workload")]
    [InlineData("\"destroyDataOn\": [\"S1\"]", "Only --destroy-data-on")]
    [InlineData("\"targets\": { \"allowWrites\": true }", "Only --destroy-data-on")]
    [InlineData("\"targets\": [\"S1\"]", "{ \"serials\"")]
    [InlineData("\"targets\": { \"serials\": [] }", "the list is empty")]
    [InlineData("\"targets\": { \"serials\": [\"S1\", null] }", "targets.serials[1]: null is not valid")]
    [InlineData("\"targets\": { \"serials\": \" \" }", "Fill it in")]
    [InlineData("\"targets\": { \"serials\": [\"a1\", \"A1\"] }", "repeats an earlier item")]
    [InlineData("\"targets\": { \"serials\": \"S1\", \"scratchFiles\": 1 }", "cannot be combined")]
    [InlineData("\"targets\": { \"size\": \"1g\" }", "whole drives")]
    [InlineData("\"targets\": { \"files\": [\"D:/a\", \"d:\\\\A\"] }", "repeats an earlier item")]
    [InlineData("\"targets\": { \"files\": \"D:\\temp\\new.dat\" }", "\"D:\\temp\\new.dat\" is not valid. JSON reads a single backslash")]
    [InlineData("\"targets\": { \"files\": \"D:/\" }", "names a folder")]
    public void A_bad_key_gives_one_problem_with_its_fix(string keys, string expected) => Assert.Contains(expected, Assert.Single(Problems(With(keys))));

    [Theory]
    [InlineData("null", "a value is required")]
    [InlineData("[]", "the list is empty")]
    [InlineData("[\"randread\"]", "Use an object")]
    [InlineData("{ \"blockSize\": 4 }", "a bare number is bytes")]
    [InlineData("{ \"blockSize\": \"1,5k\" }", "decimals with a point")]
    [InlineData("{ \"blockSize\": [\"4k\", 4096] }", "repeats an earlier item")]
    [InlineData("{ \"writePercent\": 0.3 }", "30 is 30% writes")]
    [InlineData("{ \"threads\": [] }", "the list is empty")]
    [InlineData("{ \"iodepth\": 1 }", "queueDepth")]
    [InlineData("{ \"name\": \"70/30 mix\" }", "such as \"70-30-mix\"")]
    [InlineData("[{ \"name\": \"a\" }, { \"name\": \"A\", \"threads\": 1 }]", "already the name of workloads[0]")]
    [InlineData("[{ \"threads\": [1, 4] }, {}]", "workloads[0] already gives")]
    public void A_bad_workload_gives_one_problem_with_its_fix(string workloads, string expected) =>
        Assert.Contains(expected, Assert.Single(Problems($$"""{ "workloads": {{workloads}} }""")));

    [Fact]
    public void Expansion_stops_at_its_limit()
    {
        static string Sweep(int threads, int depths) => JsonSerializer.Serialize(new { workloads = new { threads = Enumerable.Range(1, threads), queueDepth = Enumerable.Range(1, depths) } });

        Assert.Equal(1000, Good(Sweep(10, 100)).Workloads.Count);
        Assert.Contains("limit of 1000 workloads", Assert.Single(Problems(Sweep(1024, 4096))));
    }

    [Theory]
    [InlineData(true, "#1", " #1", "D:", @"\\.\PhysicalDrive1", @"\\.\D:", @"\\?\D:", "//./D:", @"\\?\Volume{1}", @"\\?\GLOBALROOT\Device\Harddisk1\DR1", "/dev/nvme9n1", @"D:\nul")]
    [InlineData(false, "a.dat", "D:/#1.dat", @"\\?\D:\a.dat", @"\\?\Volume{1}\a.dat", @"\\nas\share\a.dat", "/mnt/dev/a.dat", "/dev/shm/a.dat", "/device/a.dat", "./a.dat", "null.dat")]
    public void A_file_target_cannot_name_a_device(bool refused, params string[] paths) => Assert.All(paths, path => Assert.Equal(
        refused ? [true] : [],
        Problems(With($$""" "targets": { "files": {{JsonSerializer.Serialize(path)}} }""")).Select(problem => problem.Contains("not a file", StringComparison.Ordinal))));
}
