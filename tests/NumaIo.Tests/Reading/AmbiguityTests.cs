using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;
using NumaIo.Tests.Validation;

namespace NumaIo.Tests.Reading;

public class AmbiguityTests
{
    [Theory]
    [InlineData("iops", "520.000", "520000", "520")]
    [InlineData("iops", "1.500K", "1500K", "1.5K")]
    [InlineData("throughput", "6.800 MB/s", "6800 MB/s", "6.8 MB/s")]
    [InlineData("throughput", "12.125 MiB/s", "12125 MiB/s", "12.1250 MiB/s")]
    [InlineData("p99Latency", "1.500 us", "1500 us", "1.5 us")]
    public void A_dot_that_may_separate_thousands_is_refused_with_both_spellings(
        string key,
        string text,
        string thousands,
        string decimals
    )
    {
        var rule = Quantity.Rule(MetricTable.All.Single(metric => metric.Key == key));

        Assert.Null(rule.Parse(text));
        Assert.Contains($"\"{thousands}\" if it separates thousands, or \"{decimals}\" if", rule.Fix(text));
        Assert.Equal(rule.Parse(thousands)!.Value.Value, rule.Parse(decimals)!.Value.Value * 1000, 6);
    }

    [Theory]
    [InlineData("throughput", "6.8 GB/s", 6.8)]
    [InlineData("throughput", "6.800 GB/s", 6.8)]
    [InlineData("iops", "1.500M", 1.5e6)]
    [InlineData("iops", "520000.000", 520_000)]
    [InlineData("p99Latency", "0.125 ms", 0.125)]
    [InlineData("p99Latency", "1.250 ms", 1.25)]
    [InlineData("kernelTimePerIo", "4.500 us", 4.5)]
    [InlineData("scalingEfficiency", "1.000", 100)]
    public void A_dot_that_can_only_be_a_decimal_point_is_read(string key, string text, double value) =>
        Assert.Equal(
            value,
            Quantity.Rule(MetricTable.All.Single(metric => metric.Key == key)).Parse(text)!.Value.Value
        );

    [Theory]
    [InlineData("1.920 TB", "520000", 0)]
    [InlineData("1.920 GB", "520000", 1)]
    [InlineData("1.92 TB", "520.000", 1)]
    public void A_spec_is_read_as_it_was_typed(string capacity, string iops, int problems)
    {
        var spec = $$"""{ "specs": { "capacity": "{{capacity}}", "ratings": { {{Lab.Read4K}}, "iops": {{iops}} } } }""";
        List<string> found = [];

        new Lab { Validation = spec }.Read(found);

        Assert.Equal(problems, found.Count);
        Assert.All(found, problem => Assert.Contains("ambiguous", problem));
    }

    [Theory]
    [InlineData("{}", """ "repeats": 1.000 """, "\"1000\"")]
    [InlineData("{}", """ "repeats": "1.500" """, "without a dot")]
    [InlineData("{}", """ "duration": "1.500 min" """, "\"1500 min\"")]
    [InlineData("{}", """ "warmup": "2.000" """, "\"2000\"")]
    [InlineData("""{ "threads": 4.000 }""", """ "solo": true """, "without a dot")]
    [InlineData("""{ "blockSize": "4.096" }""", """ "solo": true """, "Write \"4096\"")]
    [InlineData("{}", """ "targets": { "scratchFiles": 1, "size": "2.000 MiB" } """, "\"2000 MiB\"")]
    public void A_campaigns_numbers_are_held_to_the_same_rule(string workloads, string keys, string fix)
    {
        List<string> problems = [];

        new Lab { Workloads = workloads, Keys = keys }.Read(problems);

        Assert.Contains(fix, Assert.Single(problems));
    }

    [Fact]
    public void So_are_flags()
    {
        List<string> problems = [];

        new CampaignOverrides
        {
            Repeats = "1.000",
            Duration = "3.000",
            DriveCounts = "1.000",
        }.Apply(new Lab().Campaign, problems);

        Assert.Equal(3, problems.Count(problem => problem.Contains("ambiguous", StringComparison.Ordinal)));
    }

    [Theory]
    [InlineData("p9999Latency", null)]
    [InlineData("p99.9Latency", null)]
    [InlineData("p50Latency", null)]
    [InlineData("readP99Latency", null)]
    [InlineData("maxLatency", null)]
    [InlineData("medianLatency", null)]
    [InlineData("write_iops", null)]
    [InlineData("readPercent", null)]
    [InlineData("nps3", null)]
    [InlineData("p99Latncy", "p99Latency")]
    [InlineData("p99LatencyMs", "p99Latency")]
    [InlineData("writePct", "writePercent")]
    [InlineData("thread", "threads")]
    [InlineData("nsp4", "nps4")]
    public void Only_a_slip_is_corrected(string typed, string? meant) =>
        Assert.Equal(
            meant,
            Suggestions.Nearest(
                typed,
                ["iops", "meanLatency", "p99Latency", "writePercent", "threads", "nps1", "nps2", "nps4"]
            )
        );
}
