using System.Text;
using System.Text.RegularExpressions;
using NumaIo.Engines.DiskSpd;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Import.Readers;

/// <summary>Finds every run in a file that somebody kept, whatever else it holds.</summary>
public static partial class ReportFile
{
    private const int LargeFile = 8 << 20;

    /// <exception cref="FormatException">The file has no run that can be read. The message names the cause.</exception>
    public static IReadOnlyList<ImportedRun> Read(string name, byte[] bytes) => Read(name, new MemoryStream(bytes));

    public static IReadOnlyList<ImportedRun> Read(string name, Stream file) =>
        TryRead(name, file, out var whyNone) ?? throw new FormatException(whyNone);

    /// <summary>Null when the file holds no report at all. A damaged report still throws.</summary>
    internal static IReadOnlyList<ImportedRun>? TryRead(string name, Stream file, out string? whyNone)
    {
        var (runs, text, encoding) = file.Length > LargeFile ? InPieces(file) : Whole(file);
        if (runs.Count == 0 && DiskSpdRuns.Cause(text) is { } cause)
        {
            runs.Add(
                new ImportedRun
                {
                    Source = new() { File = name, Engine = EngineKind.Diskspd },
                    Machine = ImportedMachines.DiskSpd(null),
                    Text = text.AsMemory(),
                }.Failed($"DiskSpd failed: {cause}")
            );
        }

        whyNone = runs.Count == 0 ? Unreadable.Why(text) : null;
        if (whyNone is not null)
        {
            return null;
        }

        if (runs.TrueForAll(run => run.Failure == DiskSpdTextRuns.CutShort))
        {
            throw new FormatException(DiskSpdTextRuns.CutShort + " Copy the whole report.");
        }

        return
        [
            .. runs.Select(
                (run, position) =>
                    run with
                    {
                        Source = run.Source with { File = name, Index = position + 1 },
                        Warnings = [.. run.Warnings, .. GuessedName(run, encoding)],
                    }
            ),
        ];
    }

    // A few letters are too little to tell one code page from another.
    private static IEnumerable<string> GuessedName(ImportedRun run, Encoding encoding) =>
        run
            .Source.Targets.Append(run.Source.Host ?? "")
            .Where(name => encoding.IsSingleByte && !Ascii.IsValid(name))
            .Take(1)
            .Select(name =>
                $"the file does not name its code page, so '{name}' was read as Windows-{encoding.CodePage}, which is a guess. If the name is wrong, save the file as UTF-8. The figures are not affected."
            );

    private static (List<ImportedRun> Runs, string Text, Encoding Encoding) InPieces(Stream file)
    {
        using var reader = Charset.Open(file);
        var (runs, text) = LargeLog.Read(reader, Cleaned, RunsIn);
        return (runs, text, reader.CurrentEncoding);
    }

    private static (List<ImportedRun> Runs, string Text, Encoding Encoding) Whole(Stream file)
    {
        var bytes = GC.AllocateUninitializedArray<byte>((int)file.Length);
        file.ReadExactly(bytes);

        // Nearly every report is ASCII, and detecting that takes about half as long as reading the report.
        var encoding = Ascii.IsValid(bytes) ? Encoding.UTF8 : Charset.Of(bytes);
        var text = Cleaned(encoding.GetString(bytes));
        return (RunsIn(text), text, encoding);
    }

    private static string Cleaned(string text) => Unquoted(Colour().Replace(text.TrimStart('\uFEFF'), ""));

    private static List<ImportedRun> RunsIn(string text)
    {
        var runs = new List<ImportedRun>();
        var done = 0;
        while (text.IndexOf(DiskSpdXmlReader.Opening, done, StringComparison.Ordinal) is >= 0 and var start)
        {
            var end = text.IndexOf(DiskSpdXmlReader.Closing, start, StringComparison.Ordinal);
            var before = text[done..start];
            done =
                end < 0
                    ? throw new FormatException("The XML is cut short: it has no </Results>. Copy the whole report.")
                    : end + DiskSpdXmlReader.Closing.Length;
            runs.AddRange(OutsideXml(before));
            runs.AddRange(DiskSpdXmlRuns.Read(text[start..done], messages: before));
        }

        runs.AddRange(OutsideXml(text[done..]));
        return runs;
    }

    private static IEnumerable<ImportedRun> OutsideXml(string text) =>
        string.IsNullOrWhiteSpace(text)
            ? []
            : DiskSpdTextRuns
                .Read(text)
                .Concat(FioRuns.Read(text))
                .OrderBy(found => found.At)
                .Select(found => found.Run);

    // A single line may start with > because the console wrapped a tag there, so only a block of them is a quotation.
    private static string Unquoted(string text) =>
        text.StartsWith(DiskSpdXmlReader.Opening, StringComparison.Ordinal)
        && text.AsSpan().TrimEnd().EndsWith(DiskSpdXmlReader.Closing)
            ? text
            : Fence()
                .Replace(
                    Quotation().Replace(LogTime().Replace(text, ""), block => QuoteMark().Replace(block.Value, "")),
                    ""
                );

    [GeneratedRegex(@"\e\[[0-9;]*[mK]")]
    private static partial Regex Colour();

    [GeneratedRegex(@"^\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d([.,]\d+)?Z?\]? ?", RegexOptions.Multiline)]
    private static partial Regex LogTime();

    [GeneratedRegex(@"(?>^>.*\n?){5,}", RegexOptions.Multiline)]
    private static partial Regex Quotation();

    [GeneratedRegex("^(> ?)+", RegexOptions.Multiline)]
    private static partial Regex QuoteMark();

    [GeneratedRegex(@"^[ \t]*(```|~~~)\w*", RegexOptions.Multiline)]
    private static partial Regex Fence();
}
