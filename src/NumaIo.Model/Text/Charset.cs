using System.Text;
using UtfUnknown;

namespace NumaIo.Model.Text;

/// <summary>Turns bytes into text: by their byte-order mark, or else in the encoding that UTF.Unknown finds.</summary>
public static class Charset
{
    public const string UnmarkedUtf16 = "It looks like UTF-16 without a byte-order mark. Save it as UTF-8.";

    public static string Decode(byte[] bytes)
    {
        var detection = CharsetDetector.DetectFromStream(new MemoryStream(bytes));

        // ReadToEnd would hold a large file's text twice.
        using var reader = new StreamReader(new MemoryStream(bytes), Chosen(detection));
        reader.Peek();
        var encoding = reader.CurrentEncoding;
        var start = bytes.AsSpan().StartsWith(encoding.Preamble) ? encoding.Preamble.Length : 0;
        return encoding.GetString(bytes.AsSpan(start)).TrimStart('\uFEFF');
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
