using System.Text;
using NumaIo.Import;
using NumaIo.Import.Readers;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using static NumaIo.Tests.Importing.KeptReports;

namespace NumaIo.Tests.Importing;

public class DiskSpdImportTests
{
    public static TheoryData<string> Reports =>
        [TwoTargetsText, "2.0.21a/two-targets-text", "2.2/mixed-text", "2.2/sync-pair-0"];

    [Fact]
    public void A_text_report_gives_its_totals_and_each_target()
    {
        var run = One(Text(TwoTargetsText));
        Assert.Equal([34112.91, 34112.91, 0, 133.25, 0.117, 2.460, 43.96, 56.04, 2], Figures(run));
        Assert.Equal(new WorkloadValues(AccessPattern.Random, 4096, 0, 2, 8), run.Source.Workload);
        Assert.Equal([@"C:\bench\a.dat", @"C:\bench\b.dat"], run.Drives.Select(drive => drive.Path));
        Assert.Equal([11772.47 + 5290.74, 11782.46 + 5267.25], run.Drives.Select(drive => drive.Measurement!.Iops));
        Assert.Equal([2.897, 2.882], run.Drives.Select(drive => drive.Measurement!.P999LatencyMs!.Value));
        Assert.Equal("0:0-1", CpuId.Describe(run.Drives[1].Cpus));
        Assert.Equal(("vm", "2.2 or later"), (run.Source.Host, run.EngineVersion));
    }

    [Theory]
    [InlineData("2.0.21a/think-time-text")]
    [InlineData("2.0.21a/think-time-xml")]
    public void A_think_time_is_part_of_the_workload(string name) =>
        Assert.Equal("think time 5", One(Text(name)).Source.Workload.WithoutOptions().Traits.Describe());

    [Theory]
    [MemberData(nameof(Reports))]
    public void A_report_reads_the_same_at_every_console_width(string name)
    {
        var (text, whole) = (Text(name), One(Text(name)));
        Assert.All(Enumerable.Range(20, 110), width =>
        {
            var run = One(Wrap(text, width));
            Assert.Equal(Figures(whole), Figures(run));
            Assert.Equal(whole.Source.Workload, run.Source.Workload);
            Assert.True(whole.Source.IsSameRun(run.Source));
        });
    }

    [Theory]
    [MemberData(nameof(Reports))]
    public void A_report_with_any_part_cut_gives_the_right_figure_or_none(string name)
    {
        var (text, right) = (Text(name), Figures(One(Text(name))));
        var lines = text.Split('\n');
        var random = new Random(1);
        var truncated = Enumerable.Range(0, text.Length / 7).Select(length => text[..(length * 7)]);
        var narrowed = Enumerable
            .Range(10, 110)
            .Select(width => string.Join('\n', lines.Select(line => line[..Math.Min(width, line.Length)])));

        // A title that has lost all its own rows and stands above another table's cannot be told from a true report.
        var holed = Enumerable
            .Range(0, 600)
            .Select(_ => random.Next(lines.Length))
            .Where(start => !lines[Math.Max(0, start - 3)..start].Contains("Total IO"))
            .Select(start => string.Join('\n', lines.Take(start).Concat(lines.Skip(start + random.Next(1, 40)))));
        foreach (var cut in truncated.Concat(narrowed).Concat(holed))
        {
            foreach (var found in (TryRead(cut) ?? []).Select(Figures))
            {
                Assert.True(
                    found
                        .Zip(right)
                        .All(pair => pair.First is null || Math.Abs(pair.First.Value - pair.Second!.Value) < 0.011),
                    $"{string.Join(',', found)} from\n{cut}"
                );
            }
        }
    }

    [Fact]
    public void A_targets_percentile_is_not_taken_for_the_total()
    {
        var run = One(Cut(Cut(Text("2.0.21a/two-targets-text"), "total:\n  %-ile"), "C:\\bench\\b.dat\n  %-ile"));
        Assert.Null(run.Total!.P99LatencyMs);
        Assert.NotNull(run.Drives[0].Measurement!.P99LatencyMs);
    }

    [Fact]
    public void Reads_alone_are_not_taken_for_the_total()
    {
        var text = Text("2.2/mixed-text");
        var whole = One(text).Total!;
        var run = One(Cut(Cut(text, "Total IO", "Read IO"), "Write IO"));
        Assert.Null(run.Total);
        Assert.Equal(whole.ReadIops, run.Loose!.ReadIops);
        Assert.Equal(whole.Iops, One(Cut(text, "Total IO", "Read IO")).Total!.Iops, 0.011);
    }

    [Fact]
    public void Each_time_span_is_a_run_and_their_sum_is_not()
    {
        var text = Text("2.2/mixed-text");
        var (input, results) = (
            text[
                text.IndexOf("\ttimespan:", StringComparison.Ordinal)..text.IndexOf(
                    "System info",
                    StringComparison.Ordinal
                )
            ],
            text[text.IndexOf("Results for", StringComparison.Ordinal)..]
        );
        var two =
            text.Replace(
                input,
                input + input.Replace("timespan:   1", "timespan:   2").Replace("per thread: 8", "per thread: 16")
            )
            + results.Replace("timespan 1", "timespan 2")
            + "\n\nTotals:\n****\n\ntype   |  bytes | I/Os | MiB/s | I/O per s\n------\ntotal  | 4096000 | 1000 | 3.91 | 1000.00\n\ntotal test time:\t4.00s\n";
        Assert.Equal(
            [(8, "vm"), (16, "vm")],
            Read(two).Select(run => (run.Source.Workload.QueueDepth!.Value, run.Source.Host!))
        );
    }

    [Fact]
    public void Reports_of_several_kinds_in_Markdown_come_out_in_order()
    {
        var quoted = string.Join('\n', Text("2.2/mixed-text").Split('\n').Select(line => "> " + line));
        var runs = Read(
            $"# Notes\nTotal IO looks fine.\n```text\nPS C:\\> .\\go.ps1\n{Text(TwoTargetsText)}```\n```xml\n{Text(TwoTargetsXml)}\n```\nShe wrote:\n{quoted}\n"
        );
        Assert.Equal(
            new[] { TwoTargetsText, TwoTargetsXml, "2.2/mixed-text" }.Select(name => Figures(One(Text(name)))),
            runs.Select(Figures)
        );
    }

    [Theory]
    [InlineData(TwoTargetsText)]
    [InlineData(TwoTargetsXml)]
    public void Every_encoding_gives_the_same_figures(string name)
    {
        var text = "PS C:\\Andr\u00e9> diskspd\n" + Text(name);
        byte[][] files =
        [
            [.. Encoding.Unicode.Preamble, .. Encoding.Unicode.GetBytes(text)],
            [.. Encoding.BigEndianUnicode.Preamble, .. Encoding.BigEndianUnicode.GetBytes(text)],
            Encoding.Latin1.GetBytes(text),
        ];
        Assert.All(files, bytes => Assert.Equal(Figures(One(text)), Figures(ReportFile.Read("report", bytes)[0])));
    }

    [Fact]
    public void Colour_codes_and_log_times_are_ignored() =>
        Assert.Equal(
            Figures(One(Text(TwoTargetsText))),
            Figures(
                One(
                    string.Join(
                        '\n',
                        Text(TwoTargetsText)
                            .Split('\n')
                            .Select(line => $"2026-01-02T03:04:05.678Z \u001b[32m{line}\u001b[0m")
                    )
                )
            )
        );

    [Fact]
    public void Xml_without_one_of_its_threads_has_no_rates()
    {
        var text = Text(TwoTargetsXml);
        var start = text.LastIndexOf("<Thread>", StringComparison.Ordinal);
        var run = One(text[..start] + text[text.LastIndexOf("</TimeSpan>", StringComparison.Ordinal)..]);
        Assert.Null(run.Total);
        Assert.Equal(One(text).Total!.P99LatencyMs, run.Loose!.P99LatencyMs);
    }

    [Theory]
    [InlineData("2.2/target-shrinks", "I/Os that failed")]
    [InlineData("2.2/ctrl-c-measuring", "stopped early")]
    [InlineData("2.2/stop-warmup", "without measuring")]
    [InlineData("2.0.21a/missing-target-text", "without measuring")]
    public void A_run_that_does_not_count_has_a_reason_and_no_figures(string name, string reason)
    {
        var run = One(Text(name));
        Assert.Contains(reason, run.Failure);
        Assert.All(Figures(run), Assert.Null);
    }

    [Theory]
    [InlineData("", "empty")]
    [InlineData("job: (groupid=0, jobs=1): err= 0: pid=1\n  read: IOPS=12.3k", "part of fio's text")]
    [InlineData("<Results><System>", "cut short")]
    [InlineData("Command Line: diskspd x\n\nInput parameters:\n\n\ttimespan: 1", "cut short")]
    [InlineData("<Profile></Profile>", "holds no results")]
    [InlineData("total:  4096000 | 1000 | 3.91 | 1000.00", "Total IO")]
    [InlineData("Dear Sir", "no DiskSpd report")]
    public void An_unreadable_file_says_why(string text, string cause) =>
        Assert.Contains(cause, Assert.Throws<FormatException>(() => Read(text)).Message);
}
