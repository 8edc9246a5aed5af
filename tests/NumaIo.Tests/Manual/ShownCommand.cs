using System.Text.RegularExpressions;

namespace NumaIo.Tests.Manual;

/// <summary>A command of a walk-through, and its output with "..." for whatever is left out.</summary>
internal sealed record ShownCommand(string Line, string Output, string ExitCode = "0")
{
    private const string Figure = @"[+-]?\d[\d,]*(\.\d+)?[KM]?";

    /// <summary>The first passage of <see cref="Output"/> that the real output lacks at its place, or null.</summary>
    public string? Mismatch(string real)
    {
        // A trace's modules are ranked by their figures, so the columns of its table vary with them.
        var passages = Regex.Replace(Output, @"(?m)^(Point +All|x\d+) .*$", "$1 ...").Split("...");
        var pattern = @"\A\s*";
        foreach (var (passage, isLast) in passages.Select((text, index) => (text, index == passages.Length - 1)))
        {
            pattern += Pattern(passage) + (isLast ? @"\s*\z" : ".*?");
            if (!Regex.IsMatch(real, pattern, RegexOptions.Singleline))
            {
                return passage.Trim();
            }
        }

        return null;
    }

    private static string Pattern(string passage) =>
        string.Join(@"\s+", passage.Split([' ', '\n'], StringSplitOptions.RemoveEmptyEntries).Select(WordPattern));

    // Measured figures vary. A lone digit is a count, and digits after a letter are part of a name, as in nps4.
    private static string WordPattern(string word)
    {
        var figure = Regex.Match(word, $@"^\(?(\+-)?(?<figure>{Figure})(?<![,])(?<unit>%?)[.,:;)]*$");
        if (!figure.Success || figure.Groups["figure"].Length + figure.Groups["unit"].Length == 1)
        {
            return Regex.Escape(word);
        }

        var digits = figure.Groups["figure"];
        return Regex.Escape(word[..digits.Index]) + Figure + Regex.Escape(word[(digits.Index + digits.Length)..]);
    }
}
