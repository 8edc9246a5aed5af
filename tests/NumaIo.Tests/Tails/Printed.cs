using System.Globalization;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Tails;

/// <summary>What an engine printed for one direction, picked out of its output without the product's readers.</summary>
internal sealed record Printed(double Ios, double? Mean, double? Max, Func<int, double?> Percentile)
{
    private static readonly (string Key, string Rank, string Row, double Needs)[] Ranks =
    [
        ("p50", "50", "50th", 20),
        ("p90", "90", "90th", 100),
        ("p99", "99", "99th", 1e3),
        ("p999", "99.9", "3-nines", 1e4),
        ("p9999", "99.99", "4-nines", 1e5),
        ("p99999", "99.999", "5-nines", 1e6),
        ("p999999", "99.9999", "6-nines", 1e7),
    ];

    public static JsonNode? Json(Latencies? latencies) =>
        JsonNode.Parse(JsonFormat.Write(LatencyFields.Json(latencies)));

    public static void AssertDiskSpd(string report, JsonNode? latencyMs)
    {
        Func<string, string, Printed> read = report.Contains("<Results>") ? DiskSpdXml : DiskSpdText;
        read(report, "Read").AssertIs(latencyMs!["read"]);
        read(report, "Write").AssertIs(latencyMs["write"]);
        read(report, "Total").AssertIs(latencyMs["all"]);
    }

    /// <summary>The jobs of fio's JSON, which may repeat a key.</summary>
    public static List<JsonElement> FioJobs(string output)
    {
        var reader = new Utf8JsonReader(
            Encoding.UTF8.GetBytes(output[Regex.Match(output, "^{", RegexOptions.Multiline).Index..])
        );
        return [.. JsonElement.ParseValue(ref reader).GetProperty("jobs").EnumerateArray()];
    }

    public static Printed Fio(JsonElement job, string direction)
    {
        var side = job.GetProperty(direction);
        var (suffix, perMs) = side.TryGetProperty("lat_ns", out _) ? ("_ns", 1e6) : ("", 1e3);
        double Total(string name) => side.GetProperty("lat" + suffix).GetProperty(name).GetDouble() / perMs;
        double? Percentile(int at) =>
            side.GetProperty("clat" + suffix)
                .GetProperty("percentile")
                .EnumerateObject()
                .Where(row => Number(row.Name) == Number(Ranks[at].Rank))
                .Select(row => (double?)row.Value.GetDouble() / perMs)
                .FirstOrDefault();
        var ios = side.TryGetProperty("total_ios", out var count)
            ? count.GetDouble()
            : side.GetProperty("iops").GetDouble() * side.GetProperty("runtime").GetDouble() / 1000;
        return new(ios, Total("mean"), Total("max"), Percentile);
    }

    /// <param name="tolerance">As a share of each figure.</param>
    public void AssertIs(JsonNode? tail, double tolerance = 1e-12)
    {
        if (Ios == 0)
        {
            Assert.Null(tail);
            return;
        }

        var expected = Ranks
            .Select((rank, at) => (rank.Key, Value: Ios >= rank.Needs ? Percentile(at) : null))
            .Prepend(("mean", Mean))
            .Append(("max", Max))
            .ToList();
        Assert.Equal(expected.Select(figure => figure.Item1), tail!.AsObject().Select(figure => figure.Key));
        foreach (var (key, value) in expected)
        {
            var found = (double?)tail[key];
            Assert.True(
                found == value || Math.Abs((found / value ?? 0) - 1) <= tolerance,
                $"{key} is {found}, not {value}."
            );
        }
    }

    private static Printed DiskSpdXml(string xml, string column)
    {
        double? Row(string rank) =>
            Find(
                xml,
                $@"<Percentile>{Regex.Escape(rank)}</Percentile>(?:(?!</Bucket>).)*<{column}Milliseconds>([0-9.]+)"
            );
        var counts = Regex.Matches(xml, $"<{column.Replace("Total", "IO")}Count>([0-9]+)");
        return new(
            counts.Sum(count => Number(count.Groups[1].Value)!.Value),
            Find(xml, $"<Average{column}Milliseconds>([0-9.]+)"),
            Row("100"),
            at => Row(Ranks[at].Rank)
        );
    }

    private static Printed DiskSpdText(string text, string column)
    {
        string[] Cells(string from, string label) =>
            from.Split('\n')
                .FirstOrDefault(line => line.TrimStart().StartsWith(label, StringComparison.Ordinal))
                ?.Split('|')
            ?? [];
        var total = Cells(text[text.IndexOf(column + " IO", StringComparison.Ordinal)..], "total:");
        var table = text[text.LastIndexOf("%-ile", StringComparison.Ordinal)..];
        double? Row(string label) =>
            Number(Cells(table, label).ElementAtOrDefault(Array.IndexOf(["Read", "Write", "Total"], column) + 1));
        return new(Number(total[1])!.Value, Number(total[4]), Row("max"), at => Row(Ranks[at].Row));
    }

    private static double? Find(string text, string pattern) =>
        Number(Regex.Match(text, pattern, RegexOptions.Singleline).Groups[1].Value);

    private static double? Number(string? text) =>
        double.TryParse(text, CultureInfo.InvariantCulture, out var number) ? number : null;
}
