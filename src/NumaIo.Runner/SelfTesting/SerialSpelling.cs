using System.Text;
using System.Text.RegularExpressions;

namespace NumaIo.Runner.SelfTesting;

/// <summary>The ways in which systems and drivers spell a drive's serial.</summary>
internal static partial class SerialSpelling
{
    public static bool Same(string ours, string theirs) => Readings(ours).Intersect(Readings(theirs)).Any();

    /// <summary>An EUI-64 or NGUID, which Windows gives as the serial of most NVMe drives. It says nothing of the one on the label.</summary>
    public static bool IsNamespaceId(string text) => NamespaceId().IsMatch(text.Trim());

    public static bool IsBlank(string? text) => Plain(text ?? "").Length == 0;

    private static IEnumerable<string> Readings(string text)
    {
        var plain = Plain(text);
        yield return plain;
        if (IsNamespaceId(text))
        {
            yield break;
        }

        yield return Plain(Suffix().Replace(text.Trim(), ""));

        // Some drivers give an ATA serial's 20 characters in hexadecimal, with each pair swapped.
        if (plain.Length == 40 && plain.All(char.IsAsciiHexDigit))
        {
            var decoded = Encoding.Latin1.GetString(Convert.FromHexString(plain));
            yield return Plain(decoded);
            yield return Plain(string.Concat(decoded.Chunk(2).SelectMany(pair => Enumerable.Reverse(pair))));
        }
    }

    private static string Plain(string text) => string.Concat(text.Where(char.IsAsciiLetterOrDigit)).ToUpperInvariant();

    [GeneratedRegex(@"\A(eui\.)?([0-9a-f]{4}[_ -]?){4}(([0-9a-f]{4}[_ -]?){4})?\.?\z", RegexOptions.IgnoreCase)]
    private static partial Regex NamespaceId();

    // StorNVMe appends the controller's id to the padded serial, or the namespace's number and a full stop.
    [GeneratedRegex(@"((\s+|(?<=\A.{20}))_[0-9a-f]{4}|_[0-9a-f]{8}\.)\z", RegexOptions.IgnoreCase)]
    private static partial Regex Suffix();
}
