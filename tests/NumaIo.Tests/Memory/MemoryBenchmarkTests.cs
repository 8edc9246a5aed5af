using System.Runtime.InteropServices;
using NumaIo.Memory;
using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Memory;

namespace NumaIo.Tests.Memory;

public class MemoryBenchmarkTests
{
    private static readonly MemoryOptions Brief = new() { ArrayBytes = 64 << 10, Seconds = 0.0001 };
    private static readonly MemoryOptions OneCore = Brief with { Scopes = [MemoryScope.Core] };
    private static readonly MemoryOptions Matrix = Brief with { Scopes = [MemoryScope.Matrix] };
    private static readonly Machine TwoNodes = Synthetic.Machine(cores: 2, nodes: 2, drives: 0, coresPerL3: 1);

    public static TheoryData<string> InstructionSets => [.. Kernels.Supported.Select(kernels => kernels.Name)];

    [Theory]
    [MemberData(nameof(InstructionSets))]
    public void Every_instruction_set_computes_the_STREAM_operations(string name)
    {
        const int Share = 4096;
        var host = new PretendNodes();
        var block = host.Allocate(Arrays.BytesFor(Share), 0);
        var arrays = new Arrays(block.Address, Share);
        arrays.Fill();
        foreach (var operation in Enum.GetValues<MemoryOperation>())
        {
            Kernels.Supported.Single(kernels => kernels.Name == name).Pass(operation, arrays);
        }

        // From a = n: c = n, b = 3n, c = 4n, a = 15n.
        var a = new double[Share / sizeof(double)];
        Marshal.Copy(block.Address, a, 0, a.Length);
        Assert.Equal(Enumerable.Range(1, a.Length).Select(n => 15.0 * n), a);
        Assert.True(arrays.HoldResultOf(Enum.GetValues<MemoryOperation>()));
        host.Free(block);
    }

    [Theory]
    [InlineData(MemoryOperation.Copy)]
    [InlineData(MemoryOperation.Scale)]
    [InlineData(MemoryOperation.Add)]
    [InlineData(MemoryOperation.Triad)]
    public void An_operation_that_does_no_work_gives_no_figure(MemoryOperation idle)
    {
        var host = new PretendNodes();
        var lazy = new Kernels("lazy", (operation, arrays) => (operation == idle ? null : Kernels.Supported[0])?.Pass(operation, arrays));

        Assert.Equal("memory-wrong-values", Assert.Throws<NumaIoException>(() => MemoryBenchmark.Run(TwoNodes, OneCore, host, lazy, default)).Id);
        Assert.Equal(0, host.Held);
    }

    [Fact]
    public void The_rate_comes_from_the_long_stretch_and_not_from_the_cold_start()
    {
        var calls = 0;

        Assert.Equal(1000, Timing.Rate(seconds: 0.5, units => calls++ == 0 ? 0.2 : units / 1000.0), precision: 6);
    }

    [Fact]
    public void The_chain_is_one_cycle_through_every_link_in_no_order()
    {
        const int Links = 1000;
        var host = new PretendNodes();
        var block = host.Allocate(Links * PointerChain.Stride, 0);
        PointerChain.Link(block.Address, Links, default);
        List<nint> path = [block.Address];
        while (path.Count <= Links)
        {
            path.Add(Marshal.ReadIntPtr(path[^1]));
        }

        Assert.Equal((Links, block.Address), (path.Distinct().Count(), path[^1]));
        Assert.InRange(path.Zip(path.Skip(1), (from, to) => to - from).Distinct().Count(), Links / 2, Links);
        host.Free(block);
    }

    [Fact]
    public void Nodes_with_no_memory_too_little_or_stray_pages_are_skipped_with_the_reason()
    {
        var host = new PretendNodes { Full = 3, FreeByNode = { [2] = 100 << 10 } };
        var result = Run(host, Matrix, TwoNodes with { Nodes = [new(0), new(1, MemoryBytes: 0), new(2), new(3)] });

        Assert.Equal(8, result.Matrix.Count);
        Assert.All(result.Matrix, pair => Assert.Equal((pair.MemoryNode == 0, pair.MemoryNode == 0), (pair.GbPerSecond is not null, pair.LatencyNs is not null)));
        Assert.Contains(new("the memory of node 1", "The node has no memory."), result.Skipped);
        Assert.Contains(result.Skipped, skipped => skipped.What == "latency to node 2" && skipped.Reason.StartsWith("Too little memory: node 2", StringComparison.Ordinal));
        Assert.Contains(new("bandwidth from node 0 to node 3", "Only 0% of the pages were on node 3. Free some of its memory."), result.Skipped);
        Assert.Equal(0, host.Held);
    }

    [Fact]
    public void Without_binding_local_memory_is_never_passed_off_as_remote()
    {
        var result = Run(new() { Binds = false, Tells = false }, Matrix);

        Assert.Equal([true, false, false, true], result.Matrix.Select(pair => pair.GbPerSecond is not null));
        Assert.All(result.Matrix, pair => Assert.Equal(PageCheck.NotVerified, pair.Pages));
        Assert.Contains(result.Warnings, warning => warning.Contains("not verified", StringComparison.Ordinal));
    }

    [Fact]
    public void A_thread_that_cannot_be_pinned_skips_its_scope_and_hangs_nothing()
    {
        var result = Run(new() { ForbiddenCpu = 1 }, Brief with { Scopes = [MemoryScope.Core, MemoryScope.Machine], Repeats = 2 });

        Assert.All(result.Bandwidth, figure => Assert.Equal((MemoryScope.Core, 2), (figure.Scope, figure.GbPerSecond.Count)));
        Assert.Equal(["the machine", "the machine, a thread per L3"], result.Skipped.Select(skipped => skipped.What));
    }

    [Fact]
    public void A_container_s_limit_is_an_error_when_it_leaves_nothing_to_measure() =>
        Assert.Contains("container", Assert.Throws<NumaIoException>(() => Run(new() { FreeInAll = 64 << 10 }, Brief)).Message, StringComparison.Ordinal);

    [Fact]
    public void A_busy_machine_is_pointed_out() => Assert.Contains(
        Run(new() { Starved = true }, OneCore with { Operations = [MemoryOperation.Copy], Seconds = 0.5 }).Warnings,
        warning => warning.StartsWith("A thread had its CPU for only 0%", StringComparison.Ordinal));

    [Fact]
    public void A_long_measurement_stops_when_cancelled_and_frees_its_memory()
    {
        var host = new PretendNodes();
        using var stop = new CancellationTokenSource(TimeSpan.FromMilliseconds(200));

        Assert.ThrowsAny<OperationCanceledException>(() => MemoryBenchmark.Run(TwoNodes, Brief with { Seconds = 3600 }, host, Kernels.Supported[0], stop.Token));
        Assert.Equal(0, host.Held);
    }

    private static MemoryResult Run(PretendNodes host, MemoryOptions options, Machine? machine = null) =>
        MemoryBenchmark.Run(machine ?? TwoNodes, options, host, Kernels.Supported[0], default);
}
