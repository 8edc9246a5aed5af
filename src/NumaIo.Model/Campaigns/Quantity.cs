using System.Globalization;
using System.Text.RegularExpressions;
using NumaIo.Model.Metrics;
using NumaIo.Model.Reading;
using NumaIo.Model.Text;

namespace NumaIo.Model.Campaigns;

/// <summary>A figure in the unit that its author gave. Results are converted to that unit, never the other way.</summary>
public readonly partial record struct Quantity(double Value, string Unit)
{
    private const double Mib = 1 << 20;

    // How many of the unit make one IOPS, MiB/s, millisecond or whole.
    private static readonly Dictionary<string, double> Scales = new()
    {
        ["IOPS"] = 1,
        ["MB/s"] = Mib / 1e6,
        ["GB/s"] = Mib / 1e9,
        ["MiB/s"] = 1,
        ["GiB/s"] = 1.0 / 1024,
        ["us"] = 1000,
        ["ms"] = 1,
        ["s"] = 0.001,
        ["%"] = 100,
    };

    internal static ValueRule<Quantity> Throughput { get; } = WithUnit("3000 MB/s", "MB/s", "GB/s", "MiB/s", "GiB/s");

    public static ValueRule<Quantity> Rule(Metric metric) =>
        Spelling(metric)
            .Unambiguous(figure => figure.Value <= figure.InThisUnit(MostPlausible(metric.Unit), metric.Unit));

    // Well beyond any drive. It decides only whether 6.800 could mean 6800.
    private static double MostPlausible(MetricUnit unit) =>
        unit switch
        {
            MetricUnit.Iops => 100e6,
            MetricUnit.MibPerSecond => 200_000,
            MetricUnit.Milliseconds => 500,
            MetricUnit.Microseconds => 500,
            MetricUnit.Percent => 100,
            MetricUnit.Seconds => 600,
            _ => 1,
        };

    private static ValueRule<Quantity> Spelling(Metric metric) =>
        metric.Unit switch
        {
            MetricUnit.Iops => new(ParseIops, _ =>
                "Use a number above 0, such as 520000, \"520K\" or \"1.5M\", with no thousands separator."
            ),
            MetricUnit.Fraction => new(ParseShare, _ => "Use a share of linear scaling, such as \"90%\" or 0.9."),
            MetricUnit.Percent => new(ParseShare, _ => "Use a share of the mean IOPS, such as \"90%\" or 0.9."),
            MetricUnit.Seconds => new(ParseStall, _ =>
                "Use \"0 s\" for no stall, or 1 s or more, such as \"2 s\". Stalls are found in whole seconds, so limit a shorter pause with maxLatency."
            ),
            MetricUnit.Milliseconds when metric.Percentile > 99 => WithUnit("90 us", "us", "ms", "s"),
            MetricUnit.MibPerSecond => Throughput,
            _ => WithUnit("90 us", "us", "ms"),
        };

    public double? InThisUnit(double? measured, MetricUnit from)
    {
        var plain = from switch
        {
            MetricUnit.Microseconds => measured / 1000,
            MetricUnit.Seconds => measured * 1000,
            MetricUnit.Percent => measured / 100,
            _ => measured,
        };
        var value = plain * Scales.GetValueOrDefault(Unit, double.NaN);
        return double.IsFinite(value ?? 0) ? value : null;
    }

    public string Show(double? value) =>
        value is not { } known
            ? Display.Missing
            : known.ToString(
                Math.Abs(known) switch
                {
                    >= 1000 => "#,0",
                    >= 100 => "0.#",
                    _ => "0.###",
                },
                CultureInfo.InvariantCulture
            )
                + (Unit == "%" ? "" : " ")
                + Unit;

    // Letter case matters for the B: Gb/s is an eighth of GB/s.
    private static ValueRule<Quantity> WithUnit(string example, params string[] units) =>
        new(
            text => Split(text) is var (value, unit) && units.Contains(unit) ? new(value, unit) : null,
            _ => $"Use a number above 0 and its unit, such as \"{example}\". The units are {string.Join(", ", units)}."
        );

    internal static Quantity? ParseIops(string text) =>
        Split(text) is var (value, unit)
            ? unit.ToUpperInvariant().Replace("IOPS", "", StringComparison.Ordinal).Trim() switch
            {
                "" => new(value, "IOPS"),
                "K" => new(Math.Round(value * 1e3, 6), "IOPS"),
                "M" => new(Math.Round(value * 1e6, 6), "IOPS"),
                _ => null,
            }
            : null;

    private static Quantity? ParseShare(string text) =>
        Split(text) switch
        {
            (<= 1 and var share, "") => new(Math.Round(share * 100, 6), "%"),
            (<= 100 and var percent, "%") => new(percent, "%"),
            _ => null,
        };

    private static Quantity? ParseStall(string text) =>
        Split(text) switch
        {
            (>= 1 and var seconds, "s") => new(seconds, "s"),
            (>= 1000 and var milliseconds, "ms") => new(milliseconds, "ms"),
            _ => text.Replace(" ", "") is "0" or "0s" or "0ms" ? new(0, "s") : null,
        };

    private static (double Value, string Unit)? Split(string text) =>
        Parts().Match(text.Trim()) is { Success: true } match
        && Units.TryNumber(match.Groups[1].Value, out var value)
        && value is > 1e-9 and < 1e12
            ? (value, match.Groups[2].Value.Replace('\u00B5', 'u').Replace('\u03BC', 'u'))
            : null;

    [GeneratedRegex(@"\A([0-9.]+(?:[eE][+-]?[0-9]+)?)\s*(.*)\z")]
    private static partial Regex Parts();
}
