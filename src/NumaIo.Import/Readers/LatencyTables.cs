using System.Globalization;
using System.Text.RegularExpressions;
using NumaIo.Engines.DiskSpd;

namespace NumaIo.Import.Readers;

/// <summary>The percentile tables of a text report: one for all targets, and with several targets one for each before it.</summary>
internal sealed partial class LatencyTables(IReadOnlyList<Stretch> tables)
{
    public const string Heading = @"%-ile\|Read\(ms\)\|Write\(ms\)\|Total\(ms\)";

    /// <param name="untitledIsTotal">Before 2.0.20a there was one table, without a title.</param>
    public Stretch? Total(bool untitledIsTotal, bool oneTarget) =>
        tables.FirstOrDefault(table =>
            Before(table).EndsWith("total:") || Before(table).EndsWith("Totallatencydistribution:")
        ) ?? (tables is [var only] && (untitledIsTotal || oneTarget) ? only : null);

    /// <summary>A path may be the end of another, so the longest that fits a title is meant.</summary>
    public Stretch? Of(string key, IEnumerable<string> keys) =>
        tables.FirstOrDefault(table => keys.Where(one => Before(table).EndsWith(one)).MaxBy(one => one.Length) == key);

    /// <summary>The means are not in the table, but in the rows of I/O.</summary>
    public static DiskSpdLatency Read(Stretch? table, IoRow? all, IoRow? reads, IoRow? writes)
    {
        // A row out of order belongs to a later table that has lost its heading.
        var found = table?.All(Rows()).ConvertAll(row => (Rank: Rank(row.Groups["label"].Value), row.Groups)) ?? [];
        var rows = found.TakeWhile((row, at) => at == 0 || row.Rank > found[at - 1].Rank).ToList();
        LatencyColumn Column(string name, IoRow? sum) =>
            new(
                sum?.MeanLatencyMs,
                rows.Where(row => row.Groups[name].Success)
                    .ToDictionary(row => row.Rank, row => SqueezedText.Number(row.Groups[name])!.Value)
            );
        return new(Column("read", reads), Column("write", writes), Column("total", all));
    }

    private static decimal Rank(string label) =>
        label switch
        {
            "min" => 0,
            "max" => 100,
            [var nines, '-', ..] => 100 - (100 / (decimal)Math.Pow(10, nines - '0')),
            _ => decimal.Parse(label.AsSpan(0, 2), CultureInfo.InvariantCulture),
        };

    private static ReadOnlySpan<char> Before(Stretch table) => table.Source.Text.AsSpan(0, table.Start);

    // The next row's label starts with digits, which must not stand in for decimals that were cut off.
    [GeneratedRegex(
        @"(?<label>min|(25|50|75|90|95|99)th|[3-9]-nines|max)\|((?<read>[0-9]{1,12}\.[0-9]{3})|N/A)\|((?<write>[0-9]{1,12}\.[0-9]{3})|N/A)\|(?<total>[0-9]{1,12}\.[0-9]{3})(?=[0-9]{2}th|[0-9]-nines|(?![0-9]|th|-nines))"
    )]
    private static partial Regex Rows();
}
