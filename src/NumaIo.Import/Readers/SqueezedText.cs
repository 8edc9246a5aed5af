using System.Globalization;
using System.Text;
using System.Text.RegularExpressions;

namespace NumaIo.Import.Readers;

/// <summary>
/// A text report without its white space and Markdown emphasis. It reads the same wherever a console or a mail program broke its lines,
/// even inside a number. DiskSpd's bars and fixed decimals still show where each figure ends.
/// </summary>
internal sealed class SqueezedText
{
    private readonly string _original;
    private readonly List<int> _places = [];

    public SqueezedText(string original)
    {
        var kept = new StringBuilder();
        for (var place = 0; place < original.Length; place++)
        {
            if (!IsDropped(original[place]))
            {
                // Word processors turn quotes and runs of hyphens into typographic ones.
                kept.Append(original[place] switch { '\u2018' or '\u2019' => '\'', '\u2013' or '\u2014' => '-', var letter => letter });
                _places.Add(place);
            }
        }

        _places.Add(original.Length);
        (_original, Text) = (original, kept.ToString());
    }

    public string Text { get; }

    public static bool IsDropped(char letter) => char.IsWhiteSpace(letter) || letter is '*' or '`' or '\uFEFF' or '\u200B';

    public static double? Number(Group group) => group.Success ? double.Parse(group.ValueSpan, CultureInfo.InvariantCulture) : null;

    public static int? Whole(Group group) => group.Success && int.TryParse(group.ValueSpan, CultureInfo.InvariantCulture, out var number) ? number : null;

    public int PlaceOf(int index) => _places[index];

    public ReadOnlyMemory<char> Original(int start, int end) => _original.AsMemory(_places[start].._places[end]);

    /// <summary>What a match covers, with its blanks but on one line.</summary>
    public string Spelt(Capture part) => Original(part.Index, part.Index + part.Length).ToString().ReplaceLineEndings("").Trim();
}

/// <summary>A stretch of a squeezed text, from one landmark to the next.</summary>
internal sealed record Stretch(SqueezedText Source, int Start, int End)
{
    public ReadOnlySpan<char> Text => Source.Text.AsSpan(Start..End);

    public Match Find(Regex pattern) => pattern.Match(Source.Text, Start, End - Start);

    public List<Match> All(Regex pattern)
    {
        var matches = new List<Match>();
        for (var match = Find(pattern); match.Success; match = match.NextMatch())
        {
            matches.Add(match);
        }

        return matches;
    }

    public List<Stretch> SplitBefore(Regex pattern)
    {
        var starts = All(pattern).ConvertAll(match => match.Index);
        return [.. starts.Zip(starts.Skip(1).Append(End), (start, end) => new Stretch(Source, start, end))];
    }

    public bool Has(string text) => Text.Contains(text, StringComparison.Ordinal);
}
