using System.Text.RegularExpressions;

namespace NumaIo.Model.Text;

/// <summary>Finds what a mistyped word was meant to be. Letter case and separators do not count as differences.</summary>
public static partial class Suggestions
{
    private const int ShortestPart = 4;

    /// <summary>The likeliest candidate: a slip of the keyboard away, or containing or contained in the word. Null when none is close.</summary>
    public static string? Nearest(string word, IEnumerable<string> candidates) =>
        NearestLabel(word, OfSameMeaning(word, candidates));

    /// <summary>For text whose digits mean nothing, such as a serial.</summary>
    public static string? NearestLabel(string word, IEnumerable<string> candidates)
    {
        var typed = Letters(word);
        return Closest(typed, candidates, candidate =>
            Within(typed, candidate, Math.Max(1, candidate.Length / 3))
            || Holds(typed, candidate)
            || Holds(candidate, typed)
        );
    }

    /// <summary>Stricter than <see cref="Nearest"/>: only a candidate so close that the word is hardly a different one.</summary>
    public static string? Misspelt(string word, IEnumerable<string> candidates)
    {
        var typed = Letters(word);
        return Closest(typed, OfSameMeaning(word, candidates), candidate => Within(
                typed,
                candidate,
                candidate.Length switch
                {
                    < 3 => 0,
                    < 9 => 1,
                    _ => 2,
                }
            ));
    }

    // p9999Latency and maxLatency are close to p99Latency and meanLatency, and ask for something else.
    private static IEnumerable<string> OfSameMeaning(string word, IEnumerable<string> candidates)
    {
        var qualifiers = Qualifier().Matches(word).Select(match => match.Value).ToList();
        return candidates.Where(candidate =>
            candidate.Where(char.IsDigit).SequenceEqual(word.Where(char.IsDigit))
            && qualifiers.TrueForAll(qualifier => candidate.Contains(qualifier, StringComparison.OrdinalIgnoreCase))
        );
    }

    // At the start of a word, or of a camel-case part.
    [GeneratedRegex("((?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:read|write|min|max|median|peak|worst|tail|total)")]
    private static partial Regex Qualifier();

    private static string? Closest(string typed, IEnumerable<string> candidates, Func<string, bool> isClose) =>
        candidates
            .Where(candidate => isClose(Letters(candidate)))
            .MinBy(candidate => Distance(typed, Letters(candidate)));

    private static string Letters(string word) => string.Concat(word.Where(char.IsLetterOrDigit)).ToLowerInvariant();

    private static bool Holds(string whole, string part) =>
        part.Length >= ShortestPart && whole.Contains(part, StringComparison.Ordinal);

    private static bool Within(string a, string b, int edits) =>
        Math.Abs(a.Length - b.Length) <= edits && Distance(a, b) <= edits;

    // Optimal string alignment: inserting, deleting or changing a letter, or swapping two, each costs one.
    private static int Distance(string a, string b)
    {
        var cost = new int[a.Length + 1, b.Length + 1];
        for (var i = 0; i <= a.Length; i++)
        {
            for (var j = 0; j <= b.Length; j++)
            {
                cost[i, j] =
                    i == 0 || j == 0
                        ? i + j
                        : Math.Min(
                            Math.Min(cost[i - 1, j], cost[i, j - 1]) + 1,
                            cost[i - 1, j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)
                        );
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                {
                    cost[i, j] = Math.Min(cost[i, j], cost[i - 2, j - 2] + 1);
                }
            }
        }

        return cost[a.Length, b.Length];
    }
}
