using System.Text.Json;
using System.Text.Json.Serialization;

namespace NumaIo.Model.Metrics;

/// <summary>Reads a series into an array. The default list has spare room, which a soak's thousands of series cannot afford.</summary>
internal sealed class SeriesConverter : JsonConverter<IReadOnlyList<double>>
{
    public override IReadOnlyList<double>? Read(
        ref Utf8JsonReader reader,
        Type typeToConvert,
        JsonSerializerOptions options
    ) => JsonSerializer.Deserialize<double[]>(ref reader, options);

    public override void Write(Utf8JsonWriter writer, IReadOnlyList<double> value, JsonSerializerOptions options) =>
        JsonSerializer.Serialize<IEnumerable<double>>(writer, value, options);
}
