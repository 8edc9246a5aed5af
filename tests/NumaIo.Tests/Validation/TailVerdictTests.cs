using NumaIo.Analysis.Validation;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;
using NumaIo.Tests.Stalls;

namespace NumaIo.Tests.Validation;

public class TailVerdictTests
{
    private const string Mixed = """{ "writePercent": 30 }""";

    // Reads take as many milliseconds as their percentile has nines, and writes ten times as long.
    [Theory]
    [InlineData("readMeanLatency", 0.1)]
    [InlineData("writeMeanLatency", 1)]
    [InlineData("readP90Latency", 1)]
    [InlineData("readP99Latency", 2)]
    [InlineData("readP9999Latency", 4)]
    [InlineData("writeP9999Latency", 40)]
    [InlineData("p99999Latency", 50)]
    [InlineData("readMaxLatency", 9)]
    [InlineData("maxLatency", 90)]
    public void Each_latency_is_judged_on_its_own_direction(string key, double measured)
    {
        Verdict At(double limit) => First(Requiring(key, FormattableString.Invariant($"{limit} ms")));

        Assert.Equal(measured, At(measured).Measured!.Value, 1e-9);
        Assert.Equal((VerdictResult.Pass, VerdictResult.Fail), (At(measured).Result, At(measured * 0.9).Result));
    }

    [Fact]
    public void A_spec_takes_the_same_keys()
    {
        var lab = Requiring("", "") with
        {
            Validation =
                """{ "specs": { "ratings": { "pattern": "random", "blockSize": "4KiB", "writePercent": 30, "totalQueueDepth": 128, "writeP999Latency": "29 ms", "maxLatency": "1 s", "consistency": 0.9, "longestStall": 0 } } }""",
        };

        Assert.Equal(
            [
                ("max-latency", 0.09, VerdictResult.Pass),
                ("write-p999-latency", 30, VerdictResult.Fail),
                ("consistency", 100, VerdictResult.Pass),
                ("longest-stall", 0, VerdictResult.Pass),
            ],
            lab.Analysis.Verdicts!.Drives[0]
                .Verdicts.Where(verdict => verdict.Scope == Scope.Alone)
                .Select(verdict => (verdict.Requirement, Math.Round(verdict.Measured!.Value, 6), verdict.Result))
        );
        Assert.Equal(2, lab.Campaign.LeastFormat());
    }

    [Theory]
    [InlineData("p99Latency", 1)]
    [InlineData("meanLatency", 1)]
    [InlineData("p999Latency", 2)]
    [InlineData("longestStall", 2)]
    public void A_figure_that_format_1_lacks_needs_format_2(string key, int format) =>
        Assert.Equal(format, Requiring(key, "1000 ms").Campaign.LeastFormat());

    [Theory]
    [InlineData("consistency", "90%", 0, VerdictResult.Fail)]
    [InlineData("longestStall", "0 s", 8, VerdictResult.Fail)]
    [InlineData("longestStall", "7000 ms", 8000, VerdictResult.Fail)]
    [InlineData("longestStall", "8 s", 8, VerdictResult.Pass)]
    public void A_stall_in_one_repeat_counts_against_its_drive_alone(
        string key,
        string limit,
        double measured,
        VerdictResult result
    )
    {
        var frozen = Frozen.Even(100e3, 60).Freeze(20, 8);
        var lab = Requiring(key, limit) with
        {
            Change = (run, drive) =>
                run.Repeat == 2 && drive.Key == "S1"
                    ? drive with
                    {
                        Measurement = drive.Measurement! with { IopsSeries = frozen },
                    }
                    : drive,
        };

        Assert.Equal($"{result} Pass Pass", lab.Results);
        Assert.Equal(measured, First(lab).Measured);
    }

    // The slower repeat has 99,990 IOPS, of which 30% write. The time has a tenth to spare.
    [Theory]
    [InlineData(
        "p999999Latency",
        "needs 10,000,000 I/Os, and a run gave 5,999,400. At 100K I/Os a second, run for at least 1 min 51 s."
    )]
    [InlineData(
        "writeP999999Latency",
        "needs 10,000,000 writes, and a run gave 1,799,820. At 30K writes a second, run for at least 6 min 7 s."
    )]
    public void A_percentile_of_too_few_ios_says_how_long_to_run(string key, string message)
    {
        var verdict = First(Requiring(key, "1 s"));

        Assert.Equal((VerdictResult.Inconclusive, null), (verdict.Result, verdict.Measured));
        Assert.EndsWith(message, verdict.Message);
    }

    [Fact]
    public void An_engines_p99_of_too_few_ios_passes_nothing()
    {
        var lab = new Lab { Validation = """{ "require": { "p99Latency": "999999 ms" } }""", Iops = (_, _) => 20 };

        Assert.Equal(VerdictResult.Inconclusive, First(lab).Result);
        Assert.EndsWith("a run gave 600. At 10 I/Os a second, run for at least 1 min 50 s.", First(lab).Message);
    }

    [Theory]
    [InlineData("""{ "require": { "readP99Latency": "1 ms" } }""", "the campaign has no reads")]
    [InlineData(
        """{ "require": { "workload": "randwrite-4k", "readMaxLatency": "1 ms" } }""",
        "randwrite-4k has no reads"
    )]
    [InlineData(
        $$"""{ "specs": { "ratings": { {{Lab.Read4K}}, "totalQueueDepth": 1, "writeP50Latency": "1 ms" } } }""",
        "a writePercent of 0 has no writes"
    )]
    [InlineData("""{ "require": { "longestStall": "500 ms" } }""", "limit a shorter pause with maxLatency")]
    [InlineData("""{ "require": { "consistency": 90 } }""", "a share of the mean IOPS")]
    [InlineData("""{ "require": { } }""", "such as readP99Latency and writeP99Latency")]
    public void A_limit_that_could_never_be_judged_is_refused(string validation, string problem)
    {
        List<string> problems = [];
        new Lab { Validation = validation, Workloads = """{ "writePercent": 100 }""" }.Read(problems);

        Assert.Contains(problem, Assert.Single(problems));
    }

    [Fact]
    public void A_read_limit_for_all_workloads_holds_for_those_that_read()
    {
        var lab = Requiring("readP99Latency", "2 ms") with
        {
            Workloads = $$"""[ {{Mixed}}, { "writePercent": 100 } ]""",
        };

        Assert.Equal("Pass Pass Pass", lab.Results);
        Assert.Equal(
            ["randrw-4k-w30"],
            lab.Analysis.Verdicts!.All.Select(verdict => verdict.Workload).OfType<string>().Distinct()
        );
    }

    [Theory]
    [InlineData("""{ "rate": 1000 }""", "", "At its rate of 1,000 IOPS, 1 min gives 60,000", "3 h 3 min")]
    [InlineData(
        """{ "threads": 1, "queueDepth": 1 }""",
        "",
        "Even at 10 us for each I/O, 1 min gives 6,000,000",
        "1 min 50 s"
    )]
    [InlineData("{}", """ "iops": "100K" """, "At the 100K IOPS that its spec implies", "1 min 50 s")]
    [InlineData("{}", """ "throughput": "409.6 MB/s" """, "At the 100K IOPS that its spec implies", "1 min 50 s")]
    [InlineData("{}", """ "meanLatency": "1280 us" """, "At the 100K IOPS that its spec implies", "1 min 50 s")]
    [InlineData("{}", """ "iops": "200K" """, null, null)]
    [InlineData("""{ "duration": 110 }""", """ "iops": "100K" """, null, null)]
    [InlineData("{}", "", null, null)]
    public void The_plan_warns_of_a_run_that_it_can_tell_is_too_short(
        string workload,
        string rated,
        string? basis,
        string? time
    )
    {
        var specs = rated == "" ? "[]" : $$"""{ "ratings": { {{Lab.Read4K}}, "totalQueueDepth": 128, {{rated}} } }""";
        var lab = new Lab
        {
            Workloads = workload,
            Validation = $$"""{ "specs": {{specs}}, "require": { "p999999Latency": "1 s", "p99Latency": "1 ms" } }""",
        };
        var warning = ValidationChecks
            .Warnings(lab.Campaign, lab.Plan)
            .SingleOrDefault(text => text.Contains("needs 10,000,000"));

        Assert.Equal(basis is null, warning is null);
        Assert.Contains(basis ?? "", warning ?? "");
        Assert.EndsWith(time is null ? "" : $"at least {time}.", warning ?? "");
    }

    [Fact]
    public void The_plan_counts_a_direction_over_the_streams_that_have_it()
    {
        var lab = Requiring("readP9999Latency", "1 ms") with
        {
            Workloads =
                """{ "name": "both", "streams": [ { "name": "w", "writePercent": 100 }, { "name": "r", "rate": 1000 } ] }""",
        };

        Assert.Contains(ValidationChecks.Warnings(lab.Campaign, lab.Plan), warning =>
            warning.Contains("gives 60,000") && warning.Contains("1 min 50 s")
        );
    }

    private static Verdict First(Lab lab) =>
        lab
            .Analysis.Verdicts!.Drives.Single(drive => drive.Target.Key == "S1")
            .Verdicts.First(verdict => verdict.Goal is not null);

    private static Lab Requiring(string key, string limit) =>
        new()
        {
            Workloads = Mixed,
            Validation = $$"""{ "specs": [], "require": { "{{key}}": "{{limit}}" } }""",
            Change = (_, drive) => WithTails(drive),
        };

    private static DriveResult WithTails(DriveResult drive)
    {
        var measured = drive.Measurement!;
        Tail Of(double? iops, double scale) =>
            Tail.Of((long)Math.Round(iops!.Value * 60), 0.1 * scale, 9 * scale, rank =>
                scale * Math.Round(-Math.Log10(1 - (rank / 100)), 3)
            );
        Latencies tails = new(Of(measured.ReadIops, 1), Of(measured.WriteIops, 10), Of(measured.Iops, 10));
        return drive with { Measurement = measured with { LatencyMs = tails } };
    }
}
