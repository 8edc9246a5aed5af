using NumaIo.Analysis;
using NumaIo.Analysis.Preconditioning;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Reports;
using NumaIo.Tests.Reading;

namespace NumaIo.Tests.Preconditioning;

public class ScheduleTests
{
    private const string Write = """{ "name": "w", "writePercent": 100 }""";
    private const string Read = """{ "name": "r" }""";
    private const string SequentialWrite = """{ "name": "sw", "pattern": "sequential", "writePercent": 100 }""";

    [Fact]
    public void No_workload_undoes_the_state_that_a_later_one_needs()
    {
        var rehearsal = Of($$"""{ "name": "mix", "writePercent": 30 }, {{Write}}, {{SequentialWrite}}, {{Read}}""").Go();

        Assert.Equal(
            "fill, 5 rounds of r, 4 runs of r, 5 rounds of sw, 4 runs of sw, random fill, 5 rounds of w, 4 runs of w, 5 rounds of mix, 4 runs of mix", rehearsal.Story);
        Assert.Equal([1, 1, 2, 2], rehearsal.Runs.TakeLast(4).Select(run => run.Repeat));
        Assert.All(rehearsal.Runs.SelectMany(run => run.Drives), drive => Assert.Equal(DriveState.Steady, drive.State));
        Assert.DoesNotContain(CampaignAnalysis.Of(rehearsal.Record).Findings, finding => finding.Id is "not-steady" or "unknown-state");
    }

    [Fact]
    public void A_depth_sweep_shares_one_steady_state_reached_at_its_deepest()
    {
        var rehearsal = Of("""{ "name": "w", "writePercent": 100, "queueDepth": [1, 64, 8] }""").Go();

        Assert.Equal("fill, random fill, 5 rounds of w, 12 runs of w", rehearsal.Story);
        Assert.All(rehearsal.Situation.Recent.OfType<RoundStep>(), round => Assert.Equal(64, round.Workload.QueueDepth));
    }

    [Fact]
    public void The_fill_resumes_where_it_stopped_and_covers_the_tail_in_both_passes()
    {
        var rehearsal = Of(Read).Go(until: situation => situation.Recent.Count == 2).Restart().Go();

        var parts = rehearsal.Situation.History.OfType<FillStep>().Select(step => step.Drives[0]).ToList();
        long[] ends = [256 << 10, (400 << 20) + (256 << 10), (800 << 20) + (256 << 10), 1 << 30, Rehearsal.Capacity];
        long[] starts = [0, .. ends[..3], Rehearsal.Capacity - (256 << 10)];
        Assert.Equal([.. starts.Zip(ends), .. starts.Zip(ends)], parts.Select(part => (part.From, part.To)));
    }

    [Fact]
    public void A_lost_chunk_is_written_again()
    {
        var rehearsal = Of(Read).Go(until: situation => situation.Recent.Count == 4).Restart();
        var lost = (FillStep)rehearsal.Situation.Earlier[1];

        var next = Schedule.Remaining(rehearsal.Situation with { Earlier = [.. rehearsal.Situation.Earlier.Except([lost])] })[0];

        Assert.Equal(lost.Drives[0].From, Assert.IsType<FillWork>(next).Pieces[0].From);
    }

    [Theory]
    [InlineData(Read, "3 runs of r")]
    [InlineData(Write, "5 rounds of w, 3 runs of w")]
    public void After_a_restart_the_fill_stands_but_write_steady_state_does_not(string workload, string story) =>
        Assert.Equal(story, Of(workload).Go(until: situation => situation.Recent.OfType<RunStep>().Any()).Restart().Go().Story);

    [Theory]
    [InlineData(Read, "fill")]
    [InlineData("""{ "name": "mix", "writePercent": 30 }""", "5 rounds of w")]
    [InlineData(SequentialWrite, "fill")]
    public void In_the_next_profile_only_a_workload_that_does_not_scatter_needs_the_fill_that_random_writes_undid(string workload, string first) =>
        Assert.StartsWith(first + ",", Of($"{workload}, {Write}").Go().Restart("nps4").Go().Story);

    [Fact]
    public void A_drive_that_waited_too_long_for_the_others_gets_its_rounds_again_and_the_estimate_knows()
    {
        var rehearsal = Of(Write, """{ "maxIdle": "1m" }""");
        var expected = Schedule.Remaining(rehearsal.Situation).OfType<RoundWork>().Count();

        Assert.Equal("fill, random fill, 5 rounds of w, 1 runs of w, 5 rounds of w, 2 runs of w, 5 rounds of w, 1 runs of w", rehearsal.Go().Story);
        Assert.Equal(15, expected);
    }

    [Fact]
    public void Paced_writes_rest_a_drive_so_unpaced_ones_get_their_rounds_again_and_the_estimate_knows()
    {
        const string Paced = """{ "name": "paced", "writePercent": 100, "rate": 100, "duration": "1h" }""";
        static Rehearsal Together(string workloads) =>
            new(CampaignText.Good($$"""{ "precondition": true, "driveCounts": 2, "repeats": 2, "workloads": [ {{workloads}} ] }"""));
        var rehearsal = Together($"{Write}, {Paced}");

        Assert.Equal(10, Schedule.Remaining(rehearsal.Situation).OfType<RoundWork>().Count());
        Assert.Equal("fill, random fill, 5 rounds of w, 1 runs of w, 1 runs of paced, 5 rounds of w, 1 runs of w, 1 runs of paced", rehearsal.Go().Story);
        Assert.All(rehearsal.Runs.SelectMany(run => run.Drives), drive => Assert.Equal(DriveState.Steady, drive.State));
        Assert.Equal("fill, random fill, 5 rounds of paced, 2 runs of paced", Together(Paced).Go().Story);
    }

    [Fact]
    public void A_drive_that_never_settles_is_measured_after_25_rounds_and_says_so()
    {
        var rehearsal = Of(Write);
        rehearsal.Iops = (serial, round) => serial == "S2" ? 1000 * (1 + (round % 2)) : Math.Max(1000, 4000 / round);

        Assert.Equal("fill, random fill, 25 rounds of w, 4 runs of w", rehearsal.Go().Story);
        Assert.Equal([DriveState.Steady, DriveState.NotSteady], rehearsal.Runs.Last().Drives.Select(drive => drive.State));
        Assert.Equal([8, null], PreconditionRecord.Of(rehearsal.Record)!.Series.Select(series => series.SteadyAfter));
        var analysis = CampaignAnalysis.Of(rehearsal.Record);
        Assert.Equal(["S2"], Assert.Single(analysis.Findings, finding => finding.Id == "not-steady").Drives);
        Assert.Matches("(?s)<svg[^>]*Rounds of w.*S2 \\(not steady\\).*steady after 8 rounds", HtmlReport.Render(analysis));
        Assert.DoesNotContain("<figure", HtmlReport.Render(analysis, "The library did not load."));
    }

    [Theory]
    [InlineData("S2", DriveState.Unknown)]
    [InlineData(null, DriveState.Filled)]
    public void A_failing_drive_drops_out_and_the_others_reach_steady_state(string? failsToFill, DriveState state)
    {
        var rehearsal = Of(Write);
        (rehearsal.FailsToFill, rehearsal.Iops) = (failsToFill, (serial, _) => serial == "S2" ? null : 1000);

        Assert.Equal("fill, random fill, 5 rounds of w, 4 runs of w", rehearsal.Go().Story);
        Assert.Equal([DriveState.Steady, state], rehearsal.Runs.Last().Drives.Select(drive => drive.State));
    }

    [Fact]
    public void Raw_drives_taken_as_they_are_get_a_finding()
    {
        var finding = Assert.Single(CampaignAnalysis.Of(Of(Read, "false").Go().Record).Findings, finding => finding.Id == "unknown-state");

        Assert.Equal((Severity.Info, 2), (finding.Severity, finding.Drives.Count));
    }

    [Fact]
    public void Bad_settings_are_named() => Assert.Collection(
        CampaignText.Problems(CampaignText.With("""  "precondition": { "maxRounds": 4, "roundTme": 5 } """)),
        problem => Assert.Contains("from 5 to", problem),
        problem => Assert.Contains("\"roundTime\"?", problem));

    private static Rehearsal Of(string workloads, string precondition = "true") =>
        new(CampaignText.Good($$"""{ "precondition": {{precondition}}, "repeats": 2, "workloads": [ {{workloads}} ] }"""));
}
