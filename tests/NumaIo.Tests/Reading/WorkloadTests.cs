using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Reading;

public class WorkloadTests
{
    [Theory]
    [InlineData(null)]
    [InlineData("cached, write-through, random 30", TraitKind.Cached, TraitKind.WriteThrough, TraitKind.RandomPercent)]
    [InlineData("limit ,10m, think time 5ms", TraitKind.RateLimit, TraitKind.ThinkTime)]
    [InlineData("pool depth 8", TraitKind.PoolDepth)]
    [InlineData("thread pool", TraitKind.ThreadPool)]
    [InlineData("varied, unnamed jobs", TraitKind.Varied, TraitKind.UnnamedJobs)]
    [InlineData("job a, cachedx, ", TraitKind.Job, TraitKind.Other, TraitKind.Other)]
    public void Stored_traits_are_read_as_kinds_and_written_back_unchanged(string? stored, params TraitKind[] kinds)
    {
        var json = JsonFormat.WriteLine(new { Name = "a", Told = new { Variant = stored } });

        var workload = JsonSerializer.Deserialize<Workload>(json, JsonFormat.Options)!;

        Assert.Equal(kinds, workload.Known.Traits.All.Select(trait => trait.Kind));
        Assert.Equal(stored, (string?)JsonNode.Parse(JsonFormat.Write(workload))!["told"]!["variant"]);
    }

    [Fact]
    public void The_table_has_a_key_for_every_value_of_a_workload() =>
        Assert.Equal(
            JsonNode
                .Parse(JsonFormat.Write(new WorkloadValues()))!
                .AsObject()
                .Select(member => member.Key)
                .Except(["variant"]),
            WorkloadKey.All.Select(key => key.Name)
        );

    [Fact]
    public void The_schema_and_the_manual_have_every_key()
    {
        var schema = File.ReadAllText(Repository.At("profiles", "campaign.schema.json"));
        var manual = File.ReadAllText(Repository.At("docs", "campaigns.md"));

        Assert.All(WorkloadKey.All, key => Assert.Contains($"\"{key.Name}\": {{", schema));
        Assert.All(WorkloadKey.All, key => Assert.Contains($"`{key.Name}`", manual));
    }

    [Theory]
    [InlineData(PointKind.Sweep, "x0")]
    [InlineData(PointKind.Solo, "solo//dev/sda")]
    [InlineData(PointKind.EachNode, "node1//dev/sda")]
    public void An_id_is_its_series_and_its_name_there(PointKind kind, string name)
    {
        var workload = Workload.From("io", new(BlockSize: 4096, Threads: 2));
        var point = new Point
        {
            Workload = workload,
            Placement = Placement.Local,
            Kind = kind,
            FromNode = 1,
            Drives = [],
        }.WithId("/dev/sda");

        Assert.Equal("any/io/unknown-4KiB-w-unknown-t2-q-unknown/local/" + name, point.Id);
        Assert.Equal(name, point.NameInSeries());
        Assert.True(point.HasSameIdButForProfile((point with { NumaProfile = "nps4" }).WithId("/dev/sda")));
        Assert.Equal(kind == PointKind.Sweep, point.HasSameIdButForProfile(point.WithId("/dev/sdb")));
    }
}
