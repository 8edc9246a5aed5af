using System.Text;
using System.Text.Json;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Planning.Points;
using NumaIo.Planning.Scheduling;

namespace NumaIo.Tests.Reading;

public class OwnTimesSpanAndRateTests
{
    private const string Timed = """
        [ { "name": "a" }, { "name": "b", "duration": "5m", "warmup": 0 }, { "name": "c", "duration": { "min": 5, "max": 30 } } ]
        """;

    [Fact]
    public void A_workloads_times_replace_the_campaigns_and_a_fixed_one_never_stops_early()
    {
        var campaign = Read(Timed);

        Assert.Equal(
            [new(7, 90, new(20, 1)), new(0, 300), new(7, 30, new(5, 1))],
            campaign.Workloads.Select(campaign.TimingOf)
        );
        Assert.Equal([1, 2, 2], campaign.Workloads.Select(workload => workload.LeastFormat()));
        Assert.Single(campaign.Workloads.Select(workload => Id(workload)).Distinct());
    }

    [Fact]
    public void Flags_hold_for_every_workload()
    {
        var campaign = new CampaignOverrides { Duration = "3" }.Apply(Read(Timed), []);

        Assert.Equal([new(7, 3), new(0, 3), new(7, 3)], campaign.Workloads.Select(campaign.TimingOf));
    }

    [Fact]
    public void Runs_and_traces_are_scheduled_with_their_own_times()
    {
        var (campaign, machine) = (
            Read(Timed) with
            {
                Repeats = 1,
                DriveCounts = [1],
                Trace = true,
            },
            Synthetic.Machine()
        );

        var work = Schedule.Remaining(new(campaign, machine, Planner.Create(campaign, machine, new())));

        Assert.Equal([97, 300, 37, 15, 10, 15], work.Select(step => step.Seconds));
    }

    [Fact]
    public void A_folder_does_not_resume_with_another_duration() =>
        Assert.Equal(
            ["the campaign's workloads[1].durationSeconds was 300 and is now 360"],
            CampaignChanges.Between(Read(Timed), Read(Timed.Replace("5m", "6m")))
        );

    [Theory]
    [InlineData("rate", "5000", "-rate5000IOPS")]
    [InlineData("rate", "\"1.5k iops\"", "-rate1500IOPS")]
    [InlineData("rate", "\"0.2 GB/s\"", "-rate200MBps")]
    [InlineData("rate", "\"1.1250 MB/s\"", "-rate1.1250MBps")]
    [InlineData("rate", "\"1 GiB/s\"", "-rate1024MiBps")]
    [InlineData("rate", "\"unlimited\"", "")]
    [InlineData("span", "\"12.5 %\"", "-span12.5pct")]
    [InlineData("span", "\"1024MiB\"", "-span1GiB")]
    [InlineData("span", "\"100%\"", "")]
    public void A_value_has_one_id_and_survives_being_stored_and_printed(string key, string value, string suffix)
    {
        var workload = Read($$"""{ "{{key}}": {{value}} }""").Workloads.Single();
        var printed = JsonFormat.Write(WorkloadKey.All.Single(one => one.Name == key).Value(workload.Known));

        Assert.Equal($"any/w/random-4KiB-w0-t4-q32{suffix}/local/x0", Id(workload));
        Assert.Equal(workload, JsonSerializer.Deserialize<Workload>(JsonFormat.Write(workload), JsonFormat.Options));
        Assert.Equal(workload, Read($$"""{ "{{key}}": {{printed}} }""").Workloads.Single());
    }

    [Theory]
    [InlineData("""{ "rate": 0 }""", "Use IOPS from 1")]
    [InlineData("""{ "rate": "200 Mb/s" }""", "Use IOPS from 1")]
    [InlineData("""{ "rate": "200MB" }""", "with its unit")]
    [InlineData("""{ "rate": "5.000" }""", "ambiguous")]
    [InlineData("""{ "span": 25 }""", "write its sign")]
    [InlineData("""{ "span": "101%" }""", "to 100%")]
    [InlineData("""{ "duration": [10, 20] }""", "duration")]
    [InlineData("""{ "rate_iops": 5 }""", "Did you mean \"rate\"?")]
    [InlineData("""[ {}, { "duration": 5 } ]""", "give each entry a name")]
    public void A_bad_value_is_refused_with_its_fix(string workloads, string fix)
    {
        List<string> problems = [];
        Read(workloads, problems);

        Assert.Contains(fix, Assert.Single(problems));
    }

    private static string Id(Workload workload) =>
        new Point
        {
            Workload = workload with { Name = "w" },
            Placement = Placement.Local,
            Drives = [],
        }
            .WithId("")
            .Id;

    private static Campaign Read(string workloads)
    {
        List<string> problems = [];
        var campaign = Read(workloads, problems);
        Assert.Empty(problems);
        return campaign;
    }

    private static Campaign Read(string workloads, List<string> problems) =>
        CampaignReader.Read(
            Encoding.UTF8.GetBytes($$"""{ "warmup": 7, "duration": { "max": 90 }, "workloads": {{workloads}} }"""),
            "c.json",
            problems
        );
}
