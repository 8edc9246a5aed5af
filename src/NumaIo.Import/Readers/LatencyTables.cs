using System.Text.RegularExpressions;
using NumaIo.Engines.DiskSpd;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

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

    public static Measurement Apply(Measurement measurement, Stretch? table) =>
        LatencyCounts.WithoutWrapped(
            measurement with
            {
                P50LatencyMs = Row(table, "50th"),
                P99LatencyMs = Row(table, "99th"),
                P999LatencyMs = Row(table, "3-nines"),
                MaxLatencyMs = Row(table, "max"),
            }
        );

    public static double? Row(Stretch? table, string label)
    {
        // A row out of order belongs to a later table that has lost its heading.
        string[] order = ["min", "25th", "50th", "75th", "90th", "95th", "99th", "3-nines", "max"];
        var rows = table?.All(Rows()) ?? [];
        var ranks = rows.ConvertAll(row => Array.IndexOf(order, row.Groups["label"].Value));
        var wanted = rows.TakeWhile((_, at) => at == 0 || ranks[at] > ranks[at - 1])
            .FirstOrDefault(row => row.Groups["label"].Value == label);
        return wanted is null ? null : SqueezedText.Number(wanted.Groups["total"]);
    }

    private static ReadOnlySpan<char> Before(Stretch table) => table.Source.Text.AsSpan(0, table.Start);

    // The next row's label starts with digits, which must not stand in for decimals that were cut off.
    [GeneratedRegex(
        @"(?<label>min|(25|50|75|90|95|99)th|3-nines|max)(\|([0-9]+\.[0-9]{3}|N/A)){2}\|(?<total>[0-9]{1,12}\.[0-9]{3})(?=[0-9]{2}th|[0-9]-nines|(?![0-9]|th|-nines))"
    )]
    private static partial Regex Rows();
}
