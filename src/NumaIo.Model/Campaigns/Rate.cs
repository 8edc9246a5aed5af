using System.Globalization;
using NumaIo.Model.Metrics;
using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The pace of one drive as a whole, whatever its threads, reads and writes together. One of the two is set.</summary>
public readonly record struct Rate(double? Iops, long? BytesPerSecond)
{
    /// <summary>A drive that comes this close has held its rate.</summary>
    public const double Tolerance = 0.02;

    private const double MostIops = 20e6;
    private const double MostBytesPerSecond = 200e9;
    private const long Mib = 1 << 20;
    private const long Megabyte = 1_000_000;
    private const string Unlimited = "unlimited";

    /// <summary>"unlimited" reads as the default, which has neither figure.</summary>
    internal static ValueRule<Rate> Rule { get; } =
        new ValueRule<Rate>(Parse, _ =>
            "Use IOPS from 1 to 20M, such as 5000 or \"50K\", or a throughput of at most 200 GB/s with its unit, such as \"200 MB/s\" "
            + $"(MB/s, GB/s, MiB/s or GiB/s), with no thousands separator. In a list, \"{Unlimited}\" adds the load without a rate."
        ).Unambiguous();

    public static Rate OfIops(double iops) => new(iops, null);

    public static Rate OfBytes(long bytesPerSecond) => new(null, bytesPerSecond);

    /// <summary>Whether two loads are the same, but for an engine's rounding. Null is no rate.</summary>
    public static bool AreAlike(double? iops, double? other) => iops == other || iops / other is >= 0.99 and <= 1.01;

    /// <summary>Null for the default.</summary>
    internal Rate? OrUnlimited() => this == default ? null : this;

    public double IopsAt(int blockSize) => Iops ?? (BytesPerSecond ?? 0) / (double)blockSize;

    /// <summary>In the unit that it was asked in.</summary>
    public Quantity Asked() =>
        BytesPerSecond switch
        {
            null => new(Iops ?? 0, "IOPS"),
            { } bytes when bytes % 1000 != 0 && bytes % Mib == 0 => new(bytes / Mib, "MiB/s"),
            { } bytes => new((double)bytes / Megabyte, "MB/s"),
        };

    /// <summary>Any load, in this rate's unit.</summary>
    public string Show(double iops, int blockSize) => Asked().Show(Asked().Value * iops / IopsAt(blockSize));

    public string Describe() => Asked().Show(Asked().Value);

    /// <summary>As a campaign file takes it.</summary>
    public override string ToString()
    {
        var (value, unit) = Asked();
        var number = value.ToString("0.######", CultureInfo.InvariantCulture);

        // Three decimals would be refused, as a possible thousands separator.
        return number is [.., '.', _, _, _] ? $"{number}0 {unit}" : $"{number} {unit}";
    }

    private static Rate? Parse(string text)
    {
        if (text.Trim().Equals(Unlimited, StringComparison.OrdinalIgnoreCase))
        {
            return default(Rate);
        }

        if (Quantity.ParseIops(text) is { } iops)
        {
            return iops.Value is >= 1 and <= MostIops ? OfIops(iops.Value) : null;
        }

        var throughput = Quantity.Throughput.Parse(text);
        var bytes = throughput?.Value / throughput?.InThisUnit(1.0 / Mib, MetricUnit.MibPerSecond);
        return bytes is >= 1 and <= MostBytesPerSecond ? OfBytes((long)Math.Round(bytes.Value)) : null;
    }
}
