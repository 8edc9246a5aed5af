using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Planning.Points;

namespace NumaIo.Tests.Planning;

public class PointTests
{
    [Theory]
    [InlineData(1, new[] { 1 })]
    [InlineData(8, new[] { 1, 2, 4, 8 })]
    [InlineData(11, new[] { 1, 2, 4, 8, 11 })]
    public void Counts_double_and_end_with_all_drives(int drives, int[] counts) =>
        Assert.Equal(counts, Plans.Campaign().On(Synthetic.Machine(drives: drives)).Points.Select(point => point.Drives.Count));

    [Fact]
    public void Ids_name_the_profile_the_values_the_placement_and_the_drives()
    {
        var plan = (Plans.Campaign(4, Placement.Local, Placement.EachNode) with { Solo = true }).On(Synthetic.Machine(nodes: 2, drives: 2), "nps2");

        string[] ends = ["local/x1", "local/x2", "local/solo/S2", "each-node/node0/S1", "each-node/node1/S1", "each-node/node0/S2", "each-node/node1/S2"];
        Assert.Equal(ends.Select(end => "nps2/randread-4k/random-4KiB-w0-t4-q32/" + end), plan.Points.Select(point => point.Id));
    }

    [Fact]
    public void A_file_is_known_in_ids_by_its_position_and_the_first_runs_solo_when_no_count_is_1()
    {
        var context = new PlanContext { Files = [Plans.File("C:/a.dat"), Plans.File("C:/b.dat")], FixedOrder = ["C:/b.dat", "C:/a.dat"] };

        var plan = Planner.Create(Plans.Campaign() with { Solo = true, DriveCounts = [2] }, Synthetic.Machine(), context);

        string[] ends = ["x2", "solo/file2", "solo/file1"];
        Assert.Equal(ends.Select(end => "any/randread-4k/random-4KiB-w0-t4-q32/local/" + end), plan.Points.Select(point => point.Id));
    }

    [Fact]
    public void Drives_beyond_the_largest_count_claim_no_CPUs() =>
        Assert.Equal(["0:0-31", "0:32-63"], (Plans.Campaign(32) with { DriveCounts = [2] }).On(Synthetic.Machine(nodes: 2)).Points.Single().Pinning());

    [Fact]
    public void Every_problem_is_listed_at_once()
    {
        var machine = Synthetic.Machine().WithDrive("S2", drive => drive with { SectorBytes = 4096 }).WithDrive("S3", drive => drive with { CapacityBytes = 1 << 20 });
        var campaign = Plans.Campaign() with
        {
            DriveCounts = [1, 9],
            Workloads = [new() { Name = "small", BlockSize = 512, Threads = 9 }, new() { Name = "large", BlockSize = 2 << 20, Threads = 0 }],
        };

        Assert.Collection(
            campaign.On(machine).Problems,
            problem => Assert.Contains("count 9 cannot be measured with 8 drives", problem),
            problem => Assert.Contains("S2 needs whole sectors. Use a multiple of 4KiB", problem),
            problem => Assert.Contains("0 threads", problem),
            problem => Assert.Contains("larger than S3", problem),
            problem => Assert.Contains("needs 72 CPUs, and only 64", problem));
    }

    [Fact]
    public void Writing_to_a_file_that_the_user_already_had_is_a_problem()
    {
        var campaign = Plans.Campaign() with { Workloads = [new() { Name = "mixed", WritePercent = 30 }] };
        var context = new PlanContext { Files = [Plans.File("C:/new.dat"), Plans.File("C:/mine.vhdx", TargetKind.File)] };

        Assert.Contains("did not create: C:/mine.vhdx.", Assert.Single(Planner.Create(campaign, Synthetic.Machine(), context).Problems));
    }

    [Theory]
    [InlineData(2500, 10_000, 0)]
    [InlineData(2501, 0, 1)]
    public void A_campaign_may_have_ten_thousand_points(int workloads, int points, int problems)
    {
        var campaign = Plans.Campaign() with { Workloads = [.. Enumerable.Range(1, workloads).Select(depth => Synthetic.RandomRead with { QueueDepth = depth })] };

        var plan = campaign.On(Synthetic.Machine());

        Assert.Equal((points, problems), (plan.Points.Count, plan.Problems.Count));
    }

    [Fact]
    public void The_drive_scaling_campaign_plans_on_every_example_and_on_two_CPUs()
    {
        var campaign = CampaignReader.Read(BuiltInProfiles.Find(BuiltInProfiles.Campaigns, "drive-scaling")!, "drive-scaling", []);
        var machines = BuiltInProfiles.Names(BuiltInProfiles.Machines).Select(Plans.Example).Append(Synthetic.Machine(cores: 2, nodes: 1));

        Assert.All(machines, machine => Assert.Equal(machine.Drives.Count, campaign.On(machine).Points[^1].Drives.Count));
        Assert.All(machines, machine => Assert.True(machine.Synthetic));
    }
}
