using System.Text.RegularExpressions;
using NumaIo.Engines.Fio;

namespace NumaIo.Import.Readers;

/// <param name="Messages">The report and what fio printed since the one before.</param>
internal sealed record FoundReport(
    FioReport Report,
    ReadOnlyMemory<char> Text,
    ReadOnlyMemory<char> Messages,
    string? Warning = null,
    bool IsInterim = false
);

/// <summary>Finds fio's final reports in a text, each only once although fio may have printed it in three formats.</summary>
internal static partial class FioReports
{
    private const string LoneLines =
        "terse output without disk counters does not say which jobs ran together, so each line is taken as a run of its own.";

    public static List<FoundReport> In(string text)
    {
        var found = Json(text);
        AddNew(found, Placed(text, FioTextReader.Read(text)));
        var terse = FioTerseReader.Read(text);
        var unsure = terse
            .Where(report => !report.Disks.Any(disk => disk.Ios > 0))
            .GroupBy(report => report.Jobs[0].Group)
            .Any(group => group.Count() > 1);
        var before = found.Count;
        AddNew(found, Placed(text, terse));
        if (unsure && found.Count > before)
        {
            found[before] = found[before] with { Warning = LoneLines };
        }

        return [.. found.Where(one => !one.IsInterim)];
    }

    private static List<FoundReport> Json(string text)
    {
        // Old versions print nan, which is not JSON. A replacement of the same length keeps every place in the text.
        text = NotANumber().Replace(text, match => "null".PadLeft(match.Length));
        IReadOnlyList<FioReport> reports;
        try
        {
            reports = FioJsonReader.Read(text);
        }
        catch (FormatException)
        {
            text = text.ReplaceLineEndings("");
            reports = FioJsonReader.Read(text);
        }

        return
        [
            .. Placed(text, reports)
                .Select(
                    (one, at) =>
                        one with
                        {
                            IsInterim = at + 1 < reports.Count && IsInterim(reports[at], reports[at + 1]),
                        }
                ),
        ];
    }

    private static IEnumerable<FoundReport> Placed(string text, IReadOnlyList<FioReport> reports) =>
        reports.Select(
            (report, at) =>
                new FoundReport(
                    report,
                    text.AsMemory(report.Place),
                    text.AsMemory(
                        Math.Min(at == 0 ? 0 : reports[at - 1].Place.End.Value, report.Place.Start.Value)..report
                            .Place
                            .End
                    )
                )
        );

    private static void AddNew(List<FoundReport> found, IEnumerable<FoundReport> coarser)
    {
        var known = found.SelectMany(one => Prints(one.Report)).ToHashSet();
        found.AddRange(coarser.Where(one => !Prints(one.Report).All(known.Contains)));
    }

    // What all three formats print exactly.
    private static IEnumerable<(int Group, double Seconds, double Iops)> Prints(FioReport report) =>
        report.Jobs.SelectMany(job =>
            (job.Directions.Count > 0 ? job.Directions : [.. new[] { job.Mixed }.OfType<FioDirection>()])
                .Select(direction => (job.Group, direction.Seconds, Math.Floor(direction.Iops)))
                .DefaultIfEmpty((job.Group, 0, job.Error))
        );

    // With --status-interval fio prints the run so far. Another run would have needed its whole length since this report.
    private static bool IsInterim(FioReport report, FioReport next) =>
        report.Jobs.Count > 0
        && report.Host == next.Host
        && report.Jobs.Select(Identity).SequenceEqual(next.Jobs.Select(Identity))
        && (next.WrittenAt - report.WrittenAt)?.TotalSeconds is >= 0 and var gap
        && gap < next.Jobs.Max(job => Math.Max(FioFigures.Seconds(job), job.ElapsedSeconds - 2 ?? 0))
        && report.Jobs.Sum(FioFigures.Bytes) <= next.Jobs.Sum(FioFigures.Bytes)
        && report.Jobs[0].ElapsedSeconds + gap - next.Jobs[0].ElapsedSeconds is > -1.1 and < 1.1;

    private static string Identity(FioJob job) => job.Name + string.Concat(job.Options);

    [GeneratedRegex(@"(?<="" :) -?(nan|inf)\b")]
    private static partial Regex NotANumber();
}
