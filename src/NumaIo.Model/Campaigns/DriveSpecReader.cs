using System.Text.RegularExpressions;
using NumaIo.Model.Metrics;
using NumaIo.Model.Reading;
using NumaIo.Model.Text;

namespace NumaIo.Model.Campaigns;

/// <summary>Reads a drive spec, from a file of its own or from within a campaign.</summary>
public static partial class DriveSpecReader
{
    public const string Template = "template";
    public const string ErrorId = "spec-invalid";

    private const int CurrentFormat = 1;
    private const long MostPlausibleBytes = 500_000_000_000_000;

    // Decimal, unlike every other size, because that is how drives are sold.
    private static readonly ValueRule<long> Capacity = new ValueRule<long>(
        text =>
            CapacityPattern().Match(text.Trim()) is { Success: true } match
            && Units.TryNumber(match.Groups[1].Value, out var amount)
            && amount > 0
                ? (long)
                    Math.Round(
                        amount
                            * Math.Pow(
                                1000,
                                "MGT".IndexOf(match.Groups[2].Value, StringComparison.OrdinalIgnoreCase) + 2
                            )
                    )
                : null,
        _ => "Use the capacity as it is sold, in MB, GB or TB, such as \"1.92 TB\"."
    ).Unambiguous(bytes => bytes is > 0 and <= MostPlausibleBytes);

    /// <summary>Those that a campaign takes unasked. One without a model would match every drive, so it must be named.</summary>
    public static IReadOnlyList<DriveSpec> BuiltIn()
    {
        List<string> problems = [];
        List<DriveSpec> specs =
        [
            .. BuiltInProfiles
                .Names(BuiltInProfiles.Drives)
                .Where(name => name != Template)
                .Select(name => Read(BuiltInProfiles.Find(BuiltInProfiles.Drives, name)!, name, problems))
                .Where(spec => spec.Model is not null),
        ];
        NumaIoException.ThrowIfAny(ErrorId, "A built-in drive spec", problems);
        return specs;
    }

    public static DriveSpec Read(byte[] bytes, string fileName, ICollection<string> problems)
    {
        var root = JsonFile.Read(bytes, fileName, ErrorId, problems);
        var name = Path.GetFileNameWithoutExtension(fileName);
        return root.HasFormatUpTo(CurrentFormat) ? Read(root, name) : new() { Name = name, Ratings = [] };
    }

    internal static DriveSpec Read(Field field, string defaultName)
    {
        var ratings = field.Required(
            "ratings",
            "[ { \"pattern\": \"random\", \"blockSize\": \"4KiB\", \"writePercent\": 0, \"iops\": \"520K\" } ]"
        );
        var (tolerance, source) = (Tolerance(field) ?? 0, field["source"].Prose());
        var spec = new DriveSpec
        {
            Name = field["name"].Text() ?? defaultName,
            Model = field["model"].Text(),
            CapacityBytes = field["capacity"].As(Capacity),
            Ratings = [.. ratings.Items().SelectMany(entry => Ratings(entry, tolerance, source))],
        };
        if (ratings.IsPresent && ratings.Items().Count == 0)
        {
            ratings.Problem("the list is empty. Add a rating; see: numaio profiles template");
        }

        if (spec.Model?.Any(char.IsLetterOrDigit) == false)
        {
            field["model"].Refuse("Use part of the model that numaio topology shows, or remove the key to match any.");
        }

        field.RefuseUnknownKeys();
        return spec;
    }

    /// <summary>The figures that an entry gives, of which there must be one or more.</summary>
    internal static List<(Metric Metric, Quantity Figure)> Figures(Field entry, Func<Metric, bool> allowed)
    {
        var metrics = MetricTable.All.Where(allowed).ToList();
        var fields = metrics
            .Select(metric => (Metric: metric, Field: entry[metric.Key]))
            .Where(item => item.Field.IsPresent)
            .ToList();
        if (fields.Count == 0 && entry.IsObject)
        {
            entry.Problem($"there is no figure. Add one of: {MetricTable.Choices(metrics, metric => metric.Key)}.");
        }

        return
        [
            .. from item in fields
            let figure = item.Field.As(Quantity.Rule(item.Metric))
            where figure is not null
            select (item.Metric, figure.Value),
        ];
    }

    // The workload has no defaults here: a write rating that was taken for a read rating would pass any drive.
    private static List<Rating> Ratings(Field entry, double tolerance, string? source)
    {
        var rating = new Rating
        {
            Pattern = entry.Required("pattern", "\"random\"").As(Expect.Word<AccessPattern>()) ?? default,
            BlockSize = (int)(entry.Required("blockSize", "\"4KiB\"").As(CampaignValues.BlockSize) ?? 4096),
            WritePercent = entry.Required("writePercent", "0").As(CampaignValues.WritePercent) ?? 0,
            TotalQueueDepth = entry["totalQueueDepth"].As(Expect.Whole(1)),
            Span = entry["span"].As(DriveSpan.Rule)?.OrWhole(),
            Rate = entry["rate"].As(Rate.Rule)?.OrUnlimited(),
            TolerancePercent = Tolerance(entry) ?? tolerance,
            Source = entry["source"].Prose() ?? source,
        };
        var figures = Figures(entry, metric => metric.InSpec);
        if (figures.Exists(figure => figure.Metric.Unit == MetricUnit.Milliseconds))
        {
            entry.Required("totalQueueDepth", "1");
        }

        foreach (var (metric, _) in figures.Where(figure => !figure.Metric.AppliesTo(rating.WritePercent)))
        {
            entry[metric.Key]
                .Problem(
                    $"a writePercent of {rating.WritePercent} has no {metric.Ios}. Change it, or remove this key."
                );
        }

        if (
            rating.Rate is not null
            && figures.Exists(figure => figure.Metric.Unit is MetricUnit.Iops or MetricUnit.MibPerSecond)
        )
        {
            entry["rate"]
                .Problem(
                    "a rate would hold back the IOPS or throughput that is rated. Give that figure a rating of its own, without a rate."
                );
        }

        entry.RefuseUnknownKeys(key =>
            key.ToLowerInvariant() is "queuedepth" or "qd" or "threads"
                ? "Give threads times depth as \"totalQueueDepth\"."
                : null
        );
        return figures.ConvertAll(figure => rating with { Metric = figure.Metric, Rated = figure.Figure });
    }

    // A bare 0.05 could mean 5% or 0.05%.
    private static double? Tolerance(Field field) =>
        field["tolerance"]
            .As(
                new ValueRule<double>(
                    text =>
                        Units.TryPercent(text, out var percent)
                        && percent is >= 0 and < 100
                        && (percent is 0 or >= 1 || text.Contains('%'))
                            ? percent
                            : null,
                    _ => "Use a percentage below 100, such as \"5%\"."
                )
            );

    [GeneratedRegex(@"\A([0-9]{1,6}(?:\.[0-9]{1,9})?)\s*([MGT])B\z", RegexOptions.IgnoreCase)]
    private static partial Regex CapacityPattern();
}
