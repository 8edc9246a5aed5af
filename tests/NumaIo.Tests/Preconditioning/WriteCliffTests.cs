using NumaIo.Analysis;
using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Reports;
using NumaIo.Tests.Reading;

namespace NumaIo.Tests.Preconditioning;

/// <summary>The real schedule on simulated drives with a write cliff.</summary>
public class WriteCliffTests
{
    private const long Tb = 1_000_000_000_000;
    private const string Write = """{ "name": "w", "writePercent": 100 }""";

    private static readonly string[] Workloads =
    [
        Write,
        """{ "name": "paced", "writePercent": 100, "rate": [1000, 2000], "span": "10%", "duration": "2h" }""",
        """{ "name": "mix", "writePercent": 5, "threads": 1, "queueDepth": 1 }""",
        """{ "name": "r" }, { "name": "large", "writePercent": 100, "blockSize": "1MiB" }, { "name": "mix", "writePercent": 30 }""",
    ];

    public static TheoryData<int> Seeds => [.. Enumerable.Range(1, 12)];

    [Theory]
    [MemberData(nameof(Seeds))]
    public void No_round_that_is_judged_comes_before_the_cliff_whatever_the_sizes_speeds_kills_and_refills(int seed)
    {
        var random = new Random(seed);
        SimulatedFlash Drive() => new(random.NextInt64(Tb, 31 * Tb) / 4096 * 4096, random.NextInt64(2, 9) * 1e9);
        var rehearsal = Of(Workloads[seed % Workloads.Length], """{ "maxRounds": 5 }""", Drive(), Drive());
        var killAfter = random.Next(12, 60);

        rehearsal.Go(until: situation => situation.Recent.Count == killAfter).Restart().Go().Restart("nps4").Go();

        Assert.NotEmpty(rehearsal.PassesBeforeRounds);
        Assert.All(rehearsal.PassesBeforeRounds, passes => Assert.InRange(passes, 0.9999, double.MaxValue));
        Assert.All(rehearsal.Record.Runs.SelectMany(run => run.Drives), drive =>
            Assert.Equal(DriveState.Steady, drive.State)
        );
        Assert.DoesNotContain(CampaignAnalysis.Of(rehearsal.Record).Findings, finding =>
            finding.Id == "steady-too-early"
        );
    }

    [Fact]
    public void Rounds_alone_call_it_steady_before_the_cliff_and_that_draws_a_finding()
    {
        var rehearsal = Of(Write, """{ "randomPasses": 0 }""", new(30 * Tb, 4e9), new(Tb / 100, 4e9)).Go();

        Assert.False(rehearsal.Flash["S1"].IsPastCliff);
        Assert.Equal(DriveState.Steady, rehearsal.Runs.Last().Drives[0].State);
        var finding = Assert.Single(CampaignAnalysis.Of(rehearsal.Record).Findings, one =>
            one.Id == "steady-too-early"
        );
        Assert.Equal(["S1"], finding.Drives);
        Assert.Contains("after 4.0% of its capacity", finding.Detail);
    }

    [Theory]
    [InlineData(1, 1000, "Pass Pass")]
    [InlineData(0, 1000, "Inconclusive Pass")]
    [InlineData(0, 2000, "Fail Fail")]
    public void A_rating_is_not_passed_before_the_cliff_but_can_be_failed(int passes, int rated, string expected)
    {
        var campaign = CampaignText.Good(
            $$"""
            { "precondition": { "randomPasses": {{passes}} }, "repeats": 1, "driveCounts": 2, "workloads": [ {{Write}} ],
              "validation": { "specs": { "ratings": { "pattern": "random", "blockSize": "4KiB", "writePercent": 100, "iops": {{rated}} } } } }
            """
        );
        var rehearsal = new Rehearsal(campaign, new SimulatedFlash(30 * Tb, 4e9), new SimulatedFlash(Tb / 100, 4e9));

        var verdicts = CampaignAnalysis.Of(rehearsal.Go().Record).Verdicts!.All.Where(one => one.Goal is not null);

        Assert.Equal(expected, string.Join(' ', verdicts.OrderBy(one => one.Drive).Select(one => one.Result)));
    }

    [Fact]
    public void A_folder_whose_rounds_came_without_a_random_fill_keeps_its_states_and_gets_one_when_it_resumes()
    {
        var rehearsal = Of(Write, """{ "randomPasses": 0 }""", new(30 * Tb, 4e9), new(30 * Tb, 4e9));
        rehearsal.Go(until: situation => situation.Recent.OfType<RunStep>().Any());

        // As format 1 stored it: no key for the passes, and no bytes in a round.
        static Step Stored(Step step) =>
            step is RoundStep round
                ? round with
                {
                    Drives = [.. round.Drives.Select(drive => drive with { WrittenBytes = null })],
                }
                : step;
        rehearsal.Situation = rehearsal.Situation with
        {
            Campaign = rehearsal.Situation.Campaign with { Precondition = new() },
            Recent = [.. rehearsal.Situation.Recent.Select(Stored)],
        };
        var first = rehearsal.Runs.Single();

        Assert.Equal("random fill, 5 rounds of w, 1 runs of w", rehearsal.Restart().Go().Story);
        var finding = Assert.Single(CampaignAnalysis.Of(rehearsal.Record).Findings, one =>
            one.Id == "steady-too-early"
        );
        Assert.Equal([first.Point.Id], finding.Points);
        Assert.Contains("after 4.0% of its capacity", finding.Detail);
    }

    [Fact]
    public void A_small_drive_rests_while_a_large_one_goes_on_and_the_multiple_holds_for_each()
    {
        var rehearsal = Of(Write, """{ "randomPasses": 2 }""", new(2 * Tb, 4e9), new(16 * Tb, 4e9));

        rehearsal.Go(until: situation => Schedule.Remaining(situation)[0] is RoundWork);

        Assert.All(rehearsal.Flash.Values, flash => Assert.InRange(flash.Passes, 1.9999, 2.2));
        Assert.Equal(
            rehearsal.Flash.Values.Select(flash => Math.Round(flash.Passes, 4)),
            PreconditionRecord.Of(rehearsal.Record)!.Fills.Select(fill => Math.Round(fill.RandomPasses, 4))
        );
    }

    [Theory]
    [InlineData(0)]
    [InlineData(4096)]
    public void A_drive_that_writes_next_to_nothing_drops_out_until_a_retry_is_asked_for(double bytesPerSecond)
    {
        var rehearsal = Of(Write, "true", new(Tb, 4e9), new(Tb, bytesPerSecond)).Go();

        Assert.Equal([DriveState.Steady, DriveState.Filled], rehearsal.Runs.Last().Drives.Select(drive => drive.State));
        Assert.Contains("over a year", PreconditionRecord.Of(rehearsal.Record)!.Fills[1].Writes.Failure);
        var again = rehearsal.Restart("nps4").Situation;
        Assert.Empty(Schedule.Remaining(again).OfType<RandomFillWork>());
        var retry = Assert.IsType<RandomFillWork>(Schedule.Remaining(again with { RetryFailed = true })[0]);
        Assert.Equal("S2", Assert.Single(retry.Drives).Target.Key);
    }

    [Theory]
    [InlineData(null, 60_000)]
    [InlineData("\"iops\": 250000", 29_297)]
    [InlineData("\"throughput\": \"2 GB/s\"", 15_000)]
    public void The_estimate_goes_by_the_rating_or_an_assumption_and_then_by_what_was_measured(
        string? rated,
        double seconds
    )
    {
        var validation = rated is null
            ? ""
            : $$""" "validation": { "specs": { "name": "synthetic", "ratings": [ { "pattern": "random", "blockSize": "4KiB", "writePercent": 100, {{rated}} } ] } }, """;
        var campaign = CampaignText.Good(
            $$"""{ "precondition": true, {{validation}} "workloads": [ {{Write}}, { "writePercent": 30 } ] }"""
        );
        var rehearsal = new Rehearsal(campaign, new SimulatedFlash(30 * Tb, 4e9), new SimulatedFlash(Tb, 4e9));
        double Estimate() => Schedule.Remaining(rehearsal.Situation).OfType<RandomFillWork>().Sum(work => work.Seconds);

        Assert.Equal(seconds, Estimate(), tolerance: 1);
        rehearsal.Go(until: situation => situation.Recent.OfType<RandomFillStep>().Any());
        Assert.Equal(7200, Estimate(), tolerance: 1);
        Assert.EndsWith(
            "4% done, about 2 h more",
            Schedule.Remaining(rehearsal.Situation)[0].Describe().Replace(" 0 min", "")
        );
    }

    [Fact]
    public void A_span_has_rounds_of_its_own_which_are_neither_paced_nor_as_long_as_its_runs()
    {
        var rehearsal = Of($"{Workloads[1]}, {Write}", "true", new(Tb, 4e9), new(Tb, 4e9));

        var rounds = Schedule.Remaining(rehearsal.Situation).OfType<RoundWork>().ToList();

        Assert.Equal(["w", "paced"], rounds.Select(round => round.Workload.Name).Distinct());
        Assert.All(rounds, round => Assert.True(round is { Seconds: 60, Workload.Rate: null }));
    }

    [Fact]
    public void The_report_draws_the_cliff_and_gives_the_bytes()
    {
        var rehearsal = Of(Write, "true", new(30 * Tb, 1e9), new(Tb, 4e9)).Go();

        var curve = RandomFillCurve.Of(rehearsal.Record.Steps, "S1").ToList();
        Assert.InRange(curve.First(chunk => chunk.BytesPerSecond < 0.5e9).Bytes, 24 * Tb, 24.4 * Tb);
        Assert.Matches(
            "(?s)gets 100% of its capacity.*<svg[^>]*Random fill.*Write cache",
            HtmlReport.Render(CampaignAnalysis.Of(rehearsal.Record))
        );
    }

    [Fact]
    public void Only_what_a_reader_of_format_1_would_skip_raises_the_format()
    {
        int Format(PreconditionSettings settings) =>
            (CampaignText.Good(CampaignText.With("\"repeats\": 1")) with { Precondition = settings }).LeastFormat();

        Assert.Equal([1, 2, 2], [Format(new()), Format(new() { Purge = true }), Format(new() { RandomPasses = 2 })]);
    }

    private static Rehearsal Of(string workloads, string precondition, SimulatedFlash one, SimulatedFlash other) =>
        new(
            CampaignText.Good(
                $$"""{ "precondition": {{precondition}}, "repeats": 1, "workloads": [ {{workloads}} ] }"""
            ),
            one,
            other
        );
}
