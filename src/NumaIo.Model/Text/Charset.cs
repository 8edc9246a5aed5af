using System.Text;
using UtfUnknown;

namespace NumaIo.Model.Text;

/// <summary>Turns bytes into text: by their byte-order mark, or else in the encoding that UTF.Unknown finds.</summary>
public static class Charset
{
    public const string UnmarkedUtf16 = "It looks like UTF-16 without a byte-order mark. Save it as UTF-8.";

    public static string Decode(byte[] bytes)
    {
        // ReadToEnd would hold a large file's text twice.
        var encoding = Of(bytes);
        var start = bytes.AsSpan().StartsWith(encoding.Preamble) ? encoding.Preamble.Length : 0;
        return encoding.GetString(bytes.AsSpan(start)).TrimStart('\uFEFF');
    }

    public static Encoding Of(byte[] bytes)
    {
        using var reader = Open(new MemoryStream(bytes));
        return reader.CurrentEncoding;
    }

    /// <summary>A reader whose encoding is settled. One of a byte to a letter is a guess.</summary>
    public static StreamReader Open(Stream stream)
    {
        var detection = CharsetDetector.DetectFromStream(stream);
        stream.Position = 0;
        var reader = new StreamReader(stream, Chosen(detection));
        reader.Peek();
        return reader;
    }

    /// <summary>The detector takes such a file for one byte to a letter, which leaves a zero beside each.</summary>
    public static bool IsUnmarkedUtf16(string text) =>
        text is [not '\0', '\0', not '\0', '\0', ..] or ['\0', not '\0', '\0', not '\0', ..];

    // On a few accented letters its ranking is chance, but it lists UTF-8 only for text that is valid as such.
    private static Encoding Chosen(DetectionResult detection)
    {
        if (detection.Details?.Any(candidate => candidate.EncodingName == "utf-8") == true)
        {
            return Encoding.UTF8;
        }

        var codePage = detection.Detected?.EncodingName == "windows-1251" ? 1251 : 1252;
        return CodePagesEncodingProvider.Instance.GetEncoding(codePage)!;
    }
}
