using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Planning.Points;

namespace NumaIo.Tests.Validation;

public class SpecTests
{
    [Fact]
    public void Four_corners_runs_every_rating_of_the_shipped_specs_and_never_takes_the_template()
    {
        List<string> problems = [];
        var campaign = CampaignReader.Read(BuiltInProfiles.Find(BuiltInProfiles.Campaigns, "four-corners")!, "four-corners", problems);
        var template = DriveSpecReader.Read(BuiltInProfiles.Find(BuiltInProfiles.Drives, "template")!, "template", problems);

        Assert.Empty(problems);
        Assert.All(campaign.Validation!.Specs.Append(template).SelectMany(spec => spec.Ratings), rating => Assert.Single(rating.Among(campaign.Workloads)));
        Assert.Null(campaign.Validation.SpecOf(Drive(template.Model!, template.CapacityBytes!.Value)));
        Assert.All(campaign.Validation.Specs, spec => Assert.All(spec.Ratings, rating => Assert.NotNull(rating.Source)));
    }

    [Theory]
    [InlineData("ACME_X1-PRO", 1_920_383_410_176, "small")]
    [InlineData("Acme X1", 3_840_755_982_336, "model")]
    [InlineData("Acme X1", 2_000_398_934_016, "model")]
    [InlineData("Acme X2", 1_920_383_410_176, "any")]
    public void The_closest_of_several_specs_applies(string model, long bytes, string spec)
    {
        const string Ratings = $$""" "ratings": { {{Lab.Read4K}}, "iops": 1 } """;
        var lab = new Lab
        {
            Validation = $$"""
                { "specs": [ { "name": "any", {{Ratings}} }, { "name": "model", "model": "acme x1", {{Ratings}} },
                             { "name": "small", "model": "acme x1", "capacity": "1.92 TB", {{Ratings}} } ] }
                """,
        };

        Assert.Equal(spec, lab.Campaign.Validation!.SpecOf(Drive(model, bytes))?.Name);
    }

    [Theory]
    [InlineData("\"throughput\": 3000", "and its unit")]
    [InlineData("\"throughput\": \"3 Gb/s\"", "and its unit")]
    [InlineData("\"iops\": \"520,000\"", "no thousands separator")]
    [InlineData("\"iops\": 0", "above 0")]
    [InlineData("\"iops\": 1, \"tolerance\": 0.05", "such as \"5%\"")]
    [InlineData("\"iops\": 1, \"queueDepth\": 32", "totalQueueDepth")]
    [InlineData("\"meanLatency\": \"90 us\"", "totalQueueDepth: a value is required")]
    [InlineData("\"totalQueueDepth\": 1", "there is no figure")]
    public void A_rating_that_could_be_misread_is_refused(string keys, string fix)
    {
        List<string> problems = [];

        new Lab { Validation = $$"""{ "specs": { "ratings": { {{Lab.Read4K}}, {{keys}} } } }""" }.Read(problems);

        Assert.Contains(fix, Assert.Single(problems));
    }

    [Theory]
    [InlineData("""{ "require": { "workload": "typo", "p99Latency": "1 ms" } }""", "randread-4k")]
    [InlineData("""{ "require": { "scalingEfficiency": 90 } }""", "\"90%\" or 0.9")]
    [InlineData("""{ "specs": { "ratings": [] } }""", "the list is empty")]
    [InlineData("""{ "spec": "a.json" }""", "Did you mean \"specs\"")]
    public void A_bad_section_is_refused(string section, string fix)
    {
        List<string> problems = [];

        new Lab { Validation = section }.Read(problems);

        Assert.Contains(fix, Assert.Single(problems));
    }

    [Fact]
    public void The_plan_says_what_it_could_never_judge()
    {
        static string Said(Lab lab) => string.Join('\n', ValidationChecks.Problems(lab.Campaign, lab.Plan).Concat(ValidationChecks.Warnings(lab.Campaign, lab.Plan)));

        Assert.Equal("", Said(new()));
        Assert.Contains("No drive spec matches", Said(new() { Validation = "{}" }));
        Assert.Contains("total depth of 128, which the campaign does not run (it has 256)", Said(new() { Workloads = """{ "queueDepth": 64 }""" }));
        Assert.Contains("only together", Said(new() { Keys = "\"solo\": false" }));
        Assert.Contains("No point that is judged", Said(new() { Keys = "\"driveCounts\": [1]" }));
        Assert.Contains("another model", Said(new() { Validation = Lab.Rated100K.Replace("\"tolerance\"", "\"model\": \"Other\", \"tolerance\"") }));
        Assert.Contains("only in steady state", Said(new() { Workloads = """{ "writePercent": 30 }""", Validation = """{ "require": { "p99Latency": "1 ms" } }""" }));
        Assert.Contains("needs runs of one drive", Said(new() { Keys = "\"driveCounts\": [3]", Validation = """{ "require": { "scalingEfficiency": 0.9 } }""" }));
    }

    private static Target Drive(string model, long bytes) => new() { Kind = TargetKind.Raw, Path = "#1", Model = model, SizeBytes = bytes };
}
