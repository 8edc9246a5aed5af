using System.Text.Json;
using System.Text.Json.Serialization;

namespace NumaIo.Model.Metrics;

public enum MetricUnit
{
    Iops,
    MibPerSecond,
    Milliseconds,
    Microseconds,
    Fraction,
    Percent,
    Seconds,
}

/// <summary>How drives and repeats become one figure.</summary>
public enum Merge
{
    /// <summary>Drives add up, and repeats are averaged.</summary>
    Sum,

    /// <summary>Weighted by the count of I/Os.</summary>
    MeanPerIo,

    /// <summary>From merged histograms, or else the worst.</summary>
    Percentile,

    /// <summary>That of the worst drive, in the worst repeat.</summary>
    Worst,

    /// <summary>The whole machine's, over all drives' I/Os.</summary>
    KernelTime,

    /// <summary>The same, less what the idle machine spends.</summary>
    NetKernelTime,

    /// <summary>Not a figure of any run.</summary>
    None,
}

/// <summary>A row of <see cref="MetricTable"/>. It is stored as its <see cref="Word"/>.</summary>
/// <param name="Name">In JSON and CSV.</param>
/// <param name="Key">In a spec and under <c>require</c>.</param>
/// <param name="Label">In a sentence.</param>
[JsonConverter(typeof(Converter))]
public sealed record Metric(string Name, string Key, string Label, MetricUnit Unit, Merge Merge)
{
    public bool HigherIsBetter { get; init; }

    /// <summary>Null for a metric of the server, which no single drive has.</summary>
    public Func<Measurement, double?>? Read { get; init; }

    /// <summary>100 for the maximum.</summary>
    public double Percentile { get; init; }

    public IoDirection Direction { get; init; } = IoDirection.All;

    /// <summary>Judged and compared on request, and in no table's columns. Format 1 does not know it.</summary>
    public bool IsDetail { get; init; }

    /// <summary>The name in JSON and CSV of how a percentile was merged.</summary>
    public string? BasisName { get; init; }

    public string Heading { get; init; } = Label;

    /// <summary>In <c>compare</c>, where it differs from the console's.</summary>
    public string? ChangeHeading { get; init; }

    /// <summary>Its word for <c>--gate</c>. Null when it is not compared.</summary>
    public string? Gate { get; init; }

    public bool InSpec { get; init; }

    public bool InRequire { get; init; }

    /// <summary>The multiple of a rating beyond which a result is too good to trust.</summary>
    public double? FarBeyondRating { get; init; }

    /// <summary>The smallest distance from a fleet's median that matters, as a fraction. 0 when fleets ignore it.</summary>
    public double LeastChange { get; init; }

    public string Word => JsonNamingPolicy.KebabCaseLower.ConvertName(Key);

    public string ConsoleHeading => Heading.Replace("µs per I/O", "us/IO", StringComparison.Ordinal);

    public bool IsOfServer => Read is null;

    public string UnitSymbol =>
        Unit switch
        {
            MetricUnit.Iops => "IOPS",
            MetricUnit.MibPerSecond => "MiB/s",
            MetricUnit.Milliseconds => "ms",
            MetricUnit.Microseconds => "us",
            MetricUnit.Percent => "%",
            MetricUnit.Seconds => "s",
            _ => "",
        };

    /// <summary>What it counts, in a sentence.</summary>
    public string Ios =>
        Direction switch
        {
            IoDirection.Read => "reads",
            IoDirection.Write => "writes",
            _ => "I/Os",
        };

    /// <summary>The count of I/Os that supports it. Null for what is no percentile.</summary>
    public long? IosNeeded => Percentile is > 0 and < 100 ? Tail.IosNeeded(Percentile) : null;

    /// <summary>The share of a workload's I/Os that it covers.</summary>
    public double ShareOf(int writePercent) =>
        Direction switch
        {
            IoDirection.Read => (100 - writePercent) / 100.0,
            IoDirection.Write => writePercent / 100.0,
            _ => 1,
        };

    /// <summary>False for a figure of reads where there are none, and likewise for writes.</summary>
    public bool AppliesTo(int? writePercent) => writePercent is not { } known || ShareOf(known) > 0;

    /// <summary>For a latency, its value among these.</summary>
    public double? In(Latencies? latencies) =>
        Merge == Merge.MeanPerIo ? latencies?[Direction]?.Mean : latencies?[Direction]?.At(Percentile);

    /// <summary>For a detail, its value among the details of a drive or a point.</summary>
    public double? Among(Latencies? latencies, double? consistencyPercent, double? longestStallSeconds) =>
        Unit switch
        {
            MetricUnit.Percent => consistencyPercent,
            MetricUnit.Seconds => longestStallSeconds,
            _ => In(latencies),
        };

    /// <summary>A rate is odd either way, but only a long latency is a fault.</summary>
    public bool Matters(double change) => (HigherIsBetter ? Math.Abs(change) : change) >= LeastChange;

    private sealed class Converter : JsonConverter<Metric>
    {
        public override Metric Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options)
        {
            var word = reader.GetString();
            return MetricTable.All.FirstOrDefault(metric => metric.Word == word) ?? throw new JsonException();
        }

        public override void Write(Utf8JsonWriter writer, Metric value, JsonSerializerOptions options) =>
            writer.WriteStringValue(value.Word);
    }
}
