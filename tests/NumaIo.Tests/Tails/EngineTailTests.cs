using System.Globalization;
using System.Numerics;
using System.Text;
using System.Text.RegularExpressions;
using NumaIo.Engines.Fio;
using NumaIo.Import.Readers;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Tails;

/// <summary>The tails that are read equal those that the engines printed.</summary>
public class EngineTailTests
{
    [Fact]
    public void DiskSpds_xml_and_text_give_their_tails() => AssertDiskSpd(Repository.Fixture("diskspd"), atLeast: 5);

    [SkippableTheory]
    [InlineData("diskspd", 7)]
    [InlineData("diskspd-wine", 10)]
    public void The_public_DiskSpd_samples_give_their_tails(string folder, int atLeast) =>
        AssertDiskSpd(Repository.Sample(folder), atLeast);

    [SkippableTheory]
    [InlineData("fio-3.26-windowsaio-randwrite.json")]
    [InlineData("fio-2.17-duplicate-keys.json")]
    [InlineData("fio-2.1.4-five-jobs-microseconds.json")]
    public void The_public_fio_samples_give_their_tails(string file)
    {
        var text = File.ReadAllText(Repository.Sample("fio", file));
        var (jobs, runs) = (Printed.FioJobs(text), Read(text));

        Assert.Equal(jobs.Count, runs.Count);
        foreach (var (job, run) in jobs.Zip(runs))
        {
            var found = Printed.Json(run.Total!.LatencyMs)!;
            Printed.Fio(job, "read").AssertIs(found["read"]);
            Printed.Fio(job, "write").AssertIs(found["write"]);
        }
    }

    [Fact]
    public void Each_target_of_a_DiskSpd_text_has_its_own_table_and_of_its_xml_only_means()
    {
        var text = File.ReadAllText(Repository.Fixture("diskspd", "2.2", "two-targets-text.stdout"));
        var printed = Regex
            .Matches(text, @"90th \|.*\| +([0-9.]+)")
            .Select(row => (double?)Number(row.Groups[1].Value));
        var xml = Read(File.ReadAllText(Repository.Fixture("diskspd", "2.2", "two-targets-xml.stdout")))[0];

        Assert.Equal(printed.Take(2), Read(text)[0].Drives.Select(drive => drive.Measurement!.LatencyMs!.All!.P90));
        Assert.All(xml.Drives.Select(drive => drive.Measurement!.LatencyMs!.Read!), tail =>
            Assert.True(tail is { Mean: > 0, P50: null, Max: null })
        );
    }

    // Text and terse output round to a microsecond or less.
    [Theory]
    [InlineData("json")]
    [InlineData("terse")]
    [InlineData("text")]
    public void Without_histograms_fio_gives_reads_and_writes_but_no_percentile_of_both(string format)
    {
        var all = File.ReadAllText(Repository.Fixture("fio", "formats", "mixed-group.txt"));
        var json = Regex.Match(all, @"^\{.*^\}", RegexOptions.Multiline | RegexOptions.Singleline).Value;
        var terse = Regex.Match(all, "^5;fio.*", RegexOptions.Multiline).Value;
        var output = format switch
        {
            "json" => json,
            "terse" => terse,
            _ => all.Replace(json, "").Replace(terse, ""),
        };

        var total = Assert.Single(Read(output)).Total!;

        var (job, found) = (Printed.FioJobs(json)[0], Printed.Json(total.LatencyMs)!);
        Printed.Fio(job, "read").AssertIs(found["read"], format == "json" ? 1e-12 : 0.03);
        Printed.Fio(job, "write").AssertIs(found["write"], format == "json" ? 1e-12 : 0.03);
        var both = total.LatencyMs!.All!;
        Assert.Equal((null, total.MeanLatencyMs, total.MaxLatencyMs), (both.P50, both.Mean, both.Max));
    }

    [Fact]
    public void Jobs_without_histograms_give_the_worst_job_and_say_so()
    {
        static FioDirection Job(double p99) =>
            new(1, 10, 500, 0, 1, 9, new Dictionary<decimal, double> { [99] = p99 }, null);
        FioDirection[] reads = [Job(2), Job(5)];

        var latencies = new FioLatency(reads, [], reads).ToLatencies()!;

        Assert.Equal((PercentileBasis.WorstJob, 5, 5), (latencies.Basis, latencies.Read!.P99, latencies.All!.P99));
    }

    [SkippableFact]
    public void Merged_histograms_equal_the_group_figures_of_the_real_fio()
    {
        var fio = Programs.Find("fio");
        Skip.If(fio is null || OperatingSystem.IsWindows(), "It needs fio on PATH, on Linux.");
        using var folder = new TempFolder();
        const string Options =
            "--name=job --filename=data --size=4m --io_size=1g --number_ios=50001 --rw=randrw --rwmixwrite=30 --numjobs=3 "
            + "--group_reporting --unified_rw_reporting=both --write_lat_log=each --percentile_list=50:90:99:99.9:99.99 --output-format=json+";
        var output = Programs.Run(fio!, Options.Split(' '), folder: folder.Root).Expect(0).Stdout;
        var group = Printed.FioJobs(output)[0];

        var directions = FioLatency.Of(FioJsonReader.Read(output)[0].Jobs).ToLatencies();
        var logs = Directory.GetFiles(folder.Root, "each_clat.*").Select(File.ReadAllLines).ToList();
        List<FioDirection> reads = logs.ConvertAll(log => Logged(log, 0));
        List<FioDirection> writes = logs.ConvertAll(log => Logged(log, 1));
        var jobs = new FioLatency(reads, writes, [.. reads, .. writes]).ToLatencies();

        Assert.Equal((3, true), (logs.Count, jobs!.All!.P9999 > 0));
        foreach (var (ours, fios) in new[] { ("read", "read"), ("write", "write"), ("all", "mixed") })
        {
            var printed = Printed.Fio(group, fios);
            printed.AssertIs(Printed.Json(directions)![ours], 1e-6);
            (printed with { Mean = null, Max = null }).AssertIs(Printed.Json(jobs)![ours]);
        }
    }

    /// <summary>One job's histogram, from its log of every I/O. fio keeps the top seven bits of a latency, and names a bin by its middle.</summary>
    private static FioDirection Logged(string[] log, int direction)
    {
        static long Bin(long nanoseconds) =>
            BitOperations.Log2((ulong)nanoseconds) - 6 is > 0 and var lost
                ? (nanoseconds >> lost << lost) + (1L << (lost - 1))
                : nanoseconds;
        var rows = log.Select(line => line.Split(',')).Where(row => Number(row[2]) == direction);
        var histogram = LatencyHistogram.From(rows.Select(row => (Bin((long)Number(row[1])), 1L)));
        return new(1, 1, 1, 0, null, null, new Dictionary<decimal, double>(), histogram);
    }

    private static void AssertDiskSpd(string folder, int atLeast)
    {
        var reports = Directory
            .GetFiles(folder, "*", SearchOption.AllDirectories)
            .Select(path => (Path: path, Text: File.ReadAllText(path)))
            .Where(file => file.Text.Contains("%-ile") || file.Text.Contains("<Percentile>"))
            .Select(file => (file.Path, file.Text, Read(file.Text)[0].Total))
            .Where(file => file.Total is not null)
            .ToList();

        Assert.InRange(reports.Count, atLeast, int.MaxValue);
        Assert.All(Enumerable.Range(0, reports.Count).Select(at => (reports[at].Path, At: at)), file =>
            Printed.AssertDiskSpd(reports[file.At].Text, Printed.Json(reports[file.At].Total!.LatencyMs))
        );
    }

    private static IReadOnlyList<ImportedRun> Read(string text) =>
        ReportFile.Read("report", Encoding.UTF8.GetBytes(text));

    private static double Number(string text) => double.Parse(text, CultureInfo.InvariantCulture);
}
