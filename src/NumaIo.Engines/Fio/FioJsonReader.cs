using System.Globalization;
using System.Text;
using System.Text.Json;
using System.Text.RegularExpressions;
using NumaIo.Model.Results;

namespace NumaIo.Engines.Fio;

/// <summary>Reads the json and json+ output of fio 2 and 3.</summary>
public static partial class FioJsonReader
{
    // fio's own documents are less than ten levels deep.
    private const int DeepestNesting = 64;

    /// <summary>Every document in the text, whatever messages surround them. A client's gives one report for each server.</summary>
    /// <exception cref="FormatException">A document is cut short or damaged.</exception>
    public static IReadOnlyList<FioReport> Read(string text)
    {
        // A JSON tool may have sorted the keys, so that the version is no longer first.
        var starts = Opening().Matches(text).Select(match => match.Index).ToList();
        var sorted =
            starts.Count == 0
            && text.AsSpan().TrimStart() is ['{', ..]
            && text.Contains("\"fio version\"", StringComparison.Ordinal);
        return sorted ? Document(text, 0) : [.. starts.SelectMany(start => Document(text, start))];
    }

    private static List<FioReport> Document(string text, int start)
    {
        try
        {
            var bytes = Encoding.UTF8.GetBytes(
                text[start..(Opening().Match(text, start + 1) is { Success: true } next ? next.Index : text.Length)]
            );
            var reader = new Utf8JsonReader(
                bytes,
                new JsonReaderOptions { AllowTrailingCommas = true, MaxDepth = DeepestNesting }
            );
            using var document = JsonDocument.ParseValue(ref reader);
            var root = document.RootElement;
            var jobs = Child(root, "jobs")
                ?? Child(root, "client_stats")
                ?? throw new FormatException("The JSON has no jobs. Copy the whole report.");
            var report = new FioReport(Child(root, "fio version")?.GetString()?.Replace("fio-", ""), [])
            {
                WrittenAt = (Number(root, "timestamp_ms") ?? Number(root, "timestamp") * 1000) is { } time
                    ? DateTimeOffset.FromUnixTimeMilliseconds((long)time)
                    : null,
                Place = start..(start + Encoding.UTF8.GetCharCount(bytes, 0, (int)reader.BytesConsumed)),
            };
            return [.. ByHost(root, jobs, report).DefaultIfEmpty(report)];
        }
        catch (Exception error)
            when (error is JsonException or InvalidOperationException or OverflowException or ArgumentException)
        {
            throw new FormatException($"The JSON is cut short or damaged. {error.Message}", error);
        }
    }

    private static IEnumerable<FioReport> ByHost(JsonElement root, JsonElement jobs, FioReport report)
    {
        var disks = Items(Child(root, "disk_util")).ToLookup(Host, Disk);
        var globals = Items(Child(root, "global options"));
        var ownGlobals = globals.ToLookup(Host);
        return jobs.EnumerateArray()
            .Where(job => Child(job, "jobname")?.GetString() != FioTextReader.AllClients)
            .GroupBy(Host)
            .Select(host =>
            {
                var shared = (globals.Count == 1 ? globals : ownGlobals[host.Key].Take(1))
                    .SelectMany(section => Options(section))
                    .ToList();
                return report with
                {
                    Host = host.Key,
                    Jobs = [.. host.Select(job => Job(job, shared))],
                    Disks = [.. disks[host.Key]],
                };
            });
    }

    private static string? Host(JsonElement item) => Child(item, "hostname")?.GetString();

    private static FioDisk Disk(JsonElement disk) =>
        new(
            Child(disk, "name")?.GetString() ?? "",
            (Number(disk, "read_ios") + Number(disk, "write_ios") ?? 0)
                + (Number(disk, "read_merges") + Number(disk, "write_merges") ?? 0),
            Number(disk, "util"),
            Child(disk, "aggr_read_ios") is not null
        );

    private static List<(string Name, string Value)> Options(JsonElement? section) =>
        Properties(section).ConvertAll(option => (option.Name, option.Value.ToString()));

    private static FioJob Job(JsonElement job, List<(string Name, string Value)> globals)
    {
        var own = Options(Child(job, "job options"));
        var options = new Dictionary<string, string>();
        foreach (var (name, value) in globals.Concat(own))
        {
            options[name] = value;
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
            ThreadSeconds = Number(job, "job_runtime") / 1000,
            GlobalOptions = globals,
            OwnOptions = own,
            ListsOptions = options.Count > 0,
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
        var timed = Array.Find([total, completion], latency => Number(latency, "mean") > 0);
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

    // With several servers, fio makes a list of what is otherwise one object.
    private static List<JsonElement> Items(JsonElement? element) =>
        element switch
        {
            null => [],
            { ValueKind: JsonValueKind.Array } list => [.. list.EnumerateArray()],
            { } one => [one],
        };

    private static List<JsonProperty> Properties(JsonElement? parent) =>
        parent is { } element ? [.. element.EnumerateObject()] : [];

    [GeneratedRegex("""\{\s*"fio version"\s*:""")]
    private static partial Regex Opening();
}
