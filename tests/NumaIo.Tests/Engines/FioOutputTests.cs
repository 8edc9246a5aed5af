using System.Text;
using NumaIo.Engines.Fio;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Engines;

public class FioOutputTests
{
    private const string Synthetic = """
        drive1 : a message before the report
        { "fio version" : "fio-3.33", "jobs" : [ { "jobname" : "drive1", "error" : 0,
          "read" : { "io_bytes" : 368640000, "io_kbytes" : 360000, "iops" : 29957, "runtime" : 3000, "short_ios" : 0, "drop_ios" : 0,
            "lat_ns" : { "mean" : 1000000, "max" : 1500000 }, "clat_ns" : { "percentile" : {}, "bins" : { "1000000" : 90000 } } },
          "write" : { "io_bytes" : 122880000, "io_kbytes" : 120000, "iops" : 10000, "runtime" : 3000, "short_ios" : 0, "drop_ios" : 0,
            "lat_ns" : { "mean" : 5000000, "max" : 6000000 }, "clat_ns" : { "percentile" : {}, "bins" : { "5000000" : 30000 } } } } ] }
        """;

    [Fact]
    public void Rates_come_from_completions_and_latencies_are_weighted_by_count()
    {
        var measured = Judge(Synthetic).Measurement!;
        Assert.Equal((40_000d, 30_000d, 10_000d), (measured.Iops, measured.ReadIops, measured.WriteIops));
        Assert.Equal(
            (2d, 1d, 5d, 6d),
            (measured.MeanLatencyMs, measured.P50LatencyMs, measured.P99LatencyMs, measured.MaxLatencyMs)
        );
    }

    [Theory]
    [InlineData("\"error\" : 0", "\"error\" : 5", "error 5")]
    [InlineData("\"runtime\" : 3000", "\"runtime\" : 0", "no I/O")]
    [InlineData("\"runtime\" : 3000", "\"runtime\" : 2000", "only 2 s of 3 s")]
    [InlineData("\"short_ios\" : 0", "\"short_ios\" : 1", "less than a block")]
    [InlineData("\"iops\" : 29957", "\"iops\" : 60000, \"total_ios\" : 180000", "less than a block")]
    [InlineData("\"drive1\"", "\"other\"", "no report")]
    [InlineData("] }", "", "cut short")]
    public void Exit_code_0_does_not_save_a_bad_report(string text, string replacement, string reason) =>
        Assert.Contains(reason, Judge(Synthetic.Replace(text, replacement)).Failure);

    [Theory]
    [InlineData(1, 4_900, true)]
    [InlineData(1, 5_800, false)]
    [InlineData(1_700, 8_000, true)] // 512 I/Os in flight at 300 IOPS.
    [InlineData(1_700, 9_000, false)]
    public void A_window_may_overrun_only_by_what_its_queues_take_to_drain(long latencyMs, int runtime, bool counts)
    {
        var report = Synthetic
            .Replace("\"runtime\" : 3000", $"\"runtime\" : {runtime}")
            .Replace("\"1000000\"", $"\"{latencyMs}000000\"");
        Assert.Equal(counts ? null : true, Judge(report).Failure?.Contains("stalled"));
    }

    [Theory]
    [InlineData(14_300, 0, true)]
    [InlineData(13_400, 0, false)]
    [InlineData(15_000, 11_050, true)]
    [InlineData(15_000, 10_050, false)]
    public void A_window_that_opened_during_the_warm_up_does_not_count(int writtenMs, int startedMs, bool counts)
    {
        var report = Synthetic
            .Replace("\"jobs\"", $"\"timestamp_ms\" : {writtenMs}, \"jobs\"")
            .Replace("\"error\"", $"\"job_start\" : {startedMs}, \"error\"");

        var (drives, _) = FioAcceptance.Judge(
            Loads.On(TargetKind.Raw, "/dev/a"),
            0,
            new(Encoding.UTF8.GetBytes(report), []),
            [new([])],
            DateTimeOffset.FromUnixTimeSeconds(10)
        );

        Assert.Equal(counts ? null : true, drives[0].Failure?.Contains("of its 1 s warm-up"));
    }

    [Fact]
    public void A_signal_rejects_a_report_that_looks_whole() =>
        Assert.Contains("code 128", Judge(Synthetic, exitCode: 128).Failure);

    [Fact]
    public void Threads_that_a_slow_drive_serves_in_turn_add_up_to_its_rate()
    {
        // 300 IOPS go to each of four threads for half a second in turn. A thread's window starts with its first turn.
        var logs = Enumerable
            .Range(0, 4)
            .Select(thread =>
                string.Join(
                    '\n',
                    Enumerable
                        .Range(0, 28)
                        .Where(step => step % 8 < 2)
                        .Select(step => $"{(thread * 500) + ((step + 1) * 250)}, 300, 0, 0, 0")
                )
            );
        Assert.Equal(
            300,
            new FioIopsLog(logs).SharedRate(Loads.On(TargetKind.Raw, "/dev/a") with { DurationSeconds = 6 })!.Value,
            6
        );
        Assert.Equal([300, 300, 300, 300, 300], new FioIopsLog(logs).Series(6));
    }

    [Fact]
    public void A_stall_shows_in_the_series_but_the_unlogged_end_does_not()
    {
        var log = string.Join(
            '\n',
            new[] { 1, 2, 3, 4, 9, 10, 11 }.SelectMany(step =>
                new[] { $"{step * 250}, 70, 0, 0, 0", $"{step * 250}, 30, 1, 0, 0" }
            )
        );
        Assert.Equal([200, 0, 200], new FioIopsLog([log, log]).Series(3));
    }

    [SkippableTheory]
    [InlineData("fio-2.1.4-five-jobs-microseconds.json")]
    [InlineData("fio-2.17-duplicate-keys.json")]
    [InlineData("fio-3.26-windowsaio-randwrite.json")]
    public void Public_samples_are_read_in_their_own_units(string name)
    {
        var measured = FioJsonReader.Read(File.ReadAllText(Repository.Sample("fio", name)))[0].Jobs[0].Measure()!;
        Assert.InRange(measured.MibPerSecond!.Value * (1 << 20) / measured.Iops, 4000, 1.1 * (4 << 20));
        Assert.InRange(measured.P99LatencyMs!.Value / measured.MeanLatencyMs!.Value, 0.5, 100);
    }

    private static DriveResult Judge(string stdout, int exitCode = 0) =>
        FioAcceptance
            .Judge(Loads.On(TargetKind.Raw, "/dev/a"), exitCode, new(Encoding.UTF8.GetBytes(stdout), []), [new([])])
            .Drives.Single();
}
