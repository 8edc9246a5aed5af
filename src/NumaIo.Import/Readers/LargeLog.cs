using System.Text;
using System.Text.RegularExpressions;

namespace NumaIo.Import.Readers;

/// <summary>Reads a large file a few reports at a time, and passes over what no reader would use, so that its text is never held whole.</summary>
internal static partial class LargeLog
{
    private const int BlockLength = 1 << 19;
    private const int PieceLength = 1 << 20;

    /// <returns>The runs, and the last piece of text, which explains a file without any.</returns>
    public static (List<ImportedRun> Runs, string Text) Read(
        TextReader reader,
        Func<string, string> clean,
        Func<string, List<ImportedRun>> read
    )
    {
        List<ImportedRun> runs = [];
        var pending = new StringBuilder();
        var reports = 0;
        foreach (var block in WithoutThreadSeries(NearReports(Blocks(reader).Select(clean))))
        {
            pending.Append(block);
            reports += ReportStart().Count(block);
            if (reports < 3 || pending.Length < PieceLength)
            {
                continue;
            }

            // The last report may be incomplete. The one before it is read again with the next piece, which may show that it was an interim one.
            var text = pending.ToString();
            var starts = ReportStart().Matches(text).Select(start => start.Index).ToArray();
            var (again, end) = (Boundary(text, starts[^3], starts[^2]), Boundary(text, starts[^2], starts[^1]));
            runs.AddRange(Packed(read(text[..end]).SkipLast(read(text[again..end]).Count)));
            pending = new StringBuilder().Append(text.AsSpan(again));
            reports = 2;
        }

        var last = pending.ToString();
        pending.Length = 0;
        pending.Capacity = 0;
        runs.AddRange(Packed(read(last)));
        return (runs, last);
    }

    // The messages between two reports belong to the later one.
    private static int Boundary(string text, int earlier, int later)
    {
        var boundary = later;
        foreach (var end in ReportEnd().EnumerateMatches(text.AsSpan(earlier..later)))
        {
            boundary = earlier + end.Index + end.Length;
        }

        return boundary;
    }

    private static IEnumerable<ImportedRun> Packed(IEnumerable<ImportedRun> runs)
    {
        // Runs of one report share its text.
        (ReadOnlyMemory<char> Text, PackedText? Packed) latest = default;
        foreach (var run in runs)
        {
            latest =
                latest.Packed is not null && latest.Text.Equals(run.Text) ? latest : (run.Text, new(run.Text.Span));
            yield return run with
            {
                Text = default,
                Packed = latest.Packed,
            };
        }
    }

    /// <summary>Each ends with a line, unless the line is longer than a block.</summary>
    private static IEnumerable<string> Blocks(TextReader reader)
    {
        var buffer = new char[BlockLength];
        var held = 0;
        while (reader.ReadBlock(buffer, held, buffer.Length - held) + held is > 0 and var length)
        {
            var end =
                length == buffer.Length && Array.LastIndexOf(buffer, '\n') is >= 0 and var line ? line + 1 : length;
            yield return new(buffer, 0, end);
            held = length - end;
            Array.Copy(buffer, end, buffer, 0, held);
        }
    }

    /// <summary>The first block, those with a sign of a report, and their neighbours.</summary>
    private static IEnumerable<string> NearReports(IEnumerable<string> blocks)
    {
        string? passed = null;
        var followsReport = true;
        foreach (var block in blocks)
        {
            var hasReport = ReportSign().IsMatch(block);
            if (hasReport && passed is not null)
            {
                yield return passed;
            }

            passed = hasReport || followsReport ? null : block;
            if (passed is null)
            {
                yield return block;
            }

            followsReport = hasReport;
        }
    }

    // DiskSpd's XML has the sum of these series before its first thread.
    private static IEnumerable<string> WithoutThreadSeries(IEnumerable<string> blocks)
    {
        var inThreads = false;
        string Kept(Match part)
        {
            if (part.ValueSpan.StartsWith("<Bucket"))
            {
                return inThreads ? "" : LatencyAttribute().Replace(part.Value, "");
            }

            inThreads = part.ValueSpan is "<Thread>";
            return part.Value;
        }

        return blocks.Select(block => SeriesPart().Replace(block, Kept));
    }

    [GeneratedRegex("""Command Line:|<Results>|\{\s*"fio version"|^fio-[0-9]""", RegexOptions.Multiline)]
    private static partial Regex ReportStart();

    [GeneratedRegex(@"</Results>|^\}|(\||util=|run=).*\n", RegexOptions.Multiline)]
    private static partial Regex ReportEnd();

    [GeneratedRegex(
        """Command Line:|Input parameters|Results for|I/O per s|%-ile|%\||</?Results>|<IOCount>|<Bucket|<CPU>|" : |"fio version"|"jobname"|groupid=|;fio-|terminating on signal"""
    )]
    private static partial Regex ReportSign();

    [GeneratedRegex(@"<Thread>|<TestTimeSeconds>|<Bucket SampleMillisecond[^<>]*/>\s*")]
    private static partial Regex SeriesPart();

    [GeneratedRegex(" (Read|Write)[A-Za-z]*Latency[A-Za-z]*=\"[^\"]*\"")]
    private static partial Regex LatencyAttribute();
}
