using System.Numerics;
using System.Text;
using System.Text.Json;
using NumaIo.Model.Text;

namespace NumaIo.Store;

/// <summary>
/// JSON that ends in a CRC-32C of itself, so that an edited figure is never taken for a measured one.
/// The checksum ignores white space and encoding, which a copy through Git or an editor may change. It detects accidents, not forgery.
/// </summary>
public static class SealedJson
{
    public const int MaxBytes = 64 << 20;

    private static ReadOnlySpan<byte> SealKey => ",\"checksum\":\""u8;

    public static byte[] Seal(object value, bool indented = true)
    {
        var json = JsonSerializer.SerializeToUtf8Bytes(
            value,
            value.GetType(),
            indented ? JsonFormat.Options : JsonFormat.Compact
        );
        var body = json.AsSpan(..^1).TrimEnd("\r\n"u8);
        return [.. body, .. Encoding.ASCII.GetBytes($",\n  \"checksum\": \"{Checksum(WithoutSpace(body))}\"\n}}\n")];
    }

    /// <exception cref="InvalidDataException">The file is not as it was written; the message says how.</exception>
    public static object Read(string path, Type type)
    {
        var json = ReadUtf8(path);
        var bare = WithoutSpace(json);
        var seal = bare.LastIndexOf(SealKey);
        if (seal < 0 || Encoding.ASCII.GetString(bare[(seal + SealKey.Length)..]) != Checksum(bare[..seal]) + "\"}")
        {
            throw new InvalidDataException(
                seal < 0 ? "it is cut short or has lost its checksum" : "it no longer matches its checksum"
            );
        }

        try
        {
            return JsonSerializer.Deserialize(json, type, JsonFormat.Options)!;
        }
        catch (JsonException failure)
        {
            throw new InvalidDataException(
                $"it is not a record that this version can read (at {failure.Path})",
                failure
            );
        }
    }

    public static byte[] ReadUtf8(string path)
    {
        var bytes = DurableFile.Read(path);
        return bytes is [(byte)'{', not 0, ..] ? bytes : Encoding.UTF8.GetBytes(Charset.Decode(bytes));
    }

    private static string Checksum(ReadOnlySpan<byte> bytes)
    {
        var crc = uint.MaxValue;
        foreach (var value in bytes)
        {
            crc = BitOperations.Crc32C(crc, value);
        }

        return $"{~crc:x8}";
    }

    private static Span<byte> WithoutSpace(ReadOnlySpan<byte> bytes)
    {
        var kept = new byte[bytes.Length];
        var length = 0;
        foreach (var value in bytes)
        {
            if (value is not ((byte)' ' or (byte)'\t' or (byte)'\r' or (byte)'\n'))
            {
                kept[length++] = value;
            }
        }

        return kept.AsSpan(0, length);
    }
}
