using System.Globalization;
using System.Text.RegularExpressions;

namespace NumaIo.Engines.Fio;

/// <summary>Reads fio's terse output, versions 3 to 5: one line for each job, with times in microseconds.</summary>
public static partial class FioTerseReader
{
    // Places among the fields of one direction.
    private const int Kib = 0;
    private const int Iops = 2;
    private const int RuntimeMs = 3;
    private const int CompletionLatency = 8;
    private const int Percentiles = 12;
    private const int TotalLatency = 32;

    private const int LeadingFields = 5;
    private const int CpuAndDistributionFields = 34;

    /// <exception cref="FormatException">A line is cut short or damaged.</exception>
    public static IReadOnlyList<FioReport> Read(string text)
    {
        var reports = new List<FioReport>();
        var jobs = new List<FioJob>();
        foreach (Match line in Line().Matches(text))
        {
            var fields = line.Value.Split(';');
            var (job, disks) = Job(fields);
            var (start, end) = (line.Index, line.Index + line.Length);

            // Every line of one report ends with the same disk counters. Nothing else tells it from the next report.
            if (reports is [.., var last] && disks.Exists(disk => disk.Ios > 0) && last.Disks.SequenceEqual(disks))
            {
                reports[^1] = last with { Place = last.Place.Start..end };
            }
            else
            {
                jobs = [];
                reports.Add(new(fields[1]["fio-".Length..], jobs) { Disks = disks, Place = start..end });
            }

            jobs.Add(job);
        }

        return reports;
    }

    private static (FioJob Job, List<FioDisk> Disks) Job(string[] fields)
    {
        var width = fields[0] == "5" ? 47 : 41;
        var directions = new List<FioDirection?>();
        var at = LeadingFields;

        // The CPU figures, which are percentages, follow the last direction.
        for (; at + width < fields.Length && !fields[at].EndsWith('%'); at += width)
        {
            directions.Add(Direction(fields[at..(at + width)]));
        }

        if (directions.Count == 0 || !fields[at].EndsWith('%') || fields.Length < at + CpuAndDistributionFields)
        {
            throw new FormatException("A line of fio's terse output is cut short or wrapped. Copy each line whole.");
        }

        var job = new FioJob(
            fields[2],
            (int)Number(fields[3]),
            (int)Number(fields[4]),
            new Dictionary<string, string>(),
            null,
            null
        );
        job = directions is [var mixed]
            ? job with
            {
                Mixed = mixed,
            }
            : job with
            {
                Read = directions[0],
                Write = directions[1],
                Trim = fields[0] == "3" ? null : directions.ElementAtOrDefault(2),
            };
        var rest = string.Join(';', fields[(at + CpuAndDistributionFields)..]);
        return (job, [.. Disk().Matches(rest).Select(Disk)]);
    }

    private static FioDisk Disk(Match disk) =>
        new(
            disk.Groups["name"].Value,
            disk.Groups["ios"].Captures.Sum(count => Number(count.Value)),
            Number(disk.Groups["busy"].Value),
            disk.Groups["members"].Success
        );

    private static FioDirection? Direction(string[] fields)
    {
        var (bytes, seconds) = (Number(fields[Kib]) * 1024, Number(fields[RuntimeMs]) / 1000);
        if (bytes == 0 || seconds == 0)
        {
            return null;
        }

        var percentiles = new Dictionary<decimal, double>();
        foreach (var field in fields[Percentiles..TotalLatency])
        {
            if (field.Split("%=") is [var rank, var value])
            {
                percentiles[(decimal)Number(rank)] = Number(value) / 1000;
            }
        }

        // A latency is four fields: least, most, mean and deviation.
        var latency = Number(fields[TotalLatency + 2]) > 0 ? TotalLatency : CompletionLatency;
        var (most, mean) = (Number(fields[latency + 1]) / 1000, Number(fields[latency + 2]) / 1000);
        return new(
            (long)bytes,
            seconds,
            Number(fields[Iops]),
            0,
            mean > 0 ? mean : null,
            mean > 0 ? most : null,
            percentiles,
            null
        );
    }

    private static double Number(string field) =>
        double.TryParse(field, NumberStyles.AllowDecimalPoint, CultureInfo.InvariantCulture, out var number)
        && number is 0 or (>= 1e-6 and < 1e15)
            ? number
            : throw new FormatException(
                $"fio's terse output is damaged: '{field[..Math.Min(30, field.Length)]}' is where a number belongs."
            );

    [GeneratedRegex(@"(?<![\w;.])[345];fio-[^;\r\n]{1,60};[^\r\n]*")]
    private static partial Regex Line();

    [GeneratedRegex(
        @"(?<=^|;)(?<name>[a-z][^;]{0,60})(;(?<ios>[0-9]+)){4}(;[0-9]+){3};(?<busy>[0-9.]+)%(?<members>;slaves(;[0-9.]+%?){8})?"
    )]
    private static partial Regex Disk();
}
