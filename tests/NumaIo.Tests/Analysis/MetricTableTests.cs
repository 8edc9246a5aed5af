using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Analysis;

public class MetricTableTests
{
    [Theory]
    [InlineData("iops", "iops")]
    [InlineData("throughput", "mibPerSecond")]
    [InlineData("mean-latency", "meanLatencyMs")]
    [InlineData("p99-latency", "p99LatencyMs")]
    [InlineData("scaling-efficiency", "scalingEfficiency")]
    [InlineData("kernel-time-per-io", "kernelMicrosecondsPerIo")]
    [InlineData("p9999-latency", "p9999LatencyMs")]
    [InlineData("read-p999999-latency", "readP999999LatencyMs")]
    [InlineData("write-mean-latency", "writeMeanLatencyMs")]
    [InlineData("max-latency", "maxLatencyMs")]
    [InlineData("consistency", "consistencyPercent")]
    [InlineData("longest-stall", "longestStallSeconds")]
    public void A_metric_is_stored_under_its_released_word(string word, string name)
    {
        var metric = JsonSerializer.Deserialize<Metric>($"\"{word}\"", JsonFormat.Options)!;

        Assert.Equal(name, metric.Name);
        Assert.Equal($"\"{word}\"", JsonFormat.Write(metric));
    }

    [Theory]
    [InlineData("\"p42-latency\"")]
    [InlineData("3")]
    public void An_unknown_stored_metric_is_not_taken_for_another(string json) =>
        Assert.Throws<JsonException>(() => JsonSerializer.Deserialize<Metric>(json, JsonFormat.Options));

    [Fact]
    public void The_schema_takes_what_may_be_required()
    {
        var schema = JsonNode.Parse(File.ReadAllText(Repository.At("profiles", "campaign.schema.json")))!;
        var keys = schema["definitions"]!["requirement"]!["properties"]!.AsObject().Select(member => member.Key);

        Assert.Equal(
            ["workload", "stream", .. MetricTable.All.Where(metric => metric.InRequire).Select(metric => metric.Key)],
            keys
        );
    }

    [Fact]
    public void The_cmdlet_takes_every_gate()
    {
        var cmdlet = File.ReadAllText(
            Repository.At("src", "NumaIo.PowerShell", "Commands", "Compare-NumaIoResult.ps1")
        );

        var set = Regex.Match(cmdlet, @"ValidateSet\(([^)]+)\)").Groups[1].Value;
        Assert.Equal(
            MetricTable.Gates.Select(metric => metric.Gate),
            Regex.Matches(set, @"\w+").Select(word => word.Value)
        );
    }
}
