using NumaIo.Model.Machines;
using NumaIo.Platform;
using NumaIo.Platform.Windows.Decoding;

namespace NumaIo.Tests.Windows;

public class ProcessorDecoderTests
{
    [Theory]
    [InlineData("2019-nps4", 64, 16, "0:0-15|0:16-31|0:32-47|0:48-63", "0:0-63")]
    [InlineData("2019-nps1-smt", 64, 16, "0:0-63|1:0-63", "0:0-63 1:0-63")]
    [InlineData("2022-nps1-smt", 64, 16, "0:0-63 1:0-63", "0:0-63 1:0-63")]
    [InlineData("2019-64-16-64", 72, 18, "0:0-63|1:0-7|1:8-15|2:0-63", "0:0-63 1:0-7|1:8-15 2:0-63")]
    [InlineData("2022-64-16-64", 72, 2, "0:0-63 1:0-7|1:8-15 2:0-63", "0:0-63 1:0-7|1:8-15 2:0-63")]
    public void Nodes_and_packages_are_found_across_groups(string server, int cores, int l3s, string nodes, string packages)
    {
        var layout = Decode(server);

        Assert.Equal(nodes, Sets(layout, cpu => cpu.Node));
        Assert.Equal(packages, Sets(layout, cpu => cpu.Package));
        Assert.Equal(Enumerable.Range(0, cores), layout.Cpus.Select(cpu => cpu.Core).Distinct());
        Assert.Equal(Enumerable.Range(0, l3s), layout.Cpus.Select(cpu => cpu.L3).Distinct());
        Assert.Equal(16 << 20, layout.L3Bytes);
        Assert.Empty(layout.Gaps);
    }

    [Fact]
    public void Siblings_share_a_core_and_an_L3_can_span_groups()
    {
        var layout = Decode("2022-64-16-64");

        Assert.Equal([new(1, 8, 36, 1, 1, 1), new Cpu(1, 9, 36, 1, 1, 1)], layout.Cpus.Where(cpu => cpu.Core == 36));
        Assert.Equal("0:0-63 1:0-7|1:8-15 2:0-63", Sets(layout, cpu => cpu.L3));
    }

    [Fact]
    public void Without_an_L3_each_node_is_one_domain_and_a_node_may_lack_CPUs()
    {
        var layout = Decode("2022-no-l3-empty-node");

        Assert.Equal("0:0-3|0:4-7", Sets(layout, cpu => cpu.L3));
        Assert.Null(layout.L3Bytes);
        Assert.Equal("L3 domains", Assert.Single(layout.Gaps).What);
        Assert.Equal([0, 1, 3], layout.Nodes);
    }

    [Fact]
    public void A_buffer_cut_before_its_nodes_is_never_taken_for_a_machine()
    {
        var bytes = Compiled.Bytes("processors-2019-nps4");

        Assert.All(
            Enumerable.Range(0, (bytes.Length / 8) - 10),
            words => Assert.Throws<InvalidDataException>(() => ProcessorDecoder.Decode(new(bytes.AsMemory(0, words * 8)))));
    }

    [Fact]
    public void Kernel_time_leaves_out_idle_time()
    {
        Assert.Equal(
            [new(new(2, 0), 1000, 100, 200, 30, 20), new CpuTimes(new(2, 1), 1000, 5, 5, 0, 0)], CpuTimesDecoder.Decode(Compiled.Buffer("cpu-times"), group: 2));
    }

    [Fact]
    public void DPC_time_that_is_not_counted_is_null() =>
        Assert.Equal([new CpuTimes(new(0, 0), 1000, 5, 5, null, null)], CpuTimesDecoder.Decode(Compiled.Buffer("cpu-times-without-dpc"), group: 0));

    [Fact]
    public void Each_CPU_has_its_CPU_set() =>
        Assert.Equal([(new CpuId(0, 0), 256u), (new CpuId(1, 5), 325u)], ProcessorDecoder.CpuSets(Compiled.Buffer("cpu-sets")));

    private static ProcessorLayout Decode(string server) => ProcessorDecoder.Decode(Compiled.Buffer("processors-" + server));

    private static string Sets(ProcessorLayout layout, Func<Cpu, int> by) =>
        string.Join('|', layout.Cpus.GroupBy(by).OrderBy(set => set.Key).Select(set => CpuId.Describe(set.Select(cpu => cpu.Id))));
}
