using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;
using NumaIo.Platform.Windows.Native;
using static NumaIo.Tests.Windows.SyntheticServer;

namespace NumaIo.Tests.Windows;

public class WindowsDiscoveryTests
{
    private readonly SyntheticServer _server = new();

    [Fact]
    public void The_host_is_named_with_its_update_revision()
    {
        var host = _server.Discover().Host;

        Assert.Equal(
            (
                "SYNTHETIC",
                20348,
                "10.0.20348.2700",
                "Synthetic 64-Core Processor",
                16L << 20,
                "Synthetic Inc.",
                "Server 1",
                "2.4"
            ),
            (
                host.Name,
                host.OsBuild!.Value,
                host.OsVersion,
                host.CpuModel,
                host.L3Bytes!.Value,
                host.SystemVendor,
                host.SystemModel,
                host.BiosVersion
            )
        );
    }

    [Theory]
    [InlineData("boot-after-clock-change", true)]
    [InlineData("boot-next", false)]
    public void The_boot_id_changes_with_a_restart_but_not_with_the_clock(string later, bool same)
    {
        var before = _server.Discover().Host.BootId;
        _server.Buffer("boot|time-of-day", later);

        Assert.Equal(same, before == _server.Discover().Host.BootId);
    }

    [Fact]
    public void An_NVMe_drive_is_described_whole()
    {
        var drive = _server.Drive(1);

        Assert.Equal(
            new Drive
            {
                Serial = "SYNTH0001",
                Model = "Synthetic NVMe 1.92TB with a long name",
                Firmware = "FW123456",
                Path = "#1",
                Bus = "nvme",
                Node = 1,
                CapacityBytes = 1_920_383_410_176,
                SectorBytes = 4096,
                Driver = "stornvme",
                DriverVersion = "10.0.20348.1",
                Offline = false,
                ReadOnly = false,
                Filters = drive.Filters,
                Pcie = new()
                {
                    Address = "0000:43:00.0",
                    Root = @"ACPI\PNP0A08\1",
                    UpstreamPort = "0000:40:01.2",
                    Speed = 8,
                    Width = 4,
                    MaxSpeed = 16,
                    MaxWidth = 4,
                    InterruptVectors = 129,
                },
                InUse = drive.InUse,
            },
            drive
        );
        Assert.Empty(drive.InUse);
    }

    [Fact]
    public void Drives_are_listed_by_number_with_their_places()
    {
        var machine = _server.Discover();

        Assert.Equal(
            [
                "#0 storahci   ",
                "#1 stornvme 1 0000:40:01.2 4",
                "#2 stornvme 1 0000:40:01.2 2",
                "#3 stornvme+nvmedisk 3 0001:80:03.1 4",
                "#4 iaVROC   ",
            ],
            machine.Drives.Select(drive =>
                $"{drive.Path} {drive.Driver} {drive.Node} {drive.Pcie!.UpstreamPort} {drive.Pcie.Width}"
            )
        );
        Assert.Equal(
            ["node of drive #0", "serial of drive #4", "node of drive #4", "PCIe link of drive #4"],
            machine.Unknowns.Select(unknown => unknown.What)
        );
    }

    [Theory]
    [InlineData(1, "SYNTH0001")]
    [InlineData(4, "0000_0000_0000_0001.")]
    public void Without_Identify_the_adapters_serial_counts_only_when_the_adapter_is_the_drive(int disk, string serial)
    {
        _server.Fail($"{Disk(disk)}|identify", 1);

        Assert.Equal(serial, _server.Drive(disk).Serial);
    }

    [Fact]
    public void The_storage_drivers_node_counts_when_the_device_tree_has_none()
    {
        _server.Buffer($"{Disk(4)}|node", "numa-2");

        Assert.Equal(2, _server.Drive(4).Node);
    }

    [Fact]
    public void A_proximity_domain_is_never_taken_for_a_node_number()
    {
        _server.Fail("proximity|7", 120);

        Assert.Null(_server.Drive(3).Node);
    }

    [Fact]
    public void On_a_machine_with_one_node_a_drive_without_locality_is_on_it()
    {
        var server = new SyntheticServer("processors-2022-nps1-smt");
        server.Number("nodes|highest", 0);

        Assert.Equal(0, server.Drive(4).Node);
    }

    [Fact]
    public void A_node_may_lack_memory_or_CPUs_but_a_gap_in_the_numbers_is_no_node()
    {
        var server = new SyntheticServer("processors-2022-nps1-smt");
        server.Fail("nodes|free-memory 1", 87);
        server.Fail("counters|node-mebibytes 1", 1);
        server.Answers["nodes|free-memory 2"] = new(new byte[8]);
        server.Buffer("counters|node-mebibytes 2", "counter-0");
        server.Buffer("counters|node-mebibytes 0", "counter-0");

        Assert.Equal([new(0, 0), new NumaNode(3, 64L << 30)], server.Discover().Nodes);
    }

    [Fact]
    public void A_counter_of_no_memory_is_believed_only_where_none_is_free()
    {
        _server.Buffer("counters|node-mebibytes 0", "counter-0");
        _server.Buffer("counters|node-mebibytes 1", "counter-0");

        Assert.Equal([0, null], _server.Discover().Nodes.Take(2).Select(node => node.MemoryBytes));
    }

    [Fact]
    public void A_node_whose_pages_are_all_on_standby_is_never_said_to_lack_memory()
    {
        _server.Answers["nodes|free-memory 0"] = _server.Answers["nodes|free-memory 1"] = new(new byte[8]);
        _server.Fail("counters|node-mebibytes 1", 1);

        var machine = _server.Discover();

        Assert.Equal([new(0, 64L << 30), new NumaNode(1)], machine.Nodes.Take(2));
        Assert.Contains(new("memory of node 1", "error 1"), machine.Unknowns);
    }

    [Theory]
    [InlineData("job-groups-some", "job-limits-other", "0:0-1 1:8-15")]
    [InlineData("job-groups-all", "job-limits-affinity", "1:4-7")]
    [InlineData("job-groups-all", "job-limits-other", "0:0-63 1:0-63")]
    public void A_job_can_forbid_CPUs_but_the_group_that_a_process_starts_in_does_not(
        string groups,
        string limits,
        string allowed
    )
    {
        var server = new SyntheticServer("processors-2019-nps1-smt");
        server.Number("job|member", 1);
        server.Buffer("job|groups", groups);
        server.Buffer("job|limits", limits);
        server.Buffer("job|thread", "affinity-group-1");

        var cpus = server.Discover().Cpus;

        Assert.Equal(128, cpus.Count);
        Assert.Equal(allowed, CpuId.Describe(cpus.Where(cpu => cpu.Allowed).Select(cpu => cpu.Id)));
    }

    [Fact]
    public void One_drive_is_inspected_as_discovery_sees_it()
    {
        var probes = new ReplayedProbes(_server.Answers);

        Assert.Equivalent(_server.Drive(0), WindowsDiscovery.Inspect(probes, 0), strict: true);
        Assert.Null(WindowsDiscovery.Inspect(probes, 9));
    }

    [Fact]
    public void A_device_tree_that_loops_ends_with_a_reason()
    {
        _server.Text($@"PCI\VMD|{DeviceProperty.Parent}", @"DISK\4");

        Assert.Contains(new("node of drive #4", "the device tree has no root"), _server.Discover().Unknowns);
    }

    [Fact]
    public void A_bundle_captured_under_Wine_gives_CPUs_and_no_drives()
    {
        using var zip = File.OpenRead(Repository.Fixture("windows", "wine-8.zip"));
        var (os, probes) = Bundle.Read(zip, "wine-8.zip");

        var machine = WindowsDiscovery.Discover(probes);

        Assert.Equal(OsKind.Windows, os);
        Assert.Equal("0:0-1", CpuId.Describe(machine.Cpus.Where(cpu => cpu.Allowed).Select(cpu => cpu.Id)));
        Assert.Empty(machine.Drives);
        Assert.Contains(machine.Unknowns, unknown => unknown.What == "drives");
        Assert.DoesNotContain(machine.Unknowns, unknown => unknown.Reason == "not in the bundle");
    }
}
