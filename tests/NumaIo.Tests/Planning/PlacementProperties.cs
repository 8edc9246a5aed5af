using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using static NumaIo.Tests.Planning.GeneratedMachines;

namespace NumaIo.Tests.Planning;

public class PlacementProperties
{
    [Fact]
    public void The_generated_machines_reach_1024_CPUs_with_64_drives() =>
        Hold((shape, machine) => machine.Cpus.Count == 1024 && machine.Drives.Count == 64 && Local(shape, machine).Count == 64);

    [Theory]
    [InlineData(Placement.Local)]
    [InlineData(Placement.Consecutive)]
    public void Each_thread_has_an_allowed_CPU_to_itself_or_the_plan_is_refused(Placement placement) => Hold((shape, machine) =>
    {
        var plan = Plans.Campaign(shape.Threads, placement).On(machine);
        if (shape.Drives * shape.Threads > Allowed(machine).Count)
        {
            Assert.Contains("oversubscribe", Assert.Single(plan.Problems));
            return false;
        }

        var drives = Resolve(plan.Points[^1], machine);
        Assert.All(drives, drive => Assert.Equal(shape.Threads, drive.Cpus.Count));
        Assert.All(drives, drive => Assert.Equal(drive.Cpus.OrderBy(cpu => (cpu.Group, cpu.Index)), drive.Cpus));
        Assert.Equal(shape.Drives * shape.Threads, Used(drives).Distinct().Count(cpu => cpu.Allowed));
        return true;
    });

    [Fact]
    public void Oversubscribing_changes_nothing_until_CPUs_run_out_and_then_loads_them_evenly() => Hold((shape, machine) =>
    {
        var strict = Plans.Campaign(shape.Threads).On(machine);
        var plan = (Plans.Campaign(shape.Threads) with { Oversubscribe = true }).On(machine);
        Assert.Equal(strict.Problems.Count > 0, plan.Warnings.Any(warning => warning.Contains("oversubscribed")));
        if (strict.Problems.Count == 0)
        {
            Assert.Equal(strict.Points[^1].Pinning(), plan.Points[^1].Pinning());
            return false;
        }

        var load = Used(Resolve(plan.Points[^1], machine)).GroupBy(cpu => cpu).ToDictionary(cpu => cpu.Key, cpu => cpu.Count());
        Assert.True(load.Keys.ToHashSet().SetEquals(Allowed(machine)));
        Assert.Equal(shape.Drives * shape.Threads, load.Values.Sum());
        Assert.InRange(load.Values.Max() - load.Values.Min(), 0, 1);
        return true;
    });

    [Fact]
    public void A_drive_keeps_its_CPUs_in_every_count_and_solo_and_ids_are_unique() => Hold((shape, machine) =>
    {
        var campaign = Plans.Campaign(shape.Threads, Placement.Local, Placement.Remote, Placement.Consecutive, Placement.Unpinned);
        var plan = (campaign with { Oversubscribe = true, Solo = true }).On(machine);
        Assert.Empty(plan.Problems);
        Assert.Distinct(plan.Points.Select(point => point.Id));
        foreach (var line in plan.Points.GroupBy(point => point.Placement))
        {
            var sweep = line.Where(point => point.Kind == PointKind.Sweep).ToList();
            Assert.Equal(plan.Targets, sweep[^1].Drives.Select(drive => drive.Target));
            Assert.All(sweep, point => Assert.Equal(sweep[^1].Drives.Take(point.Drives.Count), point.Drives));
            Assert.Equal(sweep[^1].Drives, line.Where(point => point.Drives.Count == 1).Select(point => point.Drives[0]));
        }

        return true;
    });

    [Fact]
    public void Nobody_spills_from_a_node_until_its_own_drives_hold_all_its_cores() =>
        Hold((shape, machine) => SpillsOnlyWhenFull(shape, machine, node => node));

    [Fact]
    public void Nobody_leaves_an_aligned_run_of_L3_nodes_until_its_own_drives_hold_all_its_cores() =>
        Hold((shape, machine) => shape.EachL3IsANode && SpillsOnlyWhenFull(shape, machine, node => node / (shape.Nodes / 4)));

    [Fact]
    public void A_core_gets_a_second_thread_only_when_its_package_has_no_idle_core() => Hold((shape, machine) =>
    {
        var used = Used(Local(shape, machine));
        var doubled = used.GroupBy(cpu => cpu.Core).Where(core => core.Count() > 1).Select(core => core.First().Package).ToHashSet();
        Assert.Empty(Allowed(machine).Where(cpu => doubled.Contains(cpu.Package)).Select(cpu => cpu.Core).Except(used.Select(cpu => cpu.Core)));
        return doubled.Count > 0;
    });

    [Fact]
    public void A_drive_goes_to_another_package_only_when_every_CPU_of_its_own_is_taken() => Hold((shape, machine) =>
    {
        var drives = Local(shape, machine);
        var left = drives.Where(drive => HasCpus(shape, drive.Node) && drive.Cpus.Exists(cpu => cpu.Package != drive.Node / shape.Nodes))
            .Select(drive => drive.Node / shape.Nodes).ToHashSet();
        Assert.Empty(Allowed(machine).Where(cpu => left.Contains(cpu.Package)).Except(Used(drives)));
        return left.Count > 0;
    });

    [Fact]
    public void A_drive_stays_in_one_group_and_in_the_least_used_L3_where_it_fits() => Hold((shape, machine) =>
    {
        var applied = false;
        foreach (var node in Local(shape, machine).Where(drive => drive.Node is not null).GroupBy(drive => drive.Node))
        {
            var idle = Allowed(machine).Where(cpu => cpu.Node == node.Key).DistinctBy(cpu => cpu.Core).ToList();
            List<Cpu> taken = [];
            foreach (var drive in node)
            {
                if (idle.GroupBy(cpu => cpu.Group).Any(group => group.Count() >= shape.Threads))
                {
                    Assert.Single(drive.Cpus.DistinctBy(cpu => cpu.Group));
                }

                var roomy = idle.GroupBy(cpu => (cpu.Group, cpu.L3)).Where(part => part.Count() >= shape.Threads).Select(part => part.Key.L3).ToList();
                if (roomy.Count > 0)
                {
                    var chosen = Assert.Single(drive.Cpus.DistinctBy(cpu => cpu.L3)).L3;
                    Assert.Equal(roomy.Min(l3 => taken.Count(cpu => cpu.L3 == l3)), taken.Count(cpu => cpu.L3 == chosen));
                    applied = true;
                }

                taken.AddRange(drive.Cpus);
                idle.RemoveAll(cpu => drive.Cpus.Exists(own => own.Core == cpu.Core));
            }
        }

        return applied;
    });

    [Fact]
    public void Only_a_drive_on_its_own_node_is_called_local_and_the_plan_owns_up_to_the_rest() => Hold((shape, machine) =>
    {
        var plan = (Plans.Campaign(shape.Threads) with { Oversubscribe = true }).On(machine);
        var drives = Resolve(plan.Points[^1], machine);
        var oneNode = machine.NodeIds().Count == 1;
        Assert.All(drives, drive => Assert.Equal(oneNode || drive.Cpus.TrueForAll(cpu => cpu.Node == drive.Node), drive.Locality == Locality.Local));
        Assert.All(drives.Where(drive => HasCpus(shape, drive.Node)), drive =>
            Assert.Equal(drive.Cpus.Exists(cpu => cpu.Package != drive.Node / shape.Nodes), drive.Locality == Locality.OtherPackage));
        Assert.Equal(drives.Exists(drive => drive.Locality > Locality.Local), plan.Warnings.Any(warning => warning.Contains("own nodes have too few free cores")));
        Assert.Equal(drives.Exists(drive => drive.Locality == Locality.Unknown), plan.Warnings.Any(warning => warning.Contains("unknown")));
        return !oneNode && drives.Exists(drive => drive.Node is null);
    });

    [Fact]
    public void Remote_never_uses_the_drives_node_and_stays_in_its_package_only_when_the_others_are_full() => Hold((shape, machine) =>
    {
        var plan = Plans.Campaign(shape.Threads, Placement.Remote).On(machine);
        if (plan.Points.Count == 0)
        {
            Assert.NotEmpty(plan.Problems);
            return false;
        }

        var drives = Resolve(plan.Points[^1], machine);
        var free = Allowed(machine).Except(Used(drives)).ToList();
        Assert.Equal(shape.Drives * shape.Threads, Used(drives).Distinct().Count(cpu => cpu.Allowed));
        Assert.All(drives, drive => Assert.DoesNotContain(drive.Cpus, cpu => cpu.Node == drive.Node));
        Assert.All(drives.Where(drive => drive.Cpus.Exists(cpu => cpu.Package == drive.Node / shape.Nodes)), drive =>
            Assert.DoesNotContain(free, cpu => cpu.Package != drive.Node / shape.Nodes));
        return true;
    });

    [Fact]
    public void Consecutive_takes_cores_in_order_before_any_sibling() => Hold((shape, machine) =>
    {
        var cores = Allowed(machine).DistinctBy(cpu => cpu.Core).ToList();
        var plan = (Plans.Campaign(shape.Threads, Placement.Consecutive) with { Oversubscribe = true }).On(machine);
        var whole = Math.Min(shape.Drives, cores.Count / shape.Threads);
        Assert.Equal(cores.Take(whole * shape.Threads), Used(Resolve(plan.Points[^1], machine).Take(whole)));
        return whole > 1;
    });

    [Fact]
    public void Each_node_drives_every_drive_from_every_node_that_has_CPUs() => Hold((shape, machine) =>
    {
        var plan = (Plans.Campaign(shape.Threads, Placement.EachNode) with { Oversubscribe = true }).On(machine);
        var cpus = Allowed(machine).ToDictionary(cpu => cpu.Id);
        var nodes = cpus.Values.Select(cpu => (int?)cpu.Node).Distinct().Order().ToList();
        Assert.Equal(
            plan.Targets.SelectMany(target => nodes.Select(node => (target.Key, node))),
            plan.Points.Select(point => (point.Drives.Single().Target.Key, point.FromNode)));
        Assert.True(plan.Points.All(point => point.Drives[0].Cpus.Count(cpu => cpus[cpu].Node == point.FromNode) == shape.Threads));
        return nodes.Count > 1;
    });

    [Fact]
    public void Disk_numbers_and_the_order_of_discovery_change_nothing() => Hold((shape, machine) =>
    {
        var renumbered = machine.Drives.Reverse().Select((drive, n) => drive with { Path = $"#{n}" });
        var restarted = machine with { Cpus = [.. machine.Cpus.Reverse()], Drives = [.. renumbered] };
        var campaign = Plans.Campaign(shape.Threads) with { Oversubscribe = true, DriveOrder = (DriveOrder)(shape.Seed % 2) };
        var (before, after) = (campaign.On(machine), campaign.On(restarted));
        Assert.Equal(before.Order(), after.Order());
        Assert.Equal(before.Points[^1].Pinning(), after.Points[^1].Pinning());
        return shape.Drives > 1;
    });

    private static bool SpillsOnlyWhenFull(Shape shape, Machine machine, Func<int, int> area)
    {
        var applied = false;
        foreach (var drives in Local(shape, machine).Where(drive => HasCpus(shape, drive.Node)).GroupBy(drive => area(drive.Node!.Value)))
        {
            var used = Used(drives);
            if (used.Exists(cpu => area(cpu.Node) != drives.Key) || used.DistinctBy(cpu => cpu.Core).Count() < used.Count)
            {
                Assert.Empty(Allowed(machine).Where(cpu => area(cpu.Node) == drives.Key).Select(cpu => cpu.Core).Except(used.Select(cpu => cpu.Core)));
                applied = true;
            }
        }

        return applied;
    }

    private static bool HasCpus(Shape shape, int? node) => node < shape.Packages * shape.Nodes;

    private static List<Cpu> Allowed(Machine machine) => [.. machine.Cpus.Where(cpu => cpu.Allowed)];

    private static List<Cpu> Used(IEnumerable<Pinned> drives) => [.. drives.SelectMany(drive => drive.Cpus)];

    /// <summary>All drives placed locally, or none when they do not fit.</summary>
    private static List<Pinned> Local(Shape shape, Machine machine) =>
        Plans.Campaign(shape.Threads).On(machine).Points is [.., var all] ? Resolve(all, machine) : [];

    private static List<Pinned> Resolve(Point point, Machine machine)
    {
        var cpus = machine.Cpus.ToDictionary(cpu => cpu.Id);
        return [.. point.Drives.Select(drive => new Pinned(drive.Target.Node, [.. drive.Cpus.Select(id => cpus[id])], drive.Locality))];
    }

    private sealed record Pinned(int? Node, List<Cpu> Cpus, Locality Locality);
}
