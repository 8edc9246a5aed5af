using System.Text.Json;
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
}
