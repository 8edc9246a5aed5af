using System.Text;
using System.Text.Unicode;

namespace NumaIo.Model.Text;

/// <summary>Reads text however it was saved: UTF-8, UTF-16 or UTF-32 with or without a mark, or the Western ANSI code page.</summary>
public static class TextDecoder
{
    private const int SniffedBytes = 512;

    private static readonly Encoding[] Marked =
        [Encoding.UTF32, new UTF32Encoding(bigEndian: true, byteOrderMark: true), Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode];

    public static string Decode(ReadOnlySpan<byte> bytes)
    {
        foreach (var encoding in Marked)
        {
            if (bytes.StartsWith(encoding.Preamble))
            {
                return encoding.GetString(bytes[encoding.Preamble.Length..]).TrimStart('\uFEFF');
            }
        }

        var guess = UnmarkedUtf16(bytes[..Math.Min(bytes.Length, SniffedBytes)])
            ?? (Utf8.IsValid(bytes) ? Encoding.UTF8 : CodePagesEncodingProvider.Instance.GetEncoding(1252)!);
        return guess.GetString(bytes);
    }

    // Our formats are mostly ASCII, which UTF-16 pads with a zero on one side.
    private static Encoding? UnmarkedUtf16(ReadOnlySpan<byte> start)
    {
        int even = 0, odd = 0;
        for (var i = 0; i + 1 < start.Length; i += 2)
        {
            even += start[i] == 0 ? 1 : 0;
            odd += start[i + 1] == 0 ? 1 : 0;
        }

        var half = start.Length / 4;
        return odd > half && even <= half ? Encoding.Unicode : even > half && odd <= half ? Encoding.BigEndianUnicode : null;
    }
}
