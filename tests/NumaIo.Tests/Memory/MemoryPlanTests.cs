using NumaIo.Model.Machines;
using NumaIo.Model.Memory;
using NumaIo.Platform.Binding;

namespace NumaIo.Tests.Memory;

public class MemoryPlanTests
{
    private const long L3 = 16 << 20;

    private static readonly Machine TwoSockets = Synthetic.Machine(cores: 128, nodes: 8, packages: 2) with { Host = new() { Os = OsKind.Windows, L3Bytes = L3 } };

    [Theory]
    [InlineData(MemoryScope.Core, ThreadLayout.PerCore, 1, 1)]
    [InlineData(MemoryScope.L3, ThreadLayout.PerCore, 4, 1)]
    [InlineData(MemoryScope.Node, ThreadLayout.PerCore, 16, 4)]
    [InlineData(MemoryScope.Node, ThreadLayout.PerL3, 4, 4)]
    [InlineData(MemoryScope.Package, ThreadLayout.PerCore, 64, 16)]
    [InlineData(MemoryScope.Machine, ThreadLayout.PerCore, 128, 32)]
    [InlineData(MemoryScope.Machine, ThreadLayout.PerL3, 32, 32)]
    public void Each_scope_has_local_memory_and_arrays_of_four_times_its_L3(MemoryScope scope, ThreadLayout layout, int threads, int domains)
    {
        var team = new MemoryPlan(TwoSockets, new()).Scopes.Single(planned => (planned.Scope, planned.Layout) == (scope, layout)).Team;

        Assert.Equal((threads, 4 * domains * L3, (bool?)false), (team.Workers.Count, team.ArrayBytes, team.MeasuresCache));
        Assert.All(team.Workers, worker => Assert.Equal(worker.Cpu.Node, worker.MemoryNode));
    }

    [Fact]
    public void An_array_that_is_enough_for_one_L3_measures_cache_on_a_whole_node()
    {
        var plan = new MemoryPlan(TwoSockets, new() { ArrayBytes = 4 * L3, Scopes = [MemoryScope.L3, MemoryScope.Node] });

        Assert.Equal([false, true, true], plan.Scopes.Select(scope => scope.Team.MeasuresCache!.Value));
    }

    [Fact]
    public void Siblings_and_forbidden_CPUs_get_no_thread()
    {
        var machine = TwoSockets with { Cpus = [.. TwoSockets.Cpus.Take(8).Select(cpu => cpu with { Core = cpu.Core / 2, Allowed = cpu.Index > 2 })] };

        Assert.Equal([3, 4, 6], Whole(machine, new()).Workers.Select(worker => worker.Cpu.Index).Order());
    }

    [Fact]
    public void A_few_threads_still_reach_every_node() =>
        Assert.Equal(Enumerable.Range(0, 8), Whole(TwoSockets, new() { Threads = 8 }).Workers.Select(worker => worker.Cpu.Node));

    [Fact]
    public void Cores_without_memory_borrow_within_their_package()
    {
        var workers = Whole(TwoSockets with { Nodes = [.. Enumerable.Range(0, 8).Select(node => new NumaNode(node, node == 4 ? 0 : 1L << 30))] }, new()).Workers;

        Assert.Equal([5], workers.Where(worker => worker.Cpu.Node == 4).Select(worker => worker.MemoryNode).Distinct());
    }

    [Fact]
    public void CPUs_in_two_processor_groups_become_two_masks_with_the_larger_first() => Assert.Equal(
        ["01000000000000800100000000000000", "08000000000000000000000000000000"],
        WindowsAffinity.Encode([new(0, 3), new(1, 0), new(1, 63)]).Select(Convert.ToHexString));

    [Theory]
    [InlineData(0x0003_0041, 3, true)]
    [InlineData(0x00C3_0041, 3, true)]
    [InlineData(0x0002_0041, 3, false)]
    [InlineData(0x0000_0040, 0, false)]
    public void A_Windows_page_counts_only_when_it_is_resident_on_the_node(long attributes, int node, bool expected) =>
        Assert.Equal(expected, WindowsMemoryHost.IsOnNode(attributes, node));

    [Fact]
    public void A_Linux_node_s_page_cache_counts_as_free() => Assert.Equal(
        123 * 1024,
        LinuxMemoryHost.ParseFreeBytes("Node 1 MemTotal:  900 kB\nNode 1 MemFree:  100 kB\nNode 1 Active(anon):  50 kB\nNode 1 Active(file):  20 kB\nNode 1 Inactive(file):  3 kB\n"));

    private static Team Whole(Machine machine, MemoryOptions options) => new MemoryPlan(machine, options with { Scopes = [MemoryScope.Machine] }).Scopes[0].Team;
}
