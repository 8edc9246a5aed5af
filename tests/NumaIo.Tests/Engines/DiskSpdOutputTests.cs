using System.Globalization;
using System.Text;
using System.Text.RegularExpressions;
using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Engines;

public class DiskSpdOutputTests
{
    private const string Good = "2.2/article1-xml.stdout";

    private static readonly Load Asked = Loads
        .On(TargetKind.File, @"C:\bench\a.dat")
        .Pinned((0, 0), (0, 0), (0, 1), (0, 1))
        .Doing(workload => workload with { QueueDepth = 128 });

    [Theory]
    [InlineData("2.0.21a/article1-xml.stdout")]
    [InlineData(Good)]
    public void A_good_run_is_accepted_and_its_series_agrees_with_its_counts(string name)
    {
        var measured = Judge(Text(name)).Measurement!;
        Assert.Equal(3, measured.IopsSeries.Count);
        Assert.InRange(measured.IopsSeries.Average() / measured.Iops, 0.98, 1.02);
        Assert.Equal(measured.Iops / 256, measured.MibPerSecond!.Value, 6);
    }

    [Fact]
    public void The_affinity_masks_of_version_2_3_are_understood()
    {
        string WithMask(string mask) =>
            Regex.Replace(
                Text(Good),
                "(?s)<Affinity>.*</Affinity>",
                $"<Affinity><Group Group=\"0\" Mask=\"{mask}\"/></Affinity>"
            );
        Assert.Null(Judge(WithMask("0x3")).Failure);
        Assert.Contains("CPU list", Judge(WithMask("0x5")).Failure);
    }

    [Theory]
    [InlineData("<TestTimeSeconds>[^<]*", "<TestTimeSeconds>2.50", "only 2.5 s of 3 s")]
    [InlineData("<BytesCount>[^<]*", "<BytesCount>4096", "less than a block")]
    [InlineData("<(BytesCount|IOCount)>[^<]*", "<$1>0", "no I/O")]
    [InlineData("<IOCount>[^<]*", "<IOCount>many", "cannot be read")]
    [InlineData("<DisableOSCache>true", "<DisableOSCache>false", "caching")]
    [InlineData("<RandSeed>", "<IoRing></IoRing><RandSeed>", "IoRing")]
    [InlineData("<WriteRatio>", "<BypassIO>Partial</BypassIO><WriteRatio>", "BypassIO")]
    [InlineData("<WriteRatio>0", "<WriteRatio>30", "write share")]
    [InlineData("<RequestCount>128", "<RequestCount>2", "queue depth")]
    [InlineData(@"a\.dat", "b.dat", "target")]
    [InlineData("</Results>", "", "cut short")]
    [InlineData("(?s).+", "", "no report")]
    public void Exit_code_0_does_not_save_a_bad_report(string pattern, string replacement, string reason)
    {
        var drive = Judge(Regex.Replace(Text(Good), pattern, replacement));
        Assert.Contains(reason, drive.Failure);
        Assert.Null(drive.Measurement);
    }

    [Fact]
    public void An_interruption_or_a_warning_of_failed_io_rejects_the_run()
    {
        Assert.Contains("without measuring", Judge(Text("2.2/stop-warmup.stdout")).Failure);
        Assert.Contains(
            "I/Os that failed",
            Judge(Text(Good), "Warning: thread 0 transferred 0 bytes instead of 4096 bytes").Failure
        );
    }

    [Theory]
    [InlineData("2.0.21a")]
    [InlineData("2.2")]
    public void A_failure_quotes_the_cause_from_stderr(string version) =>
        Assert.Matches(
            @"exited with code 1: .*missing\.dat",
            Judge(
                Text($"{version}/missing-target-xml.stdout"),
                Text($"{version}/missing-target-xml.stderr"),
                exitCode: 1
            ).Failure
        );

    [Theory]
    [InlineData("2.2/path-ampersand.stdout", @"C:\bench\R&D.dat")]
    [InlineData("2.2/path-non-ascii.stdout", "C:\\bench\\caf\u00e9.dat")]
    [InlineData("2.2/two-targets-xml.stdout", @"C:\bench\b.dat")]
    public void Paths_survive_DiskSpds_lack_of_escaping(string name, string path) =>
        Assert.Equal(path, Span(Text(name)).Counts[^1].Path);

    [Theory]
    [InlineData("2.0.21a/ctrl-c-measuring.stdout")]
    [InlineData("2.2/ctrl-c-measuring.stdout")]
    public void A_partial_last_bucket_is_dropped(string name)
    {
        var span = Span(Text(name));
        Assert.Equal(span.Buckets.Count - 1, span.Measure()!.IopsSeries.Count);
    }

    [Fact]
    public void Wider_buckets_are_not_passed_off_as_seconds() =>
        Assert.Empty(Span(Text("2.2/partial-bucket.stdout")).Measure()!.IopsSeries);

    [Fact]
    public void A_final_stall_shows_as_zero() =>
        Assert.Equal(
            0,
            Span(Regex.Replace(Text(Good), "<Bucket SampleMillisecond=\"3000\".*/>", "")).Measure()!.IopsSeries[2]
        );

    [Fact]
    public void A_long_overrun_counts_only_with_a_series_that_shows_the_stall()
    {
        var late = Regex.Replace(Text(Good), "<TestTimeSeconds>[^<]*", "<TestTimeSeconds>30");
        Assert.Equal(Enumerable.Repeat(0d, 27), Judge(late).Measurement!.IopsSeries.Skip(3));
        Assert.Contains("stalled", Judge(Regex.Replace(late, "<Bucket SampleMillisecond.*/>", "")).Failure);
    }

    [SkippableFact]
    public void Public_samples_give_their_expected_figures()
    {
        var rows = File.ReadLines(Repository.Sample("diskspd", "expected.tsv"))
            .Select(line => line.Split('\t'))
            .Where(row => row[0].EndsWith(".xml", StringComparison.Ordinal))
            .ToList();
        Assert.NotEmpty(rows);
        foreach (var row in rows)
        {
            var measured = Span(Charset.Decode(File.ReadAllBytes(Repository.Sample("diskspd", row[0])))).Measure();
            static string Show(double? value, string format) =>
                value?.ToString(format, CultureInfo.InvariantCulture) ?? "-";
            Assert.Equal(
                (row[2], row[6], row[7]),
                (Show(measured?.Iops, "F2"), Show(measured?.MeanLatencyMs, "F3"), Show(measured?.P99LatencyMs, "F3"))
            );
        }
    }

    private static string Text(string name) => Charset.Decode(File.ReadAllBytes(Repository.Fixture("diskspd", name)));

    private static DiskSpdTimeSpan Span(string text) => DiskSpdXmlReader.Read(text).Single().TimeSpans.Single();

    private static DriveResult Judge(string stdout, string stderr = "", int exitCode = 0) =>
        DiskSpdAcceptance
            .Judge(Asked, 0, exitCode, new(Encoding.UTF8.GetBytes(stdout), Encoding.UTF8.GetBytes(stderr)))
            .Drive;
}
