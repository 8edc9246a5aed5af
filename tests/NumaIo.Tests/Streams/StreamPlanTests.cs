using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;
using NumaIo.Runner.Safety;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Preconditioning;
using NumaIo.Tests.Reading;
using NumaIo.Tests.Safety;
using static NumaIo.Tests.Streams.StreamLab;

namespace NumaIo.Tests.Streams;

public class StreamPlanTests
{
    private const string Large = """{ "name": "large", "pattern": "sequential", "blockSize": "1MiB" }""";
    private const string RareWrites = """{ "name": "log", "pattern": "sequential", "writePercent": 1 }""";

    [Theory]
    [InlineData($"{Reader}, {Writer}")]
    [InlineData($"{Writer}, {Reader}")]
    [InlineData($"{Reader}, {RareWrites}, {Large}")]
    public void One_stream_that_writes_needs_consent_and_meets_the_guard(string streams)
    {
        var campaign = Of(streams);
        var plan = campaign.On(StreamLab.Machine);
        var load = Load.For(campaign, plan.Points[^1], seed: 0);
        var host = new GuardedHost(StreamLab.Machine);
        void Launch(params string[] consent) =>
            new WriteGuard(GuardedHost.Request(campaign, consent), host, _ => false).BeforeLaunch(load);

        Assert.Equal(["S1", "S2"], plan.Destroys.Select(target => target.Serial));
        Assert.Contains("--destroy-data-on", Assert.Single(WriteGuard.Problems(GuardedHost.Request(campaign), plan)));
        Assert.Contains("S2 at #2: its serial is not in", Assert.Throws<NumaIoException>(() => Launch("S1")).Message);
        Launch("S1", "S2");
    }

    [Fact]
    public void Streams_that_only_read_need_no_consent()
    {
        var campaign = Of($"{Reader}, {Large}");

        Assert.Empty(WriteGuard.Problems(GuardedHost.Request(campaign), campaign.On(StreamLab.Machine)));
        Assert.Empty(campaign.On(StreamLab.Machine).Destroys);
    }

    [Fact]
    public void A_writing_stream_is_refused_a_file_that_was_there_before()
    {
        var campaign = Of($"{Reader}, {Writer}") with { Targets = new() { Files = ["a.dat"] } };

        var plan = Planner.Create(
            campaign,
            StreamLab.Machine,
            new() { Files = [Plans.File("a.dat", TargetKind.File)] }
        );

        Assert.StartsWith("Workload w/writer writes, and NumaIo only reads files", Assert.Single(plan.Problems));
    }

    [Fact]
    public void Each_stream_on_each_drive_has_cpus_seeds_and_offsets_of_its_own()
    {
        var campaign = Of($$"""{{Reader}}, {{Writer}}, {{Large}}, {{Large.Replace("large", "twin")}}""");
        var loads = Load.For(campaign, campaign.On(StreamLab.Machine).Points[^1], seed: 5).PerStream();
        var commands = loads.SelectMany(new DiskSpdEngine("diskspd").Commands).ToList();
        IEnumerable<string> Options(string option) =>
            commands.SelectMany(command => command).Where(word => word.StartsWith(option, StringComparison.Ordinal));

        Assert.All(loads, load =>
            Assert.All(load.Drives, drive => Assert.Equal(load.Workload.Threads, drive.Cpus.Count))
        );
        Assert.Distinct(loads.SelectMany(load => load.Drives).SelectMany(drive => drive.Cpus));

        // A process's threads take its seed and those after it.
        Assert.Equal(["-z5", "-z6", "-z7", "-z9"], Options("-z"));
        Assert.Equal(4, Options("-B").Where(offset => offset != "-B16k").Distinct().Count());
    }

    [Fact]
    public void Only_the_writers_process_can_write()
    {
        var campaign = new StreamLab().Campaign;
        var loads = Load.For(campaign, campaign.On(StreamLab.Machine).Points[0], seed: 0).PerStream();

        Assert.Equal(
            [true, false],
            loads.SelectMany(new FioEngine("fio").Commands).Select(command => command.Contains("--readonly"))
        );
        Assert.Equal(
            [false, false, true, true],
            loads.SelectMany(new DiskSpdEngine("diskspd").Commands).Select(command => command.Contains("-w100"))
        );
    }

    [Fact]
    public void A_plan_shows_every_streams_command_and_what_is_destroyed()
    {
        using var folder = new TempFolder();
        var file = folder.Write("c.json", $$"""{ "driveCounts": 1, "workloads": {{Both}} }""");

        var point = Programs.Cli("plan", file, "--machine", "epyc-7702p-nps4", "--json").Expect(0).Json["points"]![0]!;

        Assert.Single(point["destroys"]!.AsArray());
        Assert.Equal(["reader", "writer"], point["streams"].Each<string>("name"));
        Assert.Equal(
            [false, true],
            point["commands"]!.AsArray().Select(command => command!.ToJsonString().Contains("-w100"))
        );
    }

    [Fact]
    public void Streams_that_write_follow_the_reads_and_are_preconditioned_by_their_writer_unpaced()
    {
        var campaign = CampaignText.Good(
            $$"""{ "precondition": true, "driveCounts": 2, "repeats": 1, "workloads": [ {{Both}}, { "name": "r" } ] }"""
        );

        var rehearsal = new Rehearsal(campaign).Go();

        Assert.Matches("^fill, 5 rounds of r, 1 runs of r, .*5 rounds of qos, 1 runs of qos$", rehearsal.Story);
        Assert.Contains(rehearsal.Situation.Recent, step => step is RandomFillStep);
        Assert.True(
            rehearsal.Situation.Recent.OfType<RoundStep>().Last().Workload
                is { Streams: null, Rate: null, WritePercent: 100, BlockSize: 16384 }
        );
        Assert.All(rehearsal.Runs.Last().Drives, drive => Assert.Equal(DriveState.Steady, drive.State));
    }

    [Fact]
    public void A_mix_of_writers_reaches_a_steady_state_of_its_own()
    {
        var campaign = CampaignText.Good(
            $$"""
            { "precondition": true, "driveCounts": 2, "repeats": 1, "workloads": [
                { "name": "w", "writePercent": 100 },
                { "name": "mix", "streams": [ { "name": "small", "writePercent": 100 }, {{Writer}} ] } ] }
            """
        );

        Assert.EndsWith("1 runs of w, 5 rounds of mix, 1 runs of mix", new Rehearsal(campaign).Go().Story);
    }

    private static Campaign Of(string streams) =>
        CampaignText.Good($$"""{ "workloads": { "name": "w", "streams": [ {{streams}} ] } }""");
}
