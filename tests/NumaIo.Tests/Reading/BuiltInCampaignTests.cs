using System.Text.Json;
using System.Text.Json.Nodes;
using Json.Schema;
using NumaIo.Model;
using NumaIo.Model.Campaigns;

namespace NumaIo.Tests.Reading;

public class BuiltInCampaignTests
{
    private static readonly string SchemaText = File.ReadAllText(Repository.At("profiles", "campaign.schema.json"));
    private static readonly string Manual = File.ReadAllText(Repository.At("docs", "campaigns.md"));

    public static TheoryData<string> Names => [.. BuiltInProfiles.Names(BuiltInProfiles.Campaigns)];

    [Theory]
    [MemberData(nameof(Names))]
    public void A_built_in_campaign_reads_cleanly_and_fits_the_schema(string name)
    {
        Assert.Equal(name, BuiltIn(name).Name);
        Assert.True(FitsSchema(File.ReadAllText(Repository.At("profiles", "campaigns", name + ".json"))));
    }

    [Fact]
    public void The_manuals_example_reads_cleanly_and_fits_the_schema()
    {
        var example = Manual.Split("```")[1]["json".Length..];
        Assert.Equal(4, CampaignText.Good(example).Workloads.Count);
        Assert.True(FitsSchema(example));
    }

    [Theory]
    [InlineData("\"repeat\": 1")]
    [InlineData("\"duration\": \"soon\"")]
    [InlineData("\"placements\": [\"near\"]")]
    [InlineData("\"targets\": { \"serials\": \"S1\", \"files\": \"a\" }")]
    public void The_schema_refuses_mistakes(string keys) => Assert.False(FitsSchema(CampaignText.With(keys)));

    [Theory]
    [InlineData("""{ "workloads": {}, "zzz": 1 }""", "properties")]
    [InlineData("""{ "workloads": {}, "targets": { "zzz": 1 } }""", "properties", "targets", "properties")]
    [InlineData("""{ "workloads": { "zzz": 1 } }""", "definitions", "workload", "properties")]
    public void The_schema_describes_the_readers_keys(string withUnknownKey, params string[] place)
    {
        var known = Assert.Single(CampaignText.Problems(withUnknownKey)).Split("one of: ")[1].TrimEnd('.').Split(", ");
        var described = place.Aggregate(JsonNode.Parse(SchemaText)!, (node, key) => node[key]!).AsObject()
            .Where(entry => entry.Value!["description"] is not null).Select(entry => entry.Key);

        Assert.Equal(known.Order(), described.Order());
    }

    [Fact]
    public void The_epyc_sweep_is_the_published_method()
    {
        var campaign = BuiltIn("epyc-nps-sweep");

        Assert.Equal(Enumerable.Range(1, 8), campaign.DriveCounts);
        Assert.Equal(["nps1", "nps2", "nps4", "ccx"], campaign.NumaProfiles);
        Assert.Equal([Placement.Local, Placement.Consecutive], campaign.Placements);
        Assert.Equal((false, 30, 240), (campaign.Smt, campaign.WarmupSeconds, campaign.DurationSeconds));
        Assert.Equal([new Workload { Name = "randread-4k", Pattern = AccessPattern.Random, BlockSize = 4096, Threads = 4, QueueDepth = 128 }], campaign.Workloads);
    }

    private static Campaign BuiltIn(string name) => CampaignText.Good(BuiltInProfiles.Find(BuiltInProfiles.Campaigns, name)!);

    private static bool FitsSchema(string json) => JsonSchema.FromText(SchemaText)
        .Evaluate(JsonNode.Parse(json, documentOptions: new() { CommentHandling = JsonCommentHandling.Skip })).IsValid;
}
