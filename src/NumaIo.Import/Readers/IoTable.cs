using System.Globalization;
using System.Text.RegularExpressions;

namespace NumaIo.Import.Readers;

internal sealed record IoRow(
    decimal Bytes,
    decimal Ios,
    double MibPerSecond,
    double Iops,
    double? MeanLatencyMs,
    string Path
)
{
    public static IoRow Sum(IReadOnlyList<IoRow> rows)
    {
        var latency = DiskSpdRuns.MeanLatency(rows.Select(row => ((double)row.Ios, row.MeanLatencyMs)));
        return new(
            rows.Sum(row => row.Bytes),
            rows.Sum(row => row.Ios),
            rows.Sum(row => row.MibPerSecond),
            rows.Sum(row => row.Iops),
            latency,
            rows[0].Path
        );
    }
}

/// <summary>The Total IO, Read IO or Write IO table of a text report.</summary>
internal sealed partial record IoTable(IoRow? Total, IReadOnlyList<IoRow> Threads)
{
    // A figure must have all its decimals and be followed by a bar or by no digit, or it may have been cut.
    private const string Figures =
        @"(?<bytes>[0-9]{1,20})\|(?<ios>[0-9]{1,20})\|(?<mib>[0-9]{1,12}\.[0-9]{2})\|(?<iops>[0-9]{1,12}\.[0-9]{2})(?![0-9])(\|(?<latency>[0-9]{1,12}\.[0-9]{3})(?=\||$))?";

    /// <summary>Whether no thread's row is missing.</summary>
    public bool IsWhole => Total is not null && Threads.Count > 0 && Threads.Sum(row => row.Ios) == Total.Ios;

    public static IoTable Read(Stretch table)
    {
        // A second heading row belongs to a table that has lost its title.
        table = table.All(Heading()) is [_, var next, ..] ? table with { End = next.Index } : table;
        var last = table.Find(TotalRow());
        var threads = (last.Success ? table with { End = last.Index } : table)
            .All(ThreadRow())
            .ConvertAll(row => Row(row, table.Source.Spelt(row.Groups["path"])));
        var total = last.Success ? Row(last, "") : null;
        return new(
            total is not null && threads.Sum(row => row.Ios) <= total.Ios && AddsUp(total) ? total : null,
            threads
        );
    }

    // Throughput and IOPS are two divisions by one time, so a lost or added digit shows.
    private static bool AddsUp(IoRow row)
    {
        var mibPerIo = row.Ios == 0 ? 0 : (double)(row.Bytes / row.Ios) / (1 << 20);
        return Math.Abs((row.Iops * mibPerIo) - row.MibPerSecond) <= 0.006 * (1 + mibPerIo) + (row.MibPerSecond * 1e-4);
    }

    private static IoRow Row(Match row, string path) =>
        new(
            decimal.Parse(row.Groups["bytes"].ValueSpan, CultureInfo.InvariantCulture),
            decimal.Parse(row.Groups["ios"].ValueSpan, CultureInfo.InvariantCulture),
            SqueezedText.Number(row.Groups["mib"])!.Value,
            SqueezedText.Number(row.Groups["iops"])!.Value,
            SqueezedText.Number(row.Groups["latency"]),
            path
        );

    [GeneratedRegex(@"thread\|bytes")]
    private static partial Regex Heading();

    [GeneratedRegex(@"total:\|?" + Figures)]
    private static partial Regex TotalRow();

    [GeneratedRegex(@"[0-9]\|" + Figures + @"(\|([0-9]+\.[0-9]+|N/A))*\|(?<path>[^|]{1,300}?)\([0-9.]+[KMGTP]?i?B\)")]
    private static partial Regex ThreadRow();
}
