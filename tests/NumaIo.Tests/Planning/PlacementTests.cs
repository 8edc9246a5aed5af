using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Points;
using NumaIo.Planning.Points;

namespace NumaIo.Tests.Planning;

public class PlacementTests
{
    private static readonly Machine Nps4 = Plans.Example("epyc-7702p-nps4");
    private static readonly Machine Ccx = Plans.Example("epyc-7702p-ccx");

    [Fact]
    public void Local_gives_each_drive_an_L3_of_its_node_and_avoids_CPU_0()
    {
        var plan = Plans.Campaign().On(Nps4, "nps4");

        Assert.Equal("SYN0001 SYN0003 SYN0005 SYN0007 SYN0002 SYN0004 SYN0006 SYN0008", plan.Order());
        Assert.Equal(["0:4-7", "0:16-19", "0:32-35", "0:48-51", "0:8-11", "0:20-23", "0:36-39", "0:52-55"], plan.Points[^1].Pinning());
        Assert.Empty(plan.Warnings);
    }

    [Fact]
    public void Consecutive_is_the_Micron_pinning()
    {
        var point = Plans.Campaign(4, Placement.Consecutive).On(Nps4, "nps4").Points[2];

        Assert.Equal(["0:0-3", "0:4-7", "0:8-11", "0:12-15"], point.Pinning());
        Assert.Equal([Locality.Local, Locality.SamePackage, Locality.SamePackage, Locality.SamePackage], point.Drives.Select(drive => drive.Locality));
    }

    [Fact]
    public void When_each_L3_is_a_node_the_second_drive_of_a_quadrant_spills_next_door_and_the_plan_says_so()
    {
        var plan = Plans.Campaign().On(Ccx, "ccx");

        Assert.Equal(["0:0-3", "0:16-19", "0:32-35", "0:48-51", "0:4-7", "0:20-23", "0:36-39", "0:52-55"], plan.Points[^1].Pinning());
        Assert.Contains("spill to other nodes of the same memory domain: SYN0002 (node 0) to node 1,", Assert.Single(plan.Warnings));
    }

    [Theory]
    [InlineData("ccx", Locality.SameMemoryDomain)]
    [InlineData("nps4-ccx", Locality.SamePackage)]
    [InlineData("mine", Locality.SameMemoryDomain)]
    [InlineData(null, Locality.SamePackage)]
    public void The_profile_says_whether_the_next_quadrant_shares_memory(string? profile, Locality fifth)
    {
        var context = new PlanContext { NumaProfile = profile, KnownProfiles = [new NumaProfile { Name = "mine", MemoryDomainsPerPackage = 2, L3AsNode = true }] };

        var drives = Planner.Create(Plans.Campaign(), Ccx.WithDrives(drive => drive with { Node = 8 }), context).Points[^1].Drives;

        Assert.Equal(Locality.SameMemoryDomain, drives[3].Locality);
        Assert.Equal("0:44-47", CpuId.Describe(drives[3].Cpus));
        Assert.Equal(fifth, drives[4].Locality);
    }

    [Fact]
    public void The_halves_of_a_node_that_Server_2019_split_are_one_memory_domain()
    {
        var machine = Synthetic.Machine(cores: 128, nodes: 2, drives: 2).WithDrives(drive => drive with { Node = 0 });

        Assert.Equal(Locality.SameMemoryDomain, Plans.Campaign(64).On(machine, "nps1").Points[^1].Drives[1].Locality);
        Assert.Equal(Locality.SamePackage, Plans.Campaign(64).On(machine, "nps2").Points[^1].Drives[1].Locality);
    }

    [Fact]
    public void Siblings_on_the_drives_package_come_before_the_other_package()
    {
        var plan = (Plans.Campaign(6) with { DriveOrder = DriveOrder.Packed, DriveCounts = [12] }).On(Plans.Example("two-socket-smt-24"));

        Assert.All(plan.Points.Single().Drives, drive => Assert.Equal(Locality.Local, drive.Locality));
        Assert.Contains("8 SMT siblings", Assert.Single(plan.Warnings));
    }

    [Fact]
    public void Remote_takes_the_farthest_node_by_firmware_distance()
    {
        var machine = Synthetic.Machine(drives: 1) with { Nodes = [Distances(0, 10, 16, 22, 16)] };

        Assert.Equal(["0:32-35"], Plans.Campaign(4, Placement.Remote).On(machine).Points.Single().Pinning());
    }

    [Fact]
    public void Remote_says_when_the_farthest_node_is_full()
    {
        var machine = Synthetic.Machine(drives: 1) with { Nodes = [Distances(0, 10, 16, 22, 16)] };

        Assert.Contains("S1 spill to nearer nodes", Assert.Single(Plans.Campaign(20, Placement.Remote).On(machine).Warnings));
    }

    [Fact]
    public void Remote_is_skipped_with_a_warning_on_one_node()
    {
        var plan = Plans.Campaign(4, Placement.Local, Placement.Remote).On(Plans.Example("epyc-7702p-nps1"));

        Assert.Equal([Placement.Local], plan.Points.Select(point => point.Placement).Distinct());
        Assert.Contains("remote is skipped", Assert.Single(plan.Warnings));
    }

    [Fact]
    public void Remote_alone_on_one_node_is_a_problem_unless_other_profiles_follow()
    {
        var (campaign, machine) = (Plans.Campaign(4, Placement.Remote), Plans.Example("epyc-7702p-nps1"));

        Assert.Contains("nothing to measure", Assert.Single(campaign.On(machine).Problems));
        Assert.Empty((campaign with { NumaProfiles = ["nps1", "nps4"] }).On(machine, "nps1").Problems);
    }

    [Fact]
    public void A_drive_on_a_node_without_CPUs_runs_on_the_nearest_node()
    {
        var machine = Synthetic.Machine(drives: 1, packages: 2).WithDrives(drive => drive with { Node = 4 });

        var drive = Plans.Campaign().On(machine with { Nodes = [Distances(4, 32, 32, 14, 12, 10)] }).Points.Single().Drives.Single();

        Assert.Equal(("0:48-51", Locality.SamePackage), (CpuId.Describe(drive.Cpus), drive.Locality));
        Assert.Equal(Locality.Unknown, Plans.Campaign().On(machine).Points.Single().Drives.Single().Locality);
    }

    [Fact]
    public void Each_node_refuses_more_threads_than_a_node_has_CPUs() =>
        Assert.Contains("at most 4 threads", Assert.Single(Plans.Campaign(6, Placement.EachNode).On(Ccx).Problems));

    [Fact]
    public void Without_CPUs_only_unpinned_can_run()
    {
        var machine = Nps4 with { Cpus = [] };

        Assert.Contains("--machine", Assert.Single(Plans.Campaign(4, [.. Enum.GetValues<Placement>().Except([Placement.Unknown])]).On(machine).Problems));
        var drive = Plans.Campaign(4, Placement.Unpinned).On(machine).Points[0].Drives[0];
        Assert.Equal((0, Locality.Unknown), (drive.Cpus.Count, drive.Locality));
    }

    private static NumaNode Distances(int node, params int[] distances) =>
        new(node, Distances: distances.Select((distance, to) => (distance, to)).ToDictionary(item => item.to, item => item.distance));
}
