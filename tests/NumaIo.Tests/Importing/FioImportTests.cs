using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;
using static NumaIo.Tests.Importing.KeptReports;

namespace NumaIo.Tests.Importing;

/// <summary>On synthetic reports in the form of fio 3.</summary>
public class FioImportTests
{
    [Fact]
    public void Jobs_of_one_group_add_up_and_their_percentiles_do_not()
    {
        var run = One(Report(Job("a", 0, Side(1000, p99Ms: 2)), Job("b", 0, Side(3000, p99Ms: 5))));
        Assert.Equal((4000, null), (run.Total!.Iops, run.Total.P99LatencyMs));
        Assert.Equal(
            [("/dev/a", 2), ("/dev/b", 5)],
            run.Drives.Select(drive => (drive.Path, drive.Measurement!.P99LatencyMs!.Value))
        );
        Assert.Equal(new WorkloadValues(AccessPattern.Random, 4096, 0, 1, 32), run.Source.Workload);
    }

    [Theory]
    [InlineData(21, new[] { 1000.0, 3000 })]
    [InlineData(11, new[] { 4000.0 })]
    public void Groups_ran_together_only_when_there_was_no_time_for_one_after_another(int elapsed, double[] iops) =>
        Assert.Equal(
            iops,
            Read(Report(Job("a", 0, Side(1000), elapsed: elapsed), Job("b", 1, Side(3000), elapsed: elapsed)))
                .Select(run => run.Total!.Iops)
        );

    [Fact]
    public void A_job_that_ended_sooner_adds_its_IOs_and_not_its_rate() =>
        Assert.Equal(1300, One(Report(Job("a", 0, Side(1000)), Job("b", 0, Side(3000, seconds: 1)))).Total!.Iops, 1e-6);

    [Fact]
    public void Mixed_reads_and_writes_have_a_percentile_only_from_histograms()
    {
        var (reads, writes) = (Side(9950, p99Ms: 1), Side(50, p99Ms: 30));
        Assert.Null(One(Report(Job("a", 0, reads, writes, "randrw"))).Total!.P99LatencyMs);
        reads["clat_ns"]!["bins"] = new JsonObject { ["1000000"] = 99500 };
        writes["clat_ns"]!["bins"] = new JsonObject { ["30000000"] = 500 };
        Assert.Equal(1, One(Report(Job("a", 0, reads, writes, "randrw"))).Total!.P99LatencyMs);
    }

    [Fact]
    public void The_verify_pass_of_a_write_job_is_not_added_to_its_rate() =>
        Assert.Equal(1000, One(Report(Job("a", 0, Side(5000, seconds: 2), Side(1000), "randwrite"))).Total!.Iops);

    [Fact]
    public void Interim_reports_are_not_runs_but_repeats_are()
    {
        string After(int seconds, int startedAt) =>
            Report(Job("a", 0, Side(1000 + seconds, seconds), elapsed: seconds + 1))
                .Replace("1700000000", $"{1700000000 + startedAt + seconds}");
        Assert.Equal([1010, 1010], Read(After(5, 0) + After(10, 0) + After(10, 11)).Select(run => run.Total!.Iops));
    }

    [Fact]
    public void Jobs_that_group_reporting_hides_are_noticed()
    {
        var run = One(Report(Job("a", 0, Side(128_000))));
        Assert.Null(run.Source.Workload.Threads);
        Assert.Contains("drive count", Assert.Single(run.Warnings));
    }

    [Fact]
    public void An_interrupted_run_has_failed() =>
        Assert.Contains("interrupted", One("fio: terminating on signal 2\n" + Report(Job("a", 0, Side(1000)))).Failure);

    [Theory]
    [InlineData("5ms", "think time 5ms")]
    [InlineData("0", null)]
    public void A_think_time_is_part_of_the_workload(string option, string? variant)
    {
        var job = Job("a", 0, Side(1000));
        job["job options"]!["thinktime"] = option;
        Assert.Equal(variant, One(Report(job)).Source.Workload.Traits.Describe());
    }

    [Theory]
    [InlineData("1e999")]
    [InlineData("1e-320")]
    public void A_number_that_fio_cannot_have_printed_is_refused(string number) =>
        Assert.Contains(
            number,
            Assert
                .Throws<FormatException>(() =>
                    Read(Report(Job("a", 0, Side(1000))).Replace("\"runtime\": 10000", $"\"runtime\": {number}"))
                )
                .Message
        );

    [Theory]
    [InlineData(10_032, false)]
    [InlineData(20_000, true)]
    public void Reads_that_moved_nothing_fail_the_run(int issued, bool failed)
    {
        var reads = Side(1000);
        reads["total_ios"] = issued;
        Assert.Equal(failed, One(Report(Job("a", 0, reads))).Failure is not null);
    }

    [Fact]
    public void A_wrapped_report_reads_the_same()
    {
        var text = Report(Job("a", 0, Side(1234.5678))).ReplaceLineEndings("\n");
        Assert.All(Enumerable.Range(30, 20), width =>
            Assert.Equal(Figures(One(text)), Figures(One(Wrap(text, width))))
        );
    }

    [Fact]
    public void A_report_whose_keys_were_sorted_reads_the_same() =>
        Assert.Equal(1000, One("{ \"disk_util\": []," + Report(Job("a", 0, Side(1000)))[1..]).Total!.Iops);

    private static JsonObject Side(double iops, int seconds = 10, double p99Ms = 2) =>
        new()
        {
            ["io_bytes"] = (long)(iops * seconds) * 4096,
            ["io_kbytes"] = (long)(iops * seconds) * 4,
            ["iops"] = iops,
            ["runtime"] = seconds * 1000,
            ["clat_ns"] = new JsonObject { ["percentile"] = new JsonObject { ["99.000000"] = p99Ms * 1e6 } },
            ["lat_ns"] = new JsonObject { ["mean"] = 1e6 },
        };

    private static JsonObject Job(
        string name,
        int group,
        JsonObject reads,
        JsonObject? writes = null,
        string mode = "randread",
        int elapsed = 11
    ) =>
        new()
        {
            ["jobname"] = name,
            ["groupid"] = group,
            ["elapsed"] = elapsed,
            ["job options"] = new JsonObject
            {
                ["filename"] = "/dev/" + name,
                ["rw"] = mode,
                ["iodepth"] = "32",
                ["direct"] = "1",
            },
            ["read"] = reads.DeepClone(),
            ["write"] = writes?.DeepClone(),
        };

    private static string Report(params JsonNode[] jobs) =>
        JsonSerializer.Serialize(
            new JsonObject
            {
                ["fio version"] = "fio-3.33",
                ["timestamp"] = 1700000000,
                ["jobs"] = new JsonArray(jobs),
            },
            JsonFormat.Options
        );
}
