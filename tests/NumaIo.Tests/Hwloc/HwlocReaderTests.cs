using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Platform.Hwloc;

namespace NumaIo.Tests.Hwloc;

public class HwlocReaderTests
{
    private const string OneCpu = """<object type="PU" os_index="0"/>""";

    [SkippableFact]
    public void Every_public_export_gives_what_hwloc_counts()
    {
        var expected = File.ReadLines(Repository.Sample("topologies", "expected.tsv")).Select(line => line.Split('\t')).ToDictionary(row => row[0]);
        var files = Directory.GetFiles(Repository.Sample("topologies"), "*.xml");
        Assert.NotEmpty(files);
        foreach (var file in files)
        {
            var machine = HwlocReader.Read(File.ReadAllText(file), file);
            var row = expected[Path.GetFileName(file)];

            Assert.Equal(row[1..6], new[] { Count(cpu => cpu.Package), $"{machine.NodeIds().Count}", Count(cpu => cpu.L3), Count(cpu => cpu.Core), Count(cpu => cpu.Index) });
            Assert.Equal(row[6].Split(';').Select(drive => "/dev/" + drive).Order(), machine.Drives.Where(drive => drive.IsNvme).Select(drive => $"{drive.Path}={drive.Node}").Order());

            string Count(Func<Cpu, int> key) => $"{machine.Cpus.DistinctBy(key).Count()}";
        }
    }

    // Written by lstopo 2.9 from "pack:2 numa:2 l3:1 core:2 pu:2", with distances added by hwloc-annotate.
    [Theory]
    [InlineData("synthetic-v1.xml")]
    [InlineData("synthetic-v2.xml")]
    public void Both_formats_give_the_same_machine(string name)
    {
        var machine = HwlocReader.Read(File.ReadAllText(Repository.Fixture("hwloc", name)), name);

        Assert.Equal(Enumerable.Range(0, 16).Select(n => new Cpu(0, n, n / 2, n / 4, n / 4, n / 8)), machine.Cpus);
        Assert.Equal([32, 32, 10, 12], machine.Nodes[2].Distances!.Values);
        Assert.Equal((1L << 30, 16L << 20), (machine.Nodes[2].MemoryBytes, machine.Host.L3Bytes));
        Assert.True(machine.Synthetic);
    }

    [Fact]
    public void A_Windows_export_has_groups_and_honours_the_allowed_set()
    {
        var machine = Read($"""<info name="Backend" value="Windows"/>{OneCpu}<object type="PU" os_index="65"/>""", """allowed_cpuset="0x2,,0x0" """);

        Assert.Equal(OsKind.Windows, machine.Host.Os);
        Assert.Equal([(new(0, 0), false), (new CpuId(1, 1), true)], machine.Cpus.Select(cpu => (cpu.Id, cpu.Allowed)));
    }

    [Fact]
    public void Memory_expanders_own_no_CPUs_and_a_drive_has_a_node_only_where_there_is_one()
    {
        var machine = Read($"""
            <object type="Package" cpuset="0x1">
              <object type="NUMANode" os_index="0" subtype="HBM" cpuset="0x1" local_memory="64"/>
              <object type="NUMANode" os_index="1" cpuset="0x1"/>{OneCpu}
              <object type="Bridge" bridge_pci="0000:[40-4f]"><object type="Bridge" pci_busid="0000:40:01.1">
                <object type="PCIDev" pci_busid="0000:41:00.0" pci_type="0108 [144d:a808]" pci_link_speed="7.876923"/>
              </object></object>
            </object>
            <object type="Package" cpuset="0x2"><object type="NUMANode" os_index="2" cpuset="0x2" local_memory="64"/><object type="PU" os_index="1"/></object>
            <object type="OSDev" name="nvme1n1" osdev_type="0"><info name="Size" value="4"/></object>
            <object type="OSDev" name="nvme1c1n1" osdev_type="0"/>
            """);

        Assert.Equal([1, 2], machine.Cpus.Select(cpu => cpu.Node));
        Assert.Equal([64, 0, 64], machine.Nodes.Select(node => node.MemoryBytes!.Value));
        Assert.Equal(["/dev/nvme1n1  4096", "pci:0000:41:00.0 1 "], machine.Drives.Select(drive => $"{drive.Path} {drive.Node} {drive.CapacityBytes}"));
        Assert.Equal(new PcieInfo { Address = "0000:41:00.0", Root = "pci0000:40", UpstreamPort = "0000:40:01.1" }, machine.Drives[1].Pcie);
        Assert.All(machine.Drives, drive => Assert.True(drive is { Serial: null, InUse: [], IsNvme: true }));
        Assert.Contains(machine.Unknowns, unknown => unknown.What == "drives in use");
    }

    [Theory]
    [InlineData("", "no processors")]
    [InlineData(OneCpu + OneCpu, "appears twice")]
    [InlineData("""<object type="PU" os_index="99999999999"/>""", "os_index")]
    [InlineData("""<object type="PU" os_index="-1"/>""", "os_index")]
    [InlineData(OneCpu + """<object type="NUMANode" os_index="0" cpuset="zz"/>""", "bitmap")]
    [InlineData("<object>", "Line 1")]
    public void A_damaged_export_names_the_file_and_the_fault(string objects, string fault) => AssertRefused(Export(objects), fault);

    [Fact]
    public void Other_XML_entities_and_endless_nesting_are_refused()
    {
        AssertRefused("<Results/>", "<topology>");
        AssertRefused("""<topology version="4.0"><object/></topology>""", "formats 1 to 3");
        AssertRefused("""<!DOCTYPE topology [<!ENTITY name "x">]>""" + Export(OneCpu + "&name;"), "undeclared entity");
        AssertRefused(Export(string.Concat(Enumerable.Repeat("<object>", 100_000))), "nest");
    }

    private static void AssertRefused(string xml, string fault)
    {
        var error = Assert.Throws<NumaIoException>(() => HwlocReader.Read(xml, "lab.xml"));

        Assert.Equal("hwloc-invalid", error.Id);
        Assert.StartsWith("lab.xml", error.Message);
        Assert.Contains(fault, error.Message);
    }

    private static Machine Read(string objects, string attributes = "") => HwlocReader.Read(Export(objects, attributes), "lab.xml");

    private static string Export(string objects, string attributes = "") =>
        $"""<topology version="2.0"><object type="Machine" cpuset="0xf...f" {attributes}>{objects}</object></topology>""";
}
