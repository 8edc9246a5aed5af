using System.Text.RegularExpressions;
using NumaIo.Model.Text;

namespace NumaIo.Import.Readers;

/// <summary>Says what a file without a run holds instead.</summary>
internal static class Unreadable
{
    private static readonly (string Sign, string Reason)[] Known =
    [
        (@"\A\s*\z", "It is empty. DiskSpd writes nothing when it refuses its arguments or is killed."),
        (
            @"\A(PK\x03\x04|\x1F.\x08|7z..'\x1C)",
            "It is an archive or an Office document. Unpack it, or save the report as plain text."
        ),
        (@"\A\x00?([^\x00]\x00){8}", Charset.UnmarkedUtf16),
        (@"[\x00-\x08]", "It is not text. Save the engine's own output."),
        (
            @"Run status group \d|\(groupid=\d+, jobs=|\(g=\d+\): rw=|: IOPS=\d",
            "It is part of fio's text, without a job's first line and its figures. Copy the whole report."
        ),
        (@"^2;[^;]*(;\d+){6};", "It is fio's terse output of version 2. Run fio with --output-format=json."),
        (@"""jobname""\s*:", "It is fio's JSON without its start. Copy the whole report."),
        (
            @"^fio: ",
            "It holds fio's messages but no report. Run fio with --output-format=json, and keep its standard output."
        ),
        (@"&lt;Results&gt;", "It is XML that was escaped for a web page. Save the report itself."),
        (@"</Results>|<IOCount>", "It is DiskSpd's XML without its start, <Results>. Copy the whole report."),
        (@"<Profile>", "It is a DiskSpd profile, which says what to run and holds no results. Run it with -Rxml."),
        (
            @"\| *Usage *\||I/O per s|%-ile|^\s*total: +\d",
            "It is part of a DiskSpd report, without a whole table whose title says what it covers. Copy the Total IO table too."
        ),
        (@"^ERROR|^Usage: .*diskspd", "It is DiskSpd's refusal of its arguments, so nothing was measured."),
        (
            @"""formatVersion""|""points""\s*:",
            "It is one of NumaIo's own files. A results folder needs no import: give it to results, report or compare."
        ),
    ];

    public static string Why(string text) =>
        Array.Find(Known, known => Regex.IsMatch(text, known.Sign, RegexOptions.Multiline)).Reason
        ?? "It holds no DiskSpd report (XML or text) and no fio report.";
}
