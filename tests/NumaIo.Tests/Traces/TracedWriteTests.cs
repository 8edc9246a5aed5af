using NumaIo.Engines;
using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner.Safety;
using NumaIo.Tests.Preconditioning;
using NumaIo.Tests.Reading;
using NumaIo.Tests.Safety;

namespace NumaIo.Tests.Traces;

/// <summary>Traced runs in a preconditioned campaign that writes, on synthetic drives.</summary>
public class TracedWriteTests
{
    private const string Workloads = """
        { "name": "w", "writePercent": 100 }, { "name": "sw", "pattern": "sequential", "writePercent": 100 }, { "name": "r" }
        """;

    [Fact]
    public void Traced_runs_follow_their_workloads_own_runs_and_come_before_the_next_rounds() =>
        Assert.Equal(
            "fill, 5 rounds of r, 4 runs of r, 2 traces of r, 5 rounds of sw, 4 runs of sw, 2 traces of sw, random fill, 5 rounds of w, 4 runs of w, 2 traces of w",
            Of(trace: true).Go().Story
        );

    [Theory]
    [InlineData("true")]
    [InlineData("""{ "maxIdle": "1m" }""")]
    public void Tracing_changes_no_other_step_and_every_own_run_is_steady(string precondition)
    {
        var (plain, traced) = (Of(trace: false, precondition).Go(), Of(trace: true, precondition).Go());

        Assert.Equal(plain.Story.Split(", "), traced.Story.Split(", ").Where(part => !part.Contains("traces")));
        Assert.All(traced.Record.Runs.SelectMany(run => run.Drives), drive =>
            Assert.Equal(DriveState.Steady, drive.State)
        );
    }

    [Fact]
    public void Tracing_a_finished_campaign_preconditions_nothing_and_its_writes_need_consent()
    {
        var rehearsal = Of(trace: false).Go().Restart();
        var situation = rehearsal.Situation with { Campaign = rehearsal.Situation.Campaign with { Trace = true } };
        var write = Assert.IsType<MeasureWork>(Schedule.Remaining(situation)[^1]);
        void Launch(params string[] consent) =>
            new WriteGuard(GuardedHost.Request(situation.Campaign, consent), new GuardedHost(situation.Machine), _ =>
                false
            ).BeforeLaunch(Load.For(situation.Campaign, write.Point, seed: 0));
        rehearsal.Situation = situation;

        Assert.Equal("2 traces of r, 2 traces of sw, 2 traces of w", rehearsal.Go().Story);
        Assert.Throws<NumaIoException>(() => Launch("S1"));
        Launch("S1", "S2");
    }

    [Fact]
    public void A_campaign_that_restarts_the_machine_retries_a_recording_only_when_asked()
    {
        var request = GuardedHost.Request(Of(trace: true).Situation.Campaign) with { Reboot = true };

        Assert.False(request.RetryRecording);
        Assert.True((request with { RetryFailed = true }).RetryRecording);
    }

    private static Rehearsal Of(bool trace, string precondition = "true") =>
        new(
            CampaignText.Good(
                $$"""{ "precondition": {{precondition}}, "repeats": 2, "workloads": [ {{Workloads}} ] }"""
            ) with
            {
                Trace = trace,
            }
        );
}
