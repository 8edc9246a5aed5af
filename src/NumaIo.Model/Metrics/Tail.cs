using System.Globalization;
using System.Text.Json.Serialization;

namespace NumaIo.Model.Metrics;

/// <summary>The latencies of reads, of writes or of both, in milliseconds. A percentile that too few I/Os support is null.</summary>
public sealed record Tail
{
    /// <summary>So many I/Os must lie beyond a percentile. With fewer it is one or two chance values, or just the maximum.</summary>
    public const int IosBeyond = 10;

    public static IReadOnlyList<double> Percentiles { get; } = [50, 90, 99, 99.9, 99.99, 99.999, 99.9999];

    /// <summary>The I/Os that it covers.</summary>
    public long? Count { get; init; }

    /// <summary>When its percentiles are the worst of several parts, the I/Os of the smallest part.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public long? SmallestCount { get; init; }

    public double? Mean { get; init; }

    public double? P50 { get; init; }

    public double? P90 { get; init; }

    public double? P99 { get; init; }

    public double? P999 { get; init; }

    public double? P9999 { get; init; }

    public double? P99999 { get; init; }

    public double? P999999 { get; init; }

    public double? Max { get; init; }

    /// <summary>The count that must reach <see cref="IosNeeded"/>.</summary>
    [JsonIgnore]
    public long? Support => SmallestCount ?? Count;

    /// <summary>1,000 for p99, and ten times as many for each further nine.</summary>
    public static long IosNeeded(double percentile) =>
        percentile < 100 ? (long)Math.Ceiling(IosBeyond * 100 / (100 - (decimal)percentile)) : 1;

    /// <summary>In a sentence or a heading: <c>p99.99</c>.</summary>
    public static string Label(double percentile) => "p" + percentile.ToString(CultureInfo.InvariantCulture);

    /// <summary>In JSON and CSV: <c>p9999</c>.</summary>
    public static string Name(double percentile) => Label(percentile).Replace(".", "");

    /// <summary>Keeps the percentiles that the count supports.</summary>
    public static Tail Of(long? count, double? mean, double? max, Func<double, double?> percentile)
    {
        double? Supported(double rank) => count >= IosNeeded(rank) ? percentile(rank) : null;
        return new()
        {
            Count = count,
            Mean = mean,
            P50 = Supported(50),
            P90 = Supported(90),
            P99 = Supported(99),
            P999 = Supported(99.9),
            P9999 = Supported(99.99),
            P99999 = Supported(99.999),
            P999999 = Supported(99.9999),
            Max = max,
        };
    }

    /// <summary>All parts' I/Os together. A figure is null unless every part has it.</summary>
    /// <param name="percentile">Of all the parts together. Without it the worst part's is taken, which is an upper bound.</param>
    public static Tail? Merge(IReadOnlyList<Tail> parts, Func<double, double?>? percentile = null)
    {
        if (parts.Count == 0)
        {
            return null;
        }

        double? Worst(Func<Tail, double?> figure) =>
            parts.All(part => figure(part) is not null) ? parts.Max(figure) : null;
        double? Sum(Func<Tail, double?> figure) => parts.Aggregate((double?)0, (sum, part) => sum + figure(part));
        if (percentile is null && parts is [var only])
        {
            return only;
        }

        var count = Sum(part => part.Count);
        var mean = count > 0 ? Sum(part => part.Mean * (part.Count / count)) : null;
        var merged = Of(
            (long?)count,
            mean,
            Worst(part => part.Max),
            percentile ?? (rank => Worst(part => part.At(rank)))
        );
        return percentile is null ? merged with { SmallestCount = parts.Min(part => part.Support) } : merged;
    }

    /// <param name="percentile">One of <see cref="Percentiles"/>, or 100 for the maximum.</param>
    public double? At(double percentile) =>
        percentile switch
        {
            50 => P50,
            90 => P90,
            99 => P99,
            99.9 => P999,
            99.99 => P9999,
            99.999 => P99999,
            99.9999 => P999999,
            100 => Max,
            _ => throw new ArgumentOutOfRangeException(nameof(percentile)),
        };
}
