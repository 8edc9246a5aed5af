using System.Globalization;
using System.Text.RegularExpressions;

namespace NumaIo.Engines.Fio;

/// <summary>The figures in fio's default output. They are rounded, so the exact count of I/Os is used where it agrees with them.</summary>
internal static partial class FioTextFigures
{
    private const string Amount = @"[0-9]{1,15}(\.[0-9]{1,6})?";
    private const string Size = Amount + "[kKMGTP]?i?B?";
    private const string Count = "[0-9]{1,15}";
    private const double Rounding = 0.01;

    /// <param name="blockSizes">Of reads and of writes, when each has only one.</param>
    /// <param name="hasEnd">Whether the text goes on past the last direction.</param>
    public static FioJob Read(FioJob job, string body, long[]? blockSizes, out bool hasEnd)
    {
        // Without blanks, it does not matter where a console or a mail program wrapped the lines.
        var text = Blanks().Replace(body, "");
        var end = AfterDirections().Match(text);
        hasEnd = end.Success;
        var issued = Issued().Match(text);
        var starts = DirectionStart().Matches(hasEnd ? text[..end.Index] : text);
        var directions = new Dictionary<string, FioDirection?>();
        for (var at = 0; at < starts.Count; at++)
        {
            var name = starts[at].Groups["name"].Value;
            var part = text[starts[at].Index..(at + 1 < starts.Count ? starts[at + 1].Index : text.Length)];
            var rates = Rates().Match(part);
            hasEnd &= rates.Success;
            directions.TryAdd(
                name,
                rates.Success ? WithLatency(Direction(name, rates, issued, blockSizes), part) : null
            );
        }

        return job with
        {
            Read = directions.GetValueOrDefault("read"),
            Write = directions.GetValueOrDefault("write"),
            Trim = directions.GetValueOrDefault("trim"),
            Mixed = directions.GetValueOrDefault("mixed"),
        };
    }

    public static IEnumerable<FioDisk> Disks(string body) =>
        Disk()
            .Matches(Blanks().Replace(body, ""))
            .Select(disk => new FioDisk(
                disk.Groups["name"].Value,
                disk.Groups["ios"].Captures.Sum(count => Scaled(count.Value)),
                Scaled(disk.Groups["busy"].Value),
                disk.Groups["members"].Success
            ));

    /// <param name="binary">fio 2 writes KB for 1,024 bytes.</param>
    public static double Bytes(string text, bool binary) => Scaled(text, binary || text.Contains('i') ? 1024 : 1000);

    private static FioDirection? Direction(string name, Match rates, Match issued, long[]? blockSizes)
    {
        var binary = rates.Groups["old"].Success;
        var (seconds, bytes) = (Scaled(rates.Groups["ms"].Value) / 1000, Bytes(rates.Groups["io"].Value, binary));
        if (seconds == 0 || bytes is < 1 or > 1e18)
        {
            return null;
        }

        var side = Array.IndexOf(["read", "write", "trim"], name);
        double Counted(string group) =>
            issued
                .Groups[group]
                .Captures.Where((_, at) => at < 3 && (side < 0 || at % 3 == side))
                .Sum(count => Scaled(count.Value));
        var (ios, printed) = (Counted("total"), Scaled(rates.Groups["iops"].Value));

        // Some versions of fio 3 drop the carry as they round, and print 11.0k for 11,990.
        var lostCarry =
            rates.Groups["iops"].Value is [.., '.', '0', 'k'] && ios / seconds - printed is > 900 and < 1000;
        var isCounted = ios > 0 && (lostCarry || Math.Abs((ios / seconds) - printed) <= 1 + (Rounding * printed));
        var iops = isCounted ? Math.Round(ios / seconds, 6) : printed;
        var blockSize = side < 0 ? blockSizes?.Min() : blockSizes?.ElementAtOrDefault(side);
        var printedBytes = rates
            .Groups["bw"]
            .Captures.Select(rate => Bytes(rate.Value, binary) * seconds)
            .Append(bytes);
        if (
            isCounted
            && ios * blockSize is { } exact
            && printedBytes.Any(rounded => Math.Abs(exact - rounded) <= Rounding * rounded)
        )
        {
            bytes = Math.Min(exact, 1e18);
        }

        return new(
            (long)bytes,
            seconds,
            iops,
            (long)(Counted("short") + Counted("dropped")),
            null,
            null,
            new Dictionary<decimal, double>(),
            null
        )
        {
            IssuedIos = isCounted ? ios : null,
        };
    }

    private static FioDirection? WithLatency(FioDirection? direction, string part)
    {
        // The total follows the completion latency, and is the one to take.
        var latency = Latency().Matches(part).Take(2).LastOrDefault();
        double? Milliseconds(string name) =>
            latency is null ? null : Scaled(latency.Groups[name].Value) / PerMillisecond(latency);
        var table = Percentiles().Match(part);
        var percentiles = new Dictionary<decimal, double>();
        foreach (var (rank, value) in table.Groups["rank"].Captures.Zip(table.Groups["value"].Captures))
        {
            percentiles[(decimal)Scaled(rank.Value)] = Scaled(value.Value) / PerMillisecond(table);
        }

        return direction is null
            ? null
            : direction with
            {
                MeanLatencyMs = Milliseconds("mean"),
                MaxLatencyMs = Milliseconds("max"),
                PercentilesMs = percentiles,
            };
    }

    private static double PerMillisecond(Match times) =>
        times.Groups["unit"].Value switch
        {
            "n" => 1e6,
            "u" => 1e3,
            _ => 1,
        };

    private static double Scaled(string text, double step = 1000)
    {
        var digits = text.TrimEnd("kKMGTPiB".ToCharArray());
        var power = digits.Length == text.Length ? 0 : "KMGTP".IndexOf(char.ToUpperInvariant(text[digits.Length])) + 1;
        return double.Parse(digits, CultureInfo.InvariantCulture) * Math.Pow(step, power);
    }

    [GeneratedRegex(@"\s+")]
    private static partial Regex Blanks();

    [GeneratedRegex(@"cpu:usr=|lat\([num]sec\):(>=)?[0-9]|IOdepths:")]
    private static partial Regex AfterDirections();

    [GeneratedRegex("(?<name>read|write|trim|mixed):(IOPS|io)=")]
    private static partial Regex DirectionStart();

    [GeneratedRegex(
        $@"\A[a-z]+:(IOPS=(?<iops>{Amount}[kM]?),BW=((?<bw>{Size})/s\((?<bw>{Size})/s\)|[^()]+\([^()]+\))\((?<io>{Size})/(?<ms>{Count})msec\)"
            + $"|(?<old>io)=(?<io>{Size}),bw=((?<bw>{Size})/s|[^,]+),iops=(?<iops>{Amount}[kKM]?),runt=(?<ms>{Count})msec)"
    )]
    private static partial Regex Rates();

    [GeneratedRegex($@"(?<!s)lat\((?<unit>[num])sec\):min={Size},max=(?<max>{Size}),avg=(?<mean>{Amount}),")]
    private static partial Regex Latency();

    [GeneratedRegex($@"(?<!s)latpercentiles\((?<unit>[num])sec\):(\|?(?<rank>{Amount})th=\[(?<value>{Count})\],?)+")]
    private static partial Regex Percentiles();

    [GeneratedRegex(
        $"issued[rwtsd/]*:total=(([rwd]=)?(?<total>{Count})[,/]?)+short=(([rwd]=)?(?<short>{Count})[,/]?){{2,4}}"
            + $"(drop(ped)?=(([rwd]=)?(?<dropped>{Count})[,/]?){{3}})?"
    )]
    private static partial Regex Issued();

    [GeneratedRegex(
        $@"(?<=%|\):)(?<name>[a-z][^:%]{{0,60}}):ios=(?<ios>{Count})/(?<ios>{Count}),(sectors=[0-9/]+,)?merge=(?<ios>{Count})/(?<ios>{Count}),"
            + $"ticks=[0-9/]+,in_queue=[0-9]+,util=(?<busy>{Amount})%(?<members>,aggrios)?"
    )]
    private static partial Regex Disk();
}
