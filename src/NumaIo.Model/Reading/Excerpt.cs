using System.Globalization;

namespace NumaIo.Model.Reading;

/// <summary>The user's own text, fit for one line of a message: cut short, and with invisible characters spelt out.</summary>
public static class Excerpt
{
    private const int Longest = 100;

    public static string Quoted(string text) => $"\"{Of(text)}\"";

    public static string Of(string text) => string.Concat(text.Take(Longest).Select(Visible)) + (text.Length > Longest ? "..." : "");

    private static string Visible(char c) => c switch
    {
        '\b' => @"\b",
        '\f' => @"\f",
        '\n' => @"\n",
        '\r' => @"\r",
        '\t' => @"\t",
        _ when char.IsControl(c) || char.GetUnicodeCategory(c) == UnicodeCategory.Format => $@"\u{(int)c:X4}",
        _ => c.ToString(),
    };
}
