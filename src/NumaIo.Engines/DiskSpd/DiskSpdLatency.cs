using System.Xml;
using System.Xml.Linq;
using NumaIo.Model.Metrics;

namespace NumaIo.Engines.DiskSpd;

/// <summary>A column of DiskSpd's latency table: reads, writes or both.</summary>
/// <param name="PercentilesMs">100 is the maximum.</param>
public sealed record LatencyColumn(double? MeanMs, IReadOnlyDictionary<decimal, double> PercentilesMs)
{
    public static LatencyColumn OfMean(double? meanMs) => new(meanMs, new Dictionary<decimal, double>());

    public double? At(decimal percentile) => PercentilesMs.TryGetValue(percentile, out var value) ? value : null;

    internal Tail? ToTail(double? ios) =>
        ios == 0 ? null : Tail.Of((long?)ios, MeanMs, At(100), percentile => At((decimal)percentile));
}

/// <summary>DiskSpd's latency table, which it prints alike in XML and in text.</summary>
public sealed record DiskSpdLatency(LatencyColumn Read, LatencyColumn Write, LatencyColumn Total)
{
    public static DiskSpdLatency None { get; } = Of(null);

    /// <summary>Reads no further than the table, which comes before the threads that make up most of a report.</summary>
    /// <param name="lines">Of an XML report, as DiskSpd broke them.</param>
    /// <exception cref="FormatException">The table is missing, cut short or damaged.</exception>
    public static DiskSpdLatency Find(IEnumerable<string> lines)
    {
        List<string> table = [];
        foreach (var line in lines.SkipWhile(line => !Opens(line)))
        {
            table.Add(line);
            if (line.Contains("</Latency>", StringComparison.Ordinal))
            {
                break;
            }
        }

        try
        {
            return Of(XElement.Parse(string.Concat(table)));
        }
        catch (Exception error) when (error is XmlException or OverflowException or ArgumentException)
        {
            throw new FormatException($"The XML is damaged. {error.Message}", error);
        }
    }

    /// <summary>A measurement with this table's figures, but for those that DiskSpd's counts cannot hold.</summary>
    /// <param name="reads">The count of reads, if the report tells it.</param>
    public Measurement ApplyTo(Measurement measured, double ios, double? reads, double? writes) =>
        LatencyCounts.WithoutWrapped(
            measured with
            {
                MeanLatencyMs = Total.MeanMs,
                P50LatencyMs = Total.At(50),
                P99LatencyMs = Total.At(99),
                P999LatencyMs = Total.At(99.9m),
                MaxLatencyMs = Total.At(100),
                LatencyMs = ToLatencies(ios, reads, writes),
            }
        );

    private Latencies? ToLatencies(double ios, double? reads, double? writes)
    {
        reads ??= ios - writes;
        writes ??= ios - reads;
        var all = Total.ToTail(ios);
        return Latencies.Of(direction =>
            direction switch
            {
                IoDirection.Read when reads != ios => Read.ToTail(reads),
                IoDirection.Write when writes != ios => Write.ToTail(writes),
                _ => all,
            }
        );
    }

    internal static DiskSpdLatency Of(XElement? table)
    {
        LatencyColumn Column(string name)
        {
            XName cell = name + "Milliseconds";
            var percentiles = new Dictionary<decimal, double>();
            foreach (var row in table?.Elements("Bucket") ?? [])
            {
                if (DiskSpdXmlReader.Number((string?)row.Element(cell)) is { } milliseconds)
                {
                    percentiles.Add((decimal)row.Element("Percentile")!, milliseconds);
                }
            }

            return new(DiskSpdXmlReader.Number((string?)table?.Element($"Average{name}Milliseconds")), percentiles);
        }

        return new(Column("Read"), Column("Write"), Column("Total"));
    }

    private static bool Opens(string line) =>
        line.AsSpan().TrimStart() is var tag && (tag.StartsWith("<Latency>") || tag.StartsWith("<Latency "));
}
