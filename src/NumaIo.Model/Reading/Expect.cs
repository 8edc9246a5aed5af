using NumaIo.Model.Text;

namespace NumaIo.Model.Reading;

/// <summary>How to read one kind of value from text, in a file or a flag.</summary>
/// <param name="Parse">Gives null for text that will not do.</param>
/// <param name="Fix">Given that text, a sentence on what to write instead.</param>
public sealed record ValueRule<T>(Func<string, T?> Parse, Func<string, string> Fix)
    where T : struct
{
    /// <summary>Reads a flag's value. A bad one gives null and a problem that names the flag.</summary>
    public T? Read(string text, string flag, ICollection<string> problems)
    {
        var value = Parse(text);
        if (value is null)
        {
            problems.Add($"{flag}: {Excerpt.Quoted(text)} is not valid. {Fix(text)}");
        }

        return value;
    }

    /// <summary>Also refuses a number such as 6.800 wherever its author may have meant 6800, as much of Europe would.</summary>
    /// <param name="plausible">Whether that larger reading could be meant. By default, whenever it is valid.</param>
    public ValueRule<T> Unambiguous(Func<T, bool>? plausible = null)
    {
        string? Ambiguity(string text)
        {
            if (
                Units.DotReadings(text) is not var (thousands, decimals)
                || Parse(thousands) is not { } larger
                || plausible?.Invoke(larger) == false
            )
            {
                return null;
            }

            return Parse(decimals) is null
                ? $"Write \"{thousands}\", with no thousands separator."
                : $"Its dot is ambiguous. Write \"{thousands}\" if it separates thousands, or \"{decimals}\" if it is a decimal point.";
        }

        return new(text => Ambiguity(text) is null ? Parse(text) : null, text => Ambiguity(text) ?? Fix(text));
    }
}

/// <summary>The kinds of value.</summary>
public static class Expect
{
    public static ValueRule<bool> Boolean { get; } =
        new(
            text =>
                text.Trim().ToLowerInvariant() switch
                {
                    "true" or "yes" or "on" or "1" => true,
                    "false" or "no" or "off" or "0" => false,
                    _ => null,
                },
            _ => "Use true or false."
        );

    public static ValueRule<int> Whole(int least, int most = int.MaxValue) =>
        new ValueRule<int>(
            text =>
                Units.DotReadings(text) is null
                && Units.TryWhole(text, out var number)
                && number >= least
                && number <= most
                    ? (int)number
                    : null,
            text =>
                (
                    most == int.MaxValue
                        ? $"Use a whole number, {least} or more."
                        : $"Use a whole number from {least} to {most}."
                ) + (Units.DotReadings(text) is null ? "" : " Write it without a dot.")
        ).Unambiguous();

    public static ValueRule<double> Number(double least, double most = double.MaxValue) =>
        new ValueRule<double>(
            text => Units.TryNumber(text, out var number) && number >= least && number <= most ? number : null,
            text =>
                (most == double.MaxValue ? $"Use a number, {least} or more." : $"Use a number from {least} to {most}.")
                + CommaHint(text)
        ).Unambiguous(_ => most != double.MaxValue);

    public static ValueRule<double> Percent(double least = 0, double most = 100) =>
        new(
            text => Units.TryPercent(text, out var percent) && percent >= least && percent <= most ? percent : null,
            text => $"Use a percentage from {least} to {most}.{CommaHint(text)}"
        );

    public static ValueRule<long> Size(long least, long most, int multipleOf = 1) =>
        new ValueRule<long>(
            text =>
                Units.TrySize(text, out var bytes) && bytes >= least && bytes <= most && bytes % multipleOf == 0
                    ? bytes
                    : null,
            text =>
                $"Use a size from {Display.Size(least)} to {Display.Size(most)}{(multipleOf > 1 ? $" that is a multiple of {multipleOf} bytes" : "")}."
                + $" The units are KiB, MiB, GiB and TiB; a bare number is bytes.{CommaHint(text)}"
        ).Unambiguous();

    public static ValueRule<int> Seconds(int least, int most) =>
        new ValueRule<int>(
            text =>
                Units.TrySeconds(text, out var seconds) && seconds >= least && seconds <= most ? (int)seconds : null,
            text =>
                $"Use a time in whole seconds from {least} s to {(most % 3600 == 0 ? $"{most / 3600} h" : $"{most} s")}, such as 30s, 2m or 00:04:00.{CommaHint(text)}"
        ).Unambiguous();

    /// <summary>An enum's word in any letter case, with or without its hyphens.</summary>
    public static ValueRule<T> Word<T>(params T[] except)
        where T : struct, Enum
    {
        var values = Enum.GetValues<T>().Except(except).ToList();
        var words = values.Select(value => value.Word()).ToList();
        return new(
            text =>
                values
                    .Cast<T?>()
                    .FirstOrDefault(value =>
                        string.Concat(text.Where(c => c is not ('-' or '_') && !char.IsWhiteSpace(c)))
                            .Equals(value.ToString(), StringComparison.OrdinalIgnoreCase)
                    ),
            text =>
                (Suggestions.Nearest(text, words) is { } nearest ? $"Did you mean \"{nearest}\"? " : "")
                + $"Use one of: {string.Join(", ", words)}."
        );
    }

    private static string CommaHint(string text) =>
        text.Contains(',') ? " Write decimals with a point, and no thousands separator." : "";
}
