using NumaIo.Model.Machines;
using NumaIo.Platform;
using NumaIo.Platform.Linux;
using NumaIo.Platform.Probing;

namespace NumaIo.Tests.Linux;

public class LinuxProcessorTests
{
    [Fact]
    public void Sparse_offline_and_forbidden_CPUs_keep_their_kernel_numbers()
    {
        var sys = new FakeSysFs().Files(FakeSysFs.Cpus, ("online", "0-1,8,200"))
            .Files(FakeSysFs.Nodes, ("online", "0,2"), ("node0/cpulist", "0,8"), ("node2/cpulist", "1,200"));
        foreach (var (cpu, siblings, package) in new[] { (0, "0,8", 0), (8, "0,8", 0), (1, "1", 1), (200, "200", 1) })
        {
            sys.Files($"{FakeSysFs.Cpus}/cpu{cpu}", ("topology/thread_siblings_list", siblings), ("topology/physical_package_id", package))
                .Files($"{FakeSysFs.Cpus}/cpu{cpu}/cache", ("index2/level", 3), ("index2/shared_cpu_list", siblings), ("index2/size", "16384K"), ("index3/level", 4));
        }

        sys.Answers["allowed cpus"] = ProbeResult.Of("0-8");

        var machine = sys.Discover();

        Assert.Equal([new(0, 0, 0, 0, 0, 0), new(0, 1, 1, 1, 2, 1), new(0, 8, 0, 0, 0, 0), new Cpu(0, 200, 2, 2, 2, 1) { Allowed = false }], machine.Cpus);
        Assert.Equal(16 << 20, machine.Host.L3Bytes);
        Assert.Empty(machine.Unknowns);
    }

    [Fact]
    public void Without_NUMA_or_an_L3_there_is_one_node_and_one_domain()
    {
        var machine = new FakeSysFs().Files(FakeSysFs.Cpus, ("online", "0-1")).Discover();

        Assert.Equal([new(0, 0, 0, 0, 0, 0), new Cpu(0, 1, 1, 0, 0, 0)], machine.Cpus);
        Assert.Null(machine.Host.L3Bytes);
        Assert.Contains(machine.Unknowns, unknown => unknown.What == "L3 domains");
    }

    [Fact]
    public void Nodes_without_CPUs_or_memory_are_listed_with_distances_by_id()
    {
        var machine = new FakeSysFs().Files(FakeSysFs.Nodes, ("online", "0,4"))
            .Files($"{FakeSysFs.Nodes}/node0", ("cpulist", 0), ("meminfo", "Node 0 MemTotal:  0 kB"), ("distance", "10 50"))
            .Files($"{FakeSysFs.Nodes}/node4", ("cpulist", ""), ("meminfo", "\nNode 4 MemTotal:  2048 kB\nNode 4 MemFree: 1 kB"), ("distance", "50 10"))
            .Discover();

        Assert.Equal([(0, 0, 50), (4, 2 << 20, 10)], machine.Nodes.Select(node => (node.Id, node.MemoryBytes!.Value, node.Distances![4])));
    }

    [Fact]
    public void When_every_probe_fails_discovery_says_why_and_does_not_throw()
    {
        var machine = LinuxDiscovery.Discover(new ReplayedProbes(new Dictionary<string, ProbeResult>()));

        Assert.Empty(machine.Cpus);
        Assert.Equal(["CPUs", "drives"], machine.Unknowns.Select(unknown => unknown.What));
    }

    [Fact]
    public void Kernel_time_includes_interrupts_and_guest_time_is_not_counted_twice()
    {
        var times = ProcStat.Parse("cpu  9 9 9 9 9 9 9 9 9 9\ncpu7 100 200 400 800 1600 3200 6400 12800 50 50\nintr 1 2 3 4 5 6 7 8 9\n");

        Assert.Equal([new CpuTimes(new(0, 7), Total: 255, User: 3, Kernel: 100, Dpc: 64, Interrupt: 32)], times);
    }
}
