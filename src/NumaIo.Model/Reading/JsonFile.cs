using System.Text;
using System.Text.Json;
using NumaIo.Model.Text;

namespace NumaIo.Model.Reading;

/// <summary>Opens JSON that a person wrote: any encoding and line ending, with comments and trailing commas.</summary>
public static class JsonFile
{
    public const int MaxBytes = 16 << 20;
    public const int MaxDepth = 32;

    private static readonly JsonReaderOptions Lenient = new()
    {
        AllowTrailingCommas = true,
        CommentHandling = JsonCommentHandling.Skip,
        MaxDepth = MaxDepth,
    };

    /// <summary>Gives the root object, whose fields add to <paramref name="problems"/>. Throws <paramref name="errorId"/> only when there is no object to read.</summary>
    public static Field Read(byte[] bytes, string fileName, string errorId, ICollection<string> problems)
    {
        if (bytes.Length > MaxBytes)
        {
            throw new NumaIoException(
                errorId,
                $"{fileName} is larger than the limit of {Display.Size(MaxBytes)}. Check that it is the file you meant."
            );
        }

        var text = Charset.Decode(bytes).Replace("\r\n", "\n", StringComparison.Ordinal).Replace('\r', '\n');
        if (string.IsNullOrWhiteSpace(text))
        {
            throw new NumaIoException(errorId, $"{fileName} is empty. It should hold one JSON object, in braces.");
        }

        if (Charset.IsUnmarkedUtf16(text))
        {
            throw new NumaIoException(errorId, $"{fileName} cannot be read. {Charset.UnmarkedUtf16}");
        }

        var root = Parse(Encoding.UTF8.GetBytes(text), fileName, errorId);
        return root.Kind == JsonTokenType.StartObject
            ? new Field(root, "", root.Line, fileName, problems)
            : throw new NumaIoException(
                errorId,
                $"{fileName} line {root.Line}: the file holds a list or a bare value. It should hold one JSON object, in braces."
            );
    }

    /// <summary>The same values as strict JSON, for a program that reads neither comments nor other encodings.</summary>
    public static string Plain(byte[] bytes, string fileName, string errorId)
    {
        List<string> problems = [];
        var plain = Read(bytes, fileName, errorId, problems).Plain();
        NumaIoException.ThrowIfAny(errorId, fileName, problems);
        return JsonFormat.Write(plain);
    }

    private static JsonItem Parse(byte[] utf8, string fileName, string errorId)
    {
        var reader = new Utf8JsonReader(utf8, Lenient);
        var lineStarts = new List<int> { 0 };
        lineStarts.AddRange(Enumerable.Range(1, utf8.Length).Where(offset => utf8[offset - 1] == '\n'));
        try
        {
            reader.Read();
            var root = ReadItem(ref reader, lineStarts);
            reader.Read(); // Throws if anything but comments follows.
            return root;
        }
        catch (Exception error) when (error is JsonException or InvalidOperationException)
        {
            // InvalidOperationException is a \u escape that is half a character.
            var offset = error is JsonException { LineNumber: { } row, BytePositionInLine: { } column }
                ? (int)Math.Min(lineStarts[(int)Math.Min(row, lineStarts.Count - 1)] + column, utf8.Length)
                : (int)reader.TokenStartIndex;
            var (before, after) = (
                Encoding.UTF8.GetString(utf8.AsSpan(0, offset)),
                Encoding.UTF8.GetString(utf8.AsSpan(offset))
            );
            throw new NumaIoException(
                errorId,
                $"{fileName} {SyntaxError.Describe(before, after, reader.CurrentDepth)}",
                cause: error
            );
        }
    }

    private static JsonItem ReadItem(ref Utf8JsonReader reader, List<int> lineStarts)
    {
        var found = lineStarts.BinarySearch((int)reader.TokenStartIndex);
        var line = found >= 0 ? found + 1 : ~found;
        string? key = null;
        if (reader.TokenType == JsonTokenType.PropertyName)
        {
            key = reader.GetString();
            reader.Read();
        }

        var kind = reader.TokenType;
        if (kind is not (JsonTokenType.StartObject or JsonTokenType.StartArray))
        {
            return new(
                kind,
                line,
                key,
                kind == JsonTokenType.String ? reader.GetString()! : Encoding.UTF8.GetString(reader.ValueSpan),
                []
            );
        }

        var children = new List<JsonItem>();
        while (reader.Read() && reader.TokenType is not (JsonTokenType.EndObject or JsonTokenType.EndArray))
        {
            children.Add(ReadItem(ref reader, lineStarts));
        }

        return new(kind, line, key, "", children);
    }
}
