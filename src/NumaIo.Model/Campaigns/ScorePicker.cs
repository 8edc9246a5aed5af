using System.Text.RegularExpressions;
using NumaIo.Model.Text;

namespace NumaIo.Model.Campaigns;

/// <summary>Takes an application's score from what it wrote.</summary>
public static class ScorePicker
{
    // Far above any real score, and far enough below the largest double for sums and squares.
    private const double Largest = 1e100;

    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(5);

    /// <summary>Why a pattern cannot pick a score; null when it can.</summary>
    public static string? Problem(string pattern)
    {
        try
        {
            return Compile(pattern).GetGroupNumbers().Length > 1
                ? null
                : "Put round brackets about the part that is the score, as in \"Gflops=([0-9.]+)\".";
        }
        catch (RegexParseException error)
        {
            return $"It is not a regular expression: {error.Message}";
        }
    }

    /// <summary>The first group of the last match, or why there is none.</summary>
    public static (double? Score, string? Failure) Pick(ScoreRule rule, string text)
    {
        if (Charset.IsUnmarkedUtf16(text))
        {
            return (
                null,
                $"The text of {rule.File ?? "its standard output"} is UTF-16 without a byte-order mark. Have it write UTF-8"
            );
        }

        try
        {
            // $ does not match before a carriage return.
            var last = Compile(rule.Pattern).Matches(text.ReplaceLineEndings("\n")).LastOrDefault();
            return last?.Groups[1].Value switch
            {
                null => (
                    null,
                    $"Nothing in {rule.File ?? "its standard output"} matches the score pattern {rule.Pattern}"
                ),
                var word when Units.TryNumber(word, out var score) && Math.Abs(score) < Largest => (score, null),
                var word => (
                    null,
                    $"The score pattern picked \"{word[..Math.Min(word.Length, 40)]}\", which is not a number with a decimal point and no thousands separator"
                ),
            };
        }
        catch (RegexMatchTimeoutException)
        {
            return (
                null,
                $"The score pattern took over {Display.Time(Patience.TotalSeconds)} to match. Make it simpler"
            );
        }
    }

    public static double Combine(ScoreCombination combination, IEnumerable<double> scores) =>
        combination switch
        {
            ScoreCombination.Sum => scores.Sum(),
            ScoreCombination.Mean => scores.Average(),
            ScoreCombination.Min => scores.Min(),
            _ => scores.Max(),
        };

    private static Regex Compile(string pattern) =>
        new(pattern, RegexOptions.Multiline | RegexOptions.CultureInvariant, Patience);
}
