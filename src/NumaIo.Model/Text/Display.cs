using System.Globalization;

namespace NumaIo.Model.Text;

/// <summary>Figures as people read them. A value that was not measured is a dash.</summary>
public static class Display
{
    public const string Missing = "-";

    private const int MostNames = 4;
    private const int MostListed = 8;

    // A custom format rounds a half up, as the others here do. "N0" would round it to the even digit.
    public static string Number(double? value, int decimals = 0) =>
        value?.ToString("#,0." + new string('0', decimals), CultureInfo.InvariantCulture) ?? Missing;

    /// <summary>Takes a percentage from 0 to 100.</summary>
    public static string Percent(double? percent, int decimals = 0) =>
        percent is null ? Missing : Number(percent, decimals) + "%";

    /// <summary>Three significant digits: 298, 52.1K, 2.08M.</summary>
    public static string Brief(double? value) =>
        value switch
        {
            null => Missing,
            >= 999_500 => Significant(value.Value / 1e6) + "M",
            >= 9_995 => Significant(value.Value / 1e3) + "K",
            _ => Significant(value.Value),
        };

    /// <summary>An exact binary size, in the spelling that campaigns accept: 4KiB, 1536B.</summary>
    public static string Size(long bytes)
    {
        string[] units = ["B", "KiB", "MiB", "GiB", "TiB"];
        var unit = 0;
        for (; bytes > 0 && bytes % 1024 == 0 && unit < units.Length - 1; unit++)
        {
            bytes /= 1024;
        }

        return bytes.ToString(CultureInfo.InvariantCulture) + units[unit];
    }

    /// <summary>A decimal size, as drives are sold: 1.92 TB.</summary>
    public static string Capacity(long? bytes) =>
        bytes switch
        {
            null => Missing,
            >= 1_000_000_000_000 => Significant(bytes.Value / 1e12) + " TB",
            >= 1_000_000_000 => Significant(bytes.Value / 1e9) + " GB",
            _ => Significant(bytes.Value / 1e6) + " MB",
        };

    public static string Time(double seconds) =>
        (long)Math.Round(seconds) switch
        {
            < 60 and var s => $"{s} s",
            < 3600 and var s when s % 60 == 0 => $"{s / 60} min",
            < 3600 and var s => $"{s / 60} min {s % 60} s",
            var s when s % 3600 < 60 => $"{s / 3600} h",
            var s => $"{s / 3600} h {s % 3600 / 60} min",
        };

    public static string Clock(DateTimeOffset time) =>
        FormattableString.Invariant($"{time.UtcDateTime:yyyy-MM-dd HH:mm:ss} UTC");

    public static string Count(int count, string noun) => count == 1 ? $"1 {noun}" : $"{Number(count)} {noun}s";

    /// <summary>"441 to 460", or "441" when both ends read the same.</summary>
    public static string Range(string low, string high) => low == high ? low : $"{low} to {high}";

    public static string Sentences(params string?[] sentences) => string.Join(' ', sentences.OfType<string>());

    /// <summary>"S1, S2 and S3", or the first few and a count.</summary>
    public static string Names(IEnumerable<string> names) =>
        names.Distinct().ToList() switch
        {
            [] => "none",
            [var only] => only,
            { Count: <= MostNames } few => $"{string.Join(", ", few.SkipLast(1))} and {few.LastOrDefault()}",
            var many => $"{string.Join(", ", many.Take(MostNames - 1))} and {many.Count - MostNames + 1} more",
        };

    /// <summary>A list that stays readable with 64 drives.</summary>
    public static string List(IEnumerable<string> items)
    {
        var all = items.ToList();
        return string.Join(", ", all.Take(MostListed))
            + (all.Count > MostListed ? $" and {all.Count - MostListed} more" : "");
    }

    /// <summary>Sorted numbers with runs folded: 0-3,8.</summary>
    public static string Ranges(IEnumerable<int> numbers) =>
        string.Join(
            ',',
            numbers
                .Distinct()
                .Order()
                .Select((number, position) => (number, run: number - position))
                .GroupBy(item => item.run, item => item.number)
                .Select(run => run.Count() == 1 ? $"{run.First()}" : $"{run.First()}-{run.Last()}")
        );

    private static string Significant(double value) =>
        value.ToString(
            Math.Abs(value) switch
            {
                >= 99.95 => "#,0",
                >= 9.995 => "0.#",
                >= 1 => "0.##",
                _ => "0.###",
            },
            CultureInfo.InvariantCulture
        );
}
