using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Planning.Points;

namespace NumaIo.Tests.Planning;

public class TargetTests
{
    private static readonly Machine Server = Synthetic.Machine(packages: 2);

    [Fact]
    public void By_default_every_free_NVMe_drive_is_used_and_the_rest_are_listed_with_reasons()
    {
        var machine = Server.WithDrives(drive => drive.Serial switch
        {
            "S1" => drive with { InUse = [DriveUse.Boot] },
            "S2" => drive with { Bus = "sata" },
            "S3" => drive with { Serial = " " },
            "S4" => drive with { Serial = "s5" },
            "S6" => drive with { CapacityBytes = 0 },
            _ => drive,
        });

        var plan = Plans.Campaign().On(machine);

        Assert.Equal("S7 S8", plan.Order());
        Assert.Equal(6, plan.LeftOut.Count);
        string[] reasons = ["boot", "sata", "no serial", "same serial", "same serial", "no capacity"];
        Assert.All(plan.LeftOut.Zip(reasons), pair => Assert.Contains(pair.Second, pair.First.Reason));
    }

    [Fact]
    public void A_machine_without_a_free_drive_says_why_and_what_to_do()
    {
        var problem = Assert.Single(Plans.Campaign().On(Server.WithDrives(drive => drive with { InUse = [DriveUse.Partitioned] })).Problems);

        Assert.Contains("S1 (in use: partitioned)", problem);
        Assert.Contains("--drives", problem);
    }

    [Fact]
    public void A_named_drive_is_found_in_any_case_and_read_even_when_in_use()
    {
        var plan = Named("s3", "S1").On(Server.WithDrive("S3", drive => drive with { InUse = [DriveUse.Boot], Bus = "sata" }));

        Assert.Equal("S3 S1", plan.Order());
        Assert.Equal(2, plan.Points.Count);
        Assert.Contains("S3 (boot)", Assert.Single(plan.Warnings));
    }

    [Fact]
    public void Missing_repeated_and_shared_serials_are_all_reported_at_once()
    {
        var machine = Plans.Example("epyc-7702p-nps4").WithDrive("SYN0004", drive => drive with { Serial = "SYN0003" });

        var plan = (Named("SYNO008", "SYN0001", "syn0001", "SYN0003") with { DriveCounts = [1, 3] }).On(machine);

        Assert.Collection(
            plan.Problems,
            problem => Assert.Contains("Did you mean SYN0008?", problem),
            problem => Assert.Contains("SYN0001 is listed more than once", problem),
            problem => Assert.Contains("2 disks (#3, #4)", problem));
        Assert.Empty(plan.Points);
    }

    [Theory]
    [InlineData(DriveOrder.Spread, "S1 S3 S2 S4 S5 S7 S6 S8")]
    [InlineData(DriveOrder.Packed, "S1 S5 S2 S6 S3 S7 S4 S8")]
    public void Drives_are_ordered_by_package_then_node(DriveOrder order, string expected) =>
        Assert.Equal(expected, (Plans.Campaign() with { DriveOrder = order }).On(Server).Order());

    [Fact]
    public void On_one_node_drives_are_spread_over_PCIe_roots() =>
        Assert.Equal(Plans.Campaign().On(Plans.Example("epyc-7702p-nps4")).Order(), Plans.Campaign().On(Plans.Example("epyc-7702p-nps1")).Order());

    [Theory]
    [InlineData(8)]
    [InlineData(16)]
    public void The_most_degraded_link_goes_last(double driveSpeed)
    {
        var machine = Server.WithDrives(drive => drive with { Pcie = drive.Pcie! with { MaxSpeed = driveSpeed, Width = drive.Serial == "S1" ? 2 : 4 } });

        var plan = Plans.Campaign().On(machine);

        Assert.Equal("S1", plan.Targets[^1].Serial);
        Assert.Contains("S1 at 8 GT/s x2", Assert.Single(plan.Warnings));
    }

    [Fact]
    public void A_fixed_order_is_kept_and_a_new_drive_is_left_out()
    {
        var plan = Planner.Create(Plans.Campaign(), Synthetic.Machine(drives: 3), new() { FixedOrder = ["S2", "S1"] });

        Assert.Equal("S2 S1", plan.Order());
        Assert.Equal("S3", Assert.Single(plan.LeftOut).Serial);
    }

    [Fact]
    public void A_drive_of_the_fixed_order_that_is_gone_or_doubled_is_a_problem()
    {
        var plan = Planner.Create(Plans.Campaign(), Server.WithDrive("S2", drive => drive with { Serial = "S1" }), new() { FixedOrder = ["S2", "S1", "S3"] });

        Assert.Collection(plan.Problems, problem => Assert.Contains("S2 was here", problem), problem => Assert.Contains("S1 belongs to 2 disks", problem));
    }

    [Fact]
    public void Files_without_a_node_give_one_warning_and_none_on_one_node()
    {
        var campaign = Plans.Campaign() with { Workloads = [.. Enumerable.Range(1, 4).Select(threads => Synthetic.RandomRead with { Threads = threads })] };
        var context = new PlanContext { Files = [Plans.File("C:/b.dat"), Plans.File("C:/a.dat")] };

        Assert.Contains("unknown for C:/b.dat, C:/a.dat", Assert.Single(Planner.Create(campaign, Server, context).Warnings));
        Assert.Empty(Planner.Create(campaign, Synthetic.Machine(nodes: 1), context).Warnings);
    }

    [Fact]
    public void A_file_listed_twice_or_gone_from_the_fixed_order_is_a_problem()
    {
        var context = new PlanContext { Files = [Plans.File("C:/a.dat"), Plans.File("c:/A.dat")], FixedOrder = ["C:/a.dat", "C:/b.dat"] };

        Assert.Collection(
            Planner.Create(Plans.Campaign(), Server, context).Problems,
            problem => Assert.Contains("more than once", problem),
            problem => Assert.Contains("C:/b.dat was a target", problem));
    }

    private static Campaign Named(params string[] serials) => Plans.Campaign() with { Targets = new() { Serials = serials } };
}
