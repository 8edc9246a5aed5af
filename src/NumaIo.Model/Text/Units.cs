using System.Globalization;
using System.Text.RegularExpressions;

namespace NumaIo.Model.Text;

/// <summary>Numbers, sizes, times and percentages as people type them, in files and in flags.</summary>
public static partial class Units
{
    private const string Amount = @"[0-9]{1,15}(\.[0-9]{1,9})?";

    // No thousands separator, because 1,500 is one and a half in much of the world.
    public static bool TryNumber(string text, out double number) =>
        double.TryParse(text.Trim(), NumberStyles.Float, CultureInfo.InvariantCulture, out number)
        && double.IsFinite(number);

    /// <summary>Also takes 4.0 and 1e3, which scripts write for whole numbers.</summary>
    public static bool TryWhole(string text, out long number)
    {
        number = 0;
        return decimal.TryParse(text.Trim(), NumberStyles.Float, CultureInfo.InvariantCulture, out var exact)
            && TryExact(exact, out number);
    }

    /// <summary>Every unit is binary, as in DiskSpd and PowerShell: 4k, 4KiB, 4 KB and 4096 are the same size.</summary>
    public static bool TrySize(string text, out long bytes)
    {
        var match = SizePattern().Match(text.Trim());
        if (!match.Success)
        {
            return TryWhole(text, out bytes) && bytes >= 0;
        }

        var power = match.Groups["unit"].Success
            ? "KMGT".IndexOf(match.Groups["unit"].Value, StringComparison.OrdinalIgnoreCase) + 1
            : 0;
        return TryExact(Part(match, "amount") * (1L << (10 * power)), out bytes);
    }

    /// <summary>Whole seconds from 30, 30s, 2m, 1.5h, 1m30s, 2 min or 00:04:00. Not from 1:30, which could be minutes or hours.</summary>
    public static bool TrySeconds(string text, out long seconds)
    {
        var match = TimePattern().Match(text.Trim());
        return match.Length > 0
            ? TryExact((Part(match, "h") * 3600) + (Part(match, "m") * 60) + Part(match, "s"), out seconds)
            : TryWhole(text, out seconds) && seconds >= 0;
    }

    /// <summary>30, 30% and 30 % all give 30.</summary>
    public static bool TryPercent(string text, out double percent)
    {
        var trimmed = text.Trim();
        return TryNumber(trimmed.EndsWith('%') ? trimmed[..^1] : trimmed, out percent);
    }

    /// <summary>Both readings of a number such as 6.800, spelt so that neither can be misread: 6800 and 6.8. Null for any other text.</summary>
    public static (string Thousands, string Decimals)? DotReadings(string text)
    {
        if (DottedPattern().Match(text.Trim()) is not { Success: true } match)
        {
            return null;
        }

        var (whole, part, unit) = (match.Groups[1].Value, match.Groups[2].Value, match.Groups[3].Value);
        var decimals = part.EndsWith('0') ? $".{part}".TrimEnd('0').TrimEnd('.') : $".{part}0";
        return (whole + part + unit, whole + decimals + unit);
    }

    [GeneratedRegex(@"\A\+?([1-9][0-9]{0,2})\.([0-9]{3})(?![0-9.eE])(.{0,20})\z")]
    private static partial Regex DottedPattern();

    private static decimal Part(Match match, string name) =>
        match.Groups[name].Success ? decimal.Parse(match.Groups[name].Value, CultureInfo.InvariantCulture) : 0;

    private static bool TryExact(decimal value, out long whole)
    {
        var exact = decimal.IsInteger(value) && Math.Abs(value) <= long.MaxValue;
        whole = exact ? (long)value : 0;
        return exact;
    }

    [GeneratedRegex($@"\A(?<amount>{Amount})\s*((?<unit>[kmgt])(i?b)?|b|bytes?)\z", RegexOptions.IgnoreCase)]
    private static partial Regex SizePattern();

    [GeneratedRegex(
        $@"\A(((?<h>{Amount})\s*(h|hrs?|hours?)\s*)?((?<m>{Amount})\s*(m|mins?|minutes?)\s*)?((?<s>{Amount})\s*(s|secs?|seconds?))?"
            + @"|(?<h>[0-9]{1,4}):(?<m>[0-5][0-9]):(?<s>[0-5][0-9]))\z",
        RegexOptions.IgnoreCase
    )]
    private static partial Regex TimePattern();
}
