using System.Text;
using Ude;

namespace NumaIo.Model.Text;

/// <summary>Turns bytes into text: by their byte-order mark, or else in the encoding that Ude finds.</summary>
public static class Charset
{
    public const string UnmarkedUtf16 = "It looks like UTF-16 without a byte-order mark. Save it as UTF-8.";

    public static string Decode(byte[] bytes)
    {
        var detector = new CharsetDetector();
        detector.Feed(new MemoryStream(bytes));
        detector.DataEnd();

        // ReadToEnd would hold a large file's text twice.
        using var reader = new StreamReader(new MemoryStream(bytes), Named(detector.Charset));
        reader.Peek();
        var encoding = reader.CurrentEncoding;
        var start = bytes.AsSpan().StartsWith(encoding.Preamble) ? encoding.Preamble.Length : 0;
        return encoding.GetString(bytes.AsSpan(start)).TrimStart('\uFEFF');
    }

    /// <summary>Ude takes such a file for one byte to a letter, which leaves a zero beside each.</summary>
    public static bool IsUnmarkedUtf16(string text) =>
        text is [not '\0', '\0', not '\0', '\0', ..] or ['\0', not '\0', '\0', not '\0', ..];

    // Ude's other answers are not trusted: it takes two adjacent accented letters for Greek or Chinese.
    private static Encoding Named(string? name) =>
        name switch
        {
            Charsets.UTF8 => Encoding.UTF8,
            Charsets.WIN1251 => CodePagesEncodingProvider.Instance.GetEncoding(1251)!,
            _ => CodePagesEncodingProvider.Instance.GetEncoding(1252)!,
        };
}
