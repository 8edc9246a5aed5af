using System.Text.RegularExpressions;
using NumaIo.Import.Readers;
using NumaIo.Model.Campaigns;
using static NumaIo.Tests.Importing.KeptReports;

namespace NumaIo.Tests.Importing;

/// <summary>fio's text and terse output, held against its JSON of the same real runs.</summary>
public class FioFormatTests
{
    private const string Json = @"(?ms)^\{$.*?^\}$";
    private const string Terse = @"(?m)^[345];fio-.*\n";

    // Synthetic, in the layout of fio 2 on an md volume.
    private const string Version2 = """
        old: (g=0): rw=randwrite, bs=8K-8K/8K-8K/8K-8K, ioengine=libaio, iodepth=16
        ...
        fio-2.2.10
        Starting 2 threads
        old: (groupid=0, jobs=2): err= 0: pid=7: Mon Apr  2 15:41:29 2018
          write: io=7812.5MB, bw=400000KB/s, iops=50000 , runt= 20000msec
            clat (usec): min=22 , max=1805.8K, avg=630.00, stdev=28.67
             lat (usec): min=29 , max=1805.9K, avg=640.00, stdev=28.08
            clat percentiles (msec):
             |  1.00th=[    1], 99.00th=[    3]
          cpu          : usr=0.24%, sys=0.72%, ctx=249379, majf=0, minf=26
             issued    : total=r=0/w=1000000/d=0, short=r=0/w=0/d=0, drop=r=0/w=0/d=0

        Run status group 0 (all jobs):
          WRITE: io=7812.5MB, aggrb=400000KB/s, minb=400000KB/s, maxb=400000KB/s, mint=20000msec, maxt=20000msec

        Disk stats (read/write):
            md1: ios=0/999000, merge=0/0, ticks=0/0, in_queue=0, util=0.00%, aggrios=0/499500, aggrutil=99.00%
          sda: ios=0/499500, merge=0/0, ticks=0/9, in_queue=9, util=99.00%
          sdb: ios=0/499500, merge=0/0, ticks=0/9, in_queue=9, util=99.00%
        """;

    public static TheoryData<string, int> RealRuns =>
        new()
        {
            { "randread", 1 },
            { "mixed-group", 1 },
            { "stonewall", 2 },
            { "reader-writer", 2 },
            { "reader-writer-group", 2 },
            { "unified", 1 },
        };

    [Theory]
    [MemberData(nameof(RealRuns))]
    public void Text_gives_the_figures_of_the_JSON(string name, int count)
    {
        var (json, text) = (Read(JsonOf(name)), Read(TextOf(name)));
        Assert.Equal((count, count), (json.Count, text.Count));
        foreach (var (exact, rounded) in json.Zip(text))
        {
            Assert.Equal((exact.Total!.Iops, exact.Total.Seconds), (rounded.Total!.Iops, rounded.Total.Seconds));
            Assert.Equal(1, rounded.Total.MibPerSecond!.Value / exact.Total.MibPerSecond!.Value, 0.001);
            Assert.Equal(exact.Total.MeanLatencyMs!.Value, rounded.Total.MeanLatencyMs!.Value, 0.00001);
            Assert.Equal(
                exact.Total.P99LatencyMs ?? 0,
                rounded.Total.P99LatencyMs ?? 0,
                exact.Total.P99LatencyMs > 100 ? 1 : 0.001
            );
            Assert.Equal(exact.Source.Workload.BlockSize, rounded.Source.Workload.BlockSize);
            Assert.Equal(exact.Source.Workload.WritePercent, rounded.Source.Workload.WritePercent);
        }
    }

    [Theory]
    [InlineData("randread")]
    [InlineData("mixed-group")]
    [InlineData("stonewall")]
    [InlineData("reader-writer")]
    [InlineData("unified")]
    public void Terse_output_gives_the_figures_of_the_JSON(string name)
    {
        var (json, terse) = (Read(JsonOf(name)), Read(string.Concat(Regex.Matches(Whole(name), Terse))));
        Assert.Equal(json.Count, terse.Count);
        foreach (var (exact, rounded) in json.Zip(terse))
        {
            Assert.Equal(exact.Total!.Iops, rounded.Total!.Iops, 2.0);
            Assert.Equal(exact.Total.MibPerSecond!.Value, rounded.Total.MibPerSecond!.Value, 0.002);
            Assert.Equal(exact.Total.MeanLatencyMs!.Value, rounded.Total.MeanLatencyMs!.Value, 0.00001);
            Assert.Equal(exact.Total.P99LatencyMs ?? 0, rounded.Total.P99LatencyMs ?? 0, 0.001);
        }
    }

    [Theory]
    [MemberData(nameof(RealRuns))]
    public void A_run_printed_in_three_formats_counts_once(string name, int count)
    {
        Assert.Equal(Read(JsonOf(name)).Select(Figures), Read(Whole(name)).Select(Figures));
        Assert.Equal(count, Read(TextOf(name) + string.Concat(Regex.Matches(Whole(name), Terse))).Count);
    }

    [Fact]
    public void Runs_pasted_from_a_terminal_read_the_same()
    {
        var clean = TextOf("randread") + TextOf("stonewall") + TextOf("randread");
        var pasted = Regex.Replace(
            clean,
            @"(?m)^\w+: \(groupid",
            "Jobs: 1 (f=1): [r(1)][50.0%][eta 00m:01s]\r\u001b[2K\u001b[1AJobs: 1 (f=1): [eta 00m:00s]$0"
        );
        Assert.Equal(4, Read(clean).Count);
        Assert.Equal(
            Read(clean).Select(Essence),
            Read("$ ./run.sh\n" + pasted.ReplaceLineEndings("\r\n").Replace("]\r\n\u001b", "]\r\u001b") + "$ ")
                .Select(Essence)
        );
    }

    [Theory]
    [InlineData(' ', '\u00A0')]
    [InlineData('\n', '\r')]
    public void Other_blanks_and_line_ends_read_the_same(char usual, char other)
    {
        var run = One(Version2.Replace(usual, other));
        Assert.Equal((Essence(One(Version2)), "2.2.10"), (Essence(run), run.EngineVersion));
    }

    [Fact]
    public void Wrapped_text_reads_the_same() =>
        Assert.All(Enumerable.Range(72, 50), width =>
            Assert.Equal(Essence(One(TextOf("mixed-group"))), Essence(One(Wrap(TextOf("mixed-group"), width))))
        );

    [Fact]
    public void Only_the_last_of_the_interim_reports_is_a_run()
    {
        var run = One(File.ReadAllText(Repository.Fixture("fio", "status-interval.txt")));
        Assert.Equal((3, 4), ((int)Math.Round(run.Total!.Seconds!.Value), run.Source.Workload.QueueDepth));
    }

    [Fact]
    public void A_pasted_command_gives_the_options_that_the_text_lacks()
    {
        var run = One(
            "# fio --name=r --rw=randread --filename=/dev/sdx \\\n --ioengine=libaio --iodepth=4 --ioscheduler=bfq\n"
                + TextOf("randread")
        );
        Assert.Equal(["/dev/sdx"], run.Source.Targets);
        Assert.Equal("cached, ioengine=libaio, ioscheduler=bfq", run.Source.Workload.Traits.Describe());
    }

    [Theory]
    [InlineData("mixed-group", "  write: IOPS")]
    [InlineData("reader-writer", "writer: (groupid")]
    public void Text_that_has_lost_some_of_the_IO_gives_no_total(string name, string from) =>
        Assert.Contains("more than this text holds", One(Cut(TextOf(name), from)).Failure);

    [Fact]
    public void Text_of_version_2_is_read_and_a_volume_is_one_target()
    {
        var run = One(Version2);
        Assert.Equal([50_000, 0, 50_000, 390.625, 0.64, 3, null, null, 20], Figures(run));
        Assert.Equal(
            new WorkloadValues(AccessPattern.Random, 8192, 100, 2, 16),
            run.Source.Workload with
            {
                Traits = new(),
            }
        );
        Assert.Equal(["/dev/md1"], run.Source.Targets);
        Assert.Equal(new DateTimeOffset(2018, 4, 2, 15, 41, 29, TimeSpan.Zero), run.Source.ReportedAt);
    }

    [Fact]
    public void A_partition_is_not_a_second_drive() =>
        Assert.Equal(
            ["/dev/sda", "/dev/sdb"],
            One(
                Version2
                    .Replace("md1: ios=0/999000", "sda1: ios=0/499500")
                    .Replace(", aggrios=0/499500, aggrutil=99.00%", "")
            ).Source.Targets
        );

    [Fact]
    public void IO_that_never_reached_a_disk_is_not_put_down_to_it() =>
        Assert.Equal(["(fio's own files)"], One(Version2.Replace("/999000", "/9")).Source.Targets);

    [Fact]
    public void Text_from_Windows_tells_its_system() =>
        Assert.Equal(
            Model.Machines.OsKind.Windows,
            One(Cut(Version2, "Disk stats").Replace("libaio", "windowsaio").ReplaceLineEndings("\r\n")).Machine.Host.Os
        );

    [Fact]
    public void JSON_past_the_nesting_limit_is_refused() =>
        Assert.Contains(
            "64",
            Assert
                .Throws<FormatException>(() =>
                    Read("{\"fio version\" : \"fio-3.33\", \"jobs\" : " + new string('[', 100_000))
                )
                .Message
        );

    private static string Essence(ImportedRun run) =>
        $"{string.Join(' ', Figures(run))} {run.Source.Workload.Describe()} {string.Join(' ', run.Source.Targets)}";

    private static string Whole(string name) => File.ReadAllText(Repository.Fixture("fio", "formats", name + ".txt"));

    private static string JsonOf(string name) => Regex.Match(Whole(name), Json).Value;

    private static string TextOf(string name) => Regex.Replace(Whole(name), $"({Json})|({Terse})", "");
}
