using System.Net;
using System.Text.RegularExpressions;

namespace NumaIo.Tests.Snapshots;

/// <summary>What a reader sees in a report: a line for each paragraph, table row and chart.</summary>
internal static class VisibleText
{
    public static string Of(string html)
    {
        var text = Regex.Replace(html, @"<(style|script)\b.*?</\1>", "", RegexOptions.Singleline);
        text = Regex.Replace(text, @"<svg\b[^>]*class=""narrow"".*?</svg>", "", RegexOptions.Singleline);
        text = Regex.Replace(text, @"<pre\b.*?</pre>", pre => pre.Value.Replace("\n", "<br>"), RegexOptions.Singleline);
        text = Regex.Replace(text, @"\s+", " ");
        text = Regex.Replace(text, @"<svg\b[^>]*aria-label=""([^""]*)""[^>]*>", "\n[chart: $1] ");
        text = Regex.Replace(text, @"<h([1-6])\b[^>]*>", h => $"\n{new string('#', h.Groups[1].Value[0] - '0')} ");
        text = Regex.Replace(text, @"</(td|th|text|title|dt)>|</a>(?=<a)", " | ");
        text = Regex.Replace(
            text,
            @"</?(p|div|tr|li|dd|h[1-6]|br|pre|summary|figcaption|svg|head|section)\b[^>]*>",
            "\n"
        );
        text = Regex.Replace(text, @"</span>(?=<span)", " ");
        text = Regex.Replace(text, "<[^>]*>", "");
        var lines = text.Split('\n').Select(line => Regex.Replace(line, " +", " ").Trim()).Where(line => line != "");
        return WebUtility.HtmlDecode(string.Join('\n', lines));
    }
}
