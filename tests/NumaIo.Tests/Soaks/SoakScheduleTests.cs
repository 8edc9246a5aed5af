using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Preconditioning;
using NumaIo.Tests.Reading;

namespace NumaIo.Tests.Soaks;

public class SoakScheduleTests
{
    private const string Reads = """{ "soak": true, "workloads": {}, "warmup": "30s", "duration": "16m" }""";

    private const string Writes = """
        { "soak": true, "precondition": true, "workloads": { "name": "w", "writePercent": 100 }, "duration": "30m" }
        """;

    [Fact]
    public void A_soak_loads_all_drives_once_in_equal_parts_and_warms_up_once()
    {
        var parts = Parts(new Rehearsal(CampaignText.Good(Reads)));

        Assert.Equal([(30, 240), (2, 240), (2, 240), (2, 240)], parts.Select(part => part.Timing!.Value));
        Assert.All(parts, part => Assert.Equal((2, 1), (part.Point.Drives.Count, part.Repeat)));
    }

    [Fact]
    public void Only_a_resumed_soak_warms_up_again()
    {
        var soak = new Rehearsal(CampaignText.Good(Reads)).Go(until: now => now.Recent.Count == 2);
        Assert.Equal([(2, 240), (2, 240)], Parts(soak).Select(part => part.Timing!.Value));

        Assert.Equal([(30, 240), (2, 240)], Parts(soak.Restart()).Select(part => part.Timing!.Value));
        Assert.Equal([3, 4], Parts(soak).Select(part => part.Part!.Number));
    }

    [Fact]
    public void A_workload_soaks_for_its_own_duration()
    {
        var campaign = CampaignText.Good("""{ "soak": { "part": 7 }, "workloads": { "duration": 100 } }""");
        var seconds = Parts(new Rehearsal(campaign)).ConvertAll(part => part.Timing!.Value.Duration);

        Assert.Equal((100, 6, 7), (seconds.Sum(), seconds.Min(), seconds.Max()));
    }

    [Fact]
    public void Writes_stay_steady_across_parts_and_are_brought_there_again_after_a_resume()
    {
        var soak = new Rehearsal(CampaignText.Good(Writes)).Go(until: now => now.Recent.OfType<RunStep>().Count() == 4);
        Assert.Matches(@"^fill, random fill, \d+ rounds of w, 4 runs of w$", soak.Story);

        Assert.Matches(@"^\d+ rounds of w, 2 runs of w$", soak.Restart().Go().Story);
        Assert.All(soak.Record.Runs.SelectMany(run => run.Drives), drive =>
            Assert.Equal(DriveState.Steady, drive.State)
        );
    }

    [Theory]
    [InlineData("""  "soak": true, "duration": { "max": "1h" } """, "does not stop early")]
    [InlineData("""  "soak": { "part": 1 }, "duration": "72h" """, "259,200 parts")]
    [InlineData("""  "soak": { "part": "1h" }, "duration": "168h", "repeats": 50 """, "Split it")]
    [InlineData("""  "soak": true, "precondition": true, "solo": true """, "all its drives at once")]
    public void What_a_soak_cannot_do_is_refused(string keys, string problem)
    {
        var campaign = CampaignText.Good($$"""{ "workloads": { "writePercent": 100 }, {{keys}} }""");

        Assert.Contains(problem, Assert.Single(campaign.On(Synthetic.Machine(drives: 2), "nps1").Problems));
    }

    [Fact]
    public void A_length_given_as_the_soak_key_is_sent_to_duration() =>
        Assert.Contains(
            "Its length is the \"duration\"",
            Assert.Single(CampaignText.Problems(CampaignText.With("\"soak\": \"72h\"")))
        );

    [Fact]
    public void Release_one_refuses_a_folder_that_holds_a_soak() =>
        Assert.Equal(2, CampaignText.Good(Reads).LeastFormat());

    private static List<MeasureWork> Parts(Rehearsal soak) =>
        [.. Schedule.Remaining(soak.Situation).Cast<MeasureWork>()];
}
