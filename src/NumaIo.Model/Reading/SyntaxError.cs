using System.Text.RegularExpressions;

namespace NumaIo.Model.Reading;

/// <summary>Words a JSON syntax error by what its author most likely did.</summary>
internal static partial class SyntaxError
{
    public const string BackslashFix = @"Double each backslash in a path (""D:\\data"") or use forward slashes (""D:/data"").";

    private const int Context = 50;

    /// <param name="before">The text up to the character that the parser refused.</param>
    public static string Describe(string before, string after, int depth)
    {
        var left = before[(before.LastIndexOf('\n') + 1)..];
        var right = after.Split('\n', 2)[0];
        var (nearLeft, nearRight) = (left[Math.Max(0, left.Length - Context)..], right[..Math.Min(right.Length, Context)]);
        var near = (nearLeft + nearRight).Trim();
        return $"line {before.Count(c => c == '\n') + 1}, column {left.Length + 1}: this is not valid JSON. {Hint(before, after, nearLeft, nearRight, depth)}"
            + (near.Length > 0 ? $"\n    {Excerpt.Of(near)}" : "");
    }

    private static string Hint(string before, string after, string left, string right, int depth)
    {
        var next = after.FirstOrDefault();
        var previous = before.TrimEnd().LastOrDefault();
        var inString = left.Count(c => c == '"') % 2 == 1;
        return next switch
        {
            '{' or '[' when depth >= JsonFile.MaxDepth - 1 => $"It nests deeper than the limit of {JsonFile.MaxDepth} levels.",
            _ when left.EndsWith('\\') || BrokenEscape().IsMatch(left) => "A backslash starts an escape. " + BackslashFix,
            _ when (left + next).AsSpan().IndexOfAny("\u201C\u201D\u201E\u2018\u2019") >= 0 => "Replace the curly quotes with straight double quotes (\").",
            _ when string.IsNullOrWhiteSpace(after) || (depth > 0 && after.Trim() == ",") => "The file ends too soon. Look for a missing }, ] or quote, or a copy that was cut short.",
            _ when depth == 0 && previous is '}' or ']' => "Text follows the closing brace. Remove it, or look for a } too many above.",
            '\n' => "Text in quotes must end on the line where it starts. Add the closing quote.",
            '\t' when inString => "Replace the tab between the quotes with a space.",
            '\'' => "Use double quotes (\"), not single ones.",
            '`' => "Remove the lines of backticks that came with a copy from Markdown.",
            '#' => "Start a comment with //.",
            '/' => "A comment starts with //, or lies between /* and */, and cannot stand between a key and its colon.",
            '=' or '@' or ';' => "Write JSON, not a PowerShell table: { \"key\": value, \"other\": value }.",
            > '\u007F' or < ' ' when !char.IsLetter(next) => $"Delete the character U+{(int)next:X4} here, which may be invisible.",
            _ when depth == 0 && previous != '{' && !before.Contains('{') => "The file should hold one JSON object, in braces. Check that it is the file you meant.",
            >= '0' and <= '9' when DecimalComma().IsMatch(left) => "Write decimals with a point (1.5), no thousands separator, and a list in brackets ([1, 5]).",
            >= '0' and <= '9' when left.EndsWith('0') => "Remove the leading zero, or put the value in double quotes.",
            ',' => "Remove the extra comma, or add the missing value.",
            '}' or ']' => "A value is missing, or this bracket does not match the one that it closes.",
            _ when BareBoolean().IsMatch(right) => "Write true, false and null in lower case, without $.",
            _ when right.StartsWith("NaN", StringComparison.Ordinal) || right.StartsWith("Infinity", StringComparison.Ordinal) => "Use a finite number, or null.",
            '"' or '{' or '[' => "A comma or a colon is missing before this.",
            _ => "Put keys, words and values with a unit in double quotes (\"blockSize\": \"4k\"), with a comma between items.",
        };
    }

    // C:\users reads as a \u escape, and "D:\" never closes.
    [GeneratedRegex(@"\\u[0-9A-Fa-f]{0,4}\z|""[A-Za-z]:(\\[^""]*)?(?<!\\)\\""")]
    private static partial Regex BrokenEscape();

    [GeneratedRegex(@"[0-9], *\z")]
    private static partial Regex DecimalComma();

    [GeneratedRegex(@"\A\$?(true|false|null)\b", RegexOptions.IgnoreCase)]
    private static partial Regex BareBoolean();
}
