using System.Text;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Serialization;

namespace NumaIo.Model.Text;

/// <summary>How NumaIo writes JSON, on stdout and on disk.</summary>
public static class JsonFormat
{
    public static JsonSerializerOptions Options { get; } =
        new()
        {
            PropertyNamingPolicy = JsonNamingPolicy.CamelCase,
            PropertyNameCaseInsensitive = true,
            WriteIndented = true,
            Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
            Converters = { new JsonStringEnumConverter(JsonNamingPolicy.KebabCaseLower, allowIntegerValues: false) },
        };

    public static JsonSerializerOptions Compact { get; } = new(Options) { WriteIndented = false };

    /// <summary>The text is ASCII, so that it survives any console code page.</summary>
    public static string Write<T>(T value) => Escaped(JsonSerializer.Serialize(value, Options));

    public static string WriteLine<T>(T value) => Escaped(JsonSerializer.Serialize(value, Compact));

    /// <summary>The spelling of an enum value in files and on the console: <c>each-node</c>.</summary>
    public static string Word<T>(this T value)
        where T : struct, Enum => JsonNamingPolicy.KebabCaseLower.ConvertName(value.ToString());

    private static string Escaped(string json) =>
        Ascii.IsValid(json)
            ? json
            : string.Concat(json.Select(letter => char.IsAscii(letter) ? letter.ToString() : $"\\u{(int)letter:X4}"));
}
