using System.Globalization;
using System.Text;
using System.Text.Json;
using System.Text.RegularExpressions;
using NumaIo.Model.Results;

namespace NumaIo.Engines.Fio;

/// <summary>Reads the json and json+ output of fio 2 and 3.</summary>
public static partial class FioJsonReader
{
    /// <summary>Every document in the text, whatever messages surround them.</summary>
    /// <exception cref="FormatException">A document is cut short or damaged.</exception>
    public static IReadOnlyList<FioReport> Read(string text)
    {
        // A JSON tool may have sorted the keys, so that the version is no longer first.
        var starts = Opening().Matches(text).Select(match => match.Index).ToList();
        var sorted =
            starts.Count == 0
            && text.AsSpan().TrimStart() is ['{', ..]
            && text.Contains("\"fio version\"", StringComparison.Ordinal);
        return sorted ? [Document(text, 0)] : [.. starts.Select(start => Document(text, start))];
    }

    private static FioReport Document(string text, int start)
    {
        try
        {
            var bytes = Encoding.UTF8.GetBytes(
                text[start..(Opening().Match(text, start + 1) is { Success: true } next ? next.Index : text.Length)]
            );
            var reader = new Utf8JsonReader(bytes, new JsonReaderOptions { AllowTrailingCommas = true });
            using var document = JsonDocument.ParseValue(ref reader);
            var root = document.RootElement;
            var jobs = (
                Child(root, "jobs") ?? throw new FormatException("The JSON has no jobs, as when fio ran with --client.")
            ).EnumerateArray();
            return new(
                Child(root, "fio version")?.GetString()?.Replace("fio-", ""),
                [.. jobs.Select(job => Job(job, Child(root, "global options")))]
            )
            {
                WrittenAt = (Number(root, "timestamp_ms") ?? Number(root, "timestamp") * 1000) is { } time
                    ? DateTimeOffset.FromUnixTimeMilliseconds((long)time)
                    : null,
                Place = start..(start + Encoding.UTF8.GetCharCount(bytes, 0, (int)reader.BytesConsumed)),
            };
        }
        catch (Exception error)
            when (error is JsonException or InvalidOperationException or OverflowException or ArgumentException)
        {
            throw new FormatException($"The JSON is cut short or damaged. {error.Message}", error);
        }
    }

    private static FioJob Job(JsonElement job, JsonElement? globals)
    {
        var options = new Dictionary<string, string>();
        foreach (var option in Properties(globals).Concat(Properties(Child(job, "job options"))))
        {
            options[option.Name] = option.Value.ToString();
        }

        return new(
            Child(job, "jobname")?.GetString() ?? "",
            (int)(Number(job, "groupid") ?? 0),
            (int)(Number(job, "error") ?? 0),
            options,
            Direction(Child(job, "read")),
            Direction(Child(job, "write"))
        )
        {
            Mixed = Direction(Child(job, "mixed")),
            Trim = Direction(Child(job, "trim")),
            StartedAt = Number(job, "job_start") is > 0 and var start
                ? DateTimeOffset.FromUnixTimeMilliseconds((long)start)
                : null,
            ElapsedSeconds = Number(job, "elapsed"),
            CpuPercent = Number(job, "usr_cpu") + Number(job, "sys_cpu"),
        };
    }

    private static FioDirection? Direction(JsonElement? side)
    {
        // Before io_kbytes was added, io_bytes held KiB. Before the _ns names, latencies were in microseconds.
        var bytes = Number(side, "io_bytes") * (Child(side, "io_kbytes") is null ? 1024 : 1);
        var seconds = Number(side, "runtime") / 1000;
        if (bytes is not > 0 || seconds is not > 0)
        {
            return null;
        }

        var nanoseconds = Child(side, "clat_ns") is not null;
        var (suffix, perMs) = nanoseconds ? ("_ns", 1e6) : ("", 1e3);
        var (total, completion) = (Child(side, "lat" + suffix), Child(side, "clat" + suffix));
        var timed =
            Number(total, "mean") > 0 ? total
            : Number(completion, "mean") > 0 ? completion
            : null;
        var ranked = Child(completion, "percentile") is null ? total : completion;

        var percentiles = new Dictionary<decimal, double>();
        foreach (var row in Properties(Child(ranked, "percentile")))
        {
            percentiles[decimal.Parse(row.Name, CultureInfo.InvariantCulture)] = Number(row.Value) / perMs;
        }

        var bins = Properties(nanoseconds ? Child(ranked, "bins") : null)
            .Select(bin => (long.Parse(bin.Name, CultureInfo.InvariantCulture), bin.Value.GetInt64()))
            .ToList();
        return new(
            (long)bytes,
            seconds.Value,
            Number(side, "iops") ?? throw new FormatException("A job has no iops."),
            (long)(Number(side, "short_ios") + Number(side, "drop_ios") ?? 0),
            Number(timed, "mean") / perMs,
            Number(timed, "max") / perMs,
            percentiles,
            bins.Count > 0 ? LatencyHistogram.From(bins) : null
        )
        {
            IssuedIos = Number(side, "total_ios"),
        };
    }

    private static JsonElement? Child(JsonElement? parent, string name) =>
        parent is { } element && element.TryGetProperty(name, out var child) && child.ValueKind != JsonValueKind.Null
            ? child
            : null;

    private static double? Number(JsonElement? parent, string name) =>
        Child(parent, name) is { } child ? Number(child) : null;

    // fio prints 64-bit values, with six decimals at most. Anything else could overflow in the figures made from it.
    private static double Number(JsonElement element) =>
        element.GetDouble() is var value && Math.Abs(value) is 0 or (>= 1e-9 and <= 1e20)
            ? value
            : throw new OverflowException(
                $"fio prints no such number as {element.GetRawText()[..Math.Min(30, element.GetRawText().Length)]}."
            );

    private static List<JsonProperty> Properties(JsonElement? parent) =>
        parent is { } element ? [.. element.EnumerateObject()] : [];

    [GeneratedRegex("""\{\s*"fio version"\s*:""")]
    private static partial Regex Opening();
}
