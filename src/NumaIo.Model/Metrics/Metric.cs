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

    public double Percentile { get; init; }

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
