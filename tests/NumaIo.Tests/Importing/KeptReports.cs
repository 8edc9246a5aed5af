using System.Text;
using NumaIo.Import.Readers;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Importing;

/// <summary>Real DiskSpd reports, and what people do to them.</summary>
internal static class KeptReports
{
    public const string TwoTargetsText = "2.2/two-targets-text";
    public const string TwoTargetsXml = "2.2/two-targets-xml";

    public static string PathOf(string name) => Repository.Fixture("diskspd", name + ".stdout");

    public static string Text(string name) => Charset.Decode(File.ReadAllBytes(PathOf(name))).ReplaceLineEndings("\n");

    public static IReadOnlyList<ImportedRun> Read(string text) =>
        ReportFile.Read("report", Encoding.UTF8.GetBytes(text));

    public static ImportedRun One(string text) => Assert.Single(Read(text));

    /// <summary>Null when the text is refused.</summary>
    public static IReadOnlyList<ImportedRun>? TryRead(string text)
    {
        try
        {
            return Read(text);
        }
        catch (FormatException)
        {
            return null;
        }
    }

    public static double?[] Figures(ImportedRun run) =>
        [
            run.Total?.Iops,
            run.Total?.ReadIops ?? run.Loose?.ReadIops,
            run.Total?.WriteIops ?? run.Loose?.WriteIops,
            run.Total?.MibPerSecond,
            run.Total?.MeanLatencyMs,
            run.Total?.P99LatencyMs ?? run.Loose?.P99LatencyMs,
            run.Source.Cpu?.Kernel,
            run.Source.Cpu?.User,
            run.Total?.Seconds ?? run.Loose?.Seconds,
        ];

    /// <summary>As a console does it: at the column, wherever that falls, and without blanks at the ends of lines.</summary>
    public static string Wrap(string text, int width) =>
        string.Join(
            "\r\n",
            text.Split('\n')
                .SelectMany(line => line.Chunk(width).Select(part => new string(part).TrimEnd()).DefaultIfEmpty(""))
        );

    public static string Cut(string text, string from, string? upTo = null)
    {
        var start = text.IndexOf(from, StringComparison.Ordinal);
        return text[..start] + (upTo is null ? "" : text[text.IndexOf(upTo, start, StringComparison.Ordinal)..]);
    }
}
