using NumaIo.Model.Machines;
using NumaIo.Platform.Linux;
using NumaIo.Platform.Probing;

namespace NumaIo.Tests.Linux;

public class LinuxDriveTests
{
    private const string Function = "/sys/devices/pci0000:40/0000:40:01.1/0000:41:00.0/0000:42:04.0/0000:43:00.0";
    private const string Controller = Function + "/nvme/nvme0";
    private const string Subsystem = "/sys/devices/virtual/nvme-subsystem/nvme-subsys3";

    [Fact]
    public void A_drive_behind_a_switch_has_its_identity_node_root_port_and_link()
    {
        var drive = Assert.Single(Server().Discover().Drives);

        Assert.Equal(("S1", "Example", "1.2", "nvme", "nvme"), (drive.Serial, drive.Model, drive.Firmware, drive.Bus, drive.Driver));
        Assert.Equal((1, 1L << 30, 4096), (drive.Node, drive.CapacityBytes, drive.SectorBytes));
        Assert.Equal(
            new PcieInfo { Address = "0000:43:00.0", Root = "pci0000:40", UpstreamPort = "0000:40:01.1", Speed = 8, Width = 2, MaxSpeed = 16, MaxWidth = 4, InterruptVectors = 2 },
            drive.Pcie);
        Assert.Empty(drive.InUse);
    }

    [Theory]
    [InlineData("0-1", null)]
    [InlineData("0", 0)]
    public void No_node_from_firmware_is_unknown_unless_there_is_only_one(string online, int? expected)
    {
        var machine = Server().Files(Function, ("numa_node", -1)).Files(FakeSysFs.Nodes, ("online", online)).Discover();

        Assert.Equal(expected, machine.Drives[0].Node);
        Assert.Equal(expected is null, machine.Unknowns.Any(unknown => unknown.What == "node of /dev/nvme0n1"));
    }

    [Fact]
    public void Multipath_namespaces_are_found_through_their_subsystem_and_have_serials_of_their_own()
    {
        var sys = Host().Link($"{Subsystem}/nvme0", Controller).Files(Subsystem, ("serial", "S1"), ("nvme3n1/nsid", 1), ("nvme3n2/nsid", 7))
            .Disk("nvme3n1", Subsystem).Disk("nvme3n2", Subsystem).Disk("nvme3c0n1", Controller)
            .Files("/sys/block", ("nvme3n1/nsid", 1), ("nvme3n2/nsid", 7), ("nvme3c0n1/hidden", 1));

        Assert.Equal(
            [("/dev/nvme3n1", "S1_1", 1, "0000:43:00.0"), ("/dev/nvme3n2", "S1_7", 1, "0000:43:00.0")],
            sys.Discover().Drives.Select(drive => (drive.Path, drive.Serial!, drive.Node!.Value, drive.Pcie!.Address!)));
    }

    [Fact]
    public void A_drive_behind_VMD_takes_the_node_of_the_VMD_function()
    {
        const string Vmd = "/sys/devices/pci0000:7c/0000:7c:00.5";
        const string Behind = Vmd + "/pci10000:80/10000:80:02.0/10000:81:00.0";
        var drive = Host().Files(Vmd, ("numa_node", 1)).Files(Behind, ("numa_node", -1), ("current_link_speed", "Unknown"), ("current_link_width", 255))
            .Disk("nvme0n1", Behind + "/nvme/nvme0").Discover().Drives[0];

        Assert.Equal(1, drive.Node);
        Assert.Equal(new PcieInfo { Address = "10000:81:00.0", Root = "pci0000:7c", UpstreamPort = "10000:80:02.0" }, drive.Pcie);
    }

    [Fact]
    public void Only_whole_disks_are_listed_in_natural_order_with_their_bus()
    {
        const string Sata = "/sys/devices/pci0000:00/0000:00:17.0/ata1/host0/target0:0:0/0:0:0:0";
        const string Fabric = "/sys/devices/virtual/nvme-fabrics/ctl/nvme10";
        var drives = Host().Disk("sda", Sata).Files(Sata, ("vpd_pg80", "\0\0\0\u0005  WD1junk")).Disk("sr0", Sata)
            .Disk("vda", "/sys/devices/pci0000:00/0000:00:04.0/virtio1").Files("/sys/block/vda", ("serial", "V1"))
            .Disk("nvme10n1", Fabric).Files(Fabric, ("transport", "tcp")).Disk("nvme2n1", Controller)
            .Disk("loop0", null).Disk("loop1", null).Files("/sys/block/loop1", ("loop/backing_file", "/a.img")).Disk("dm-0", null).Disk("zram0", null)
            .Discover().Drives;

        Assert.Equal(
            ["/dev/loop1 loop ", "/dev/nvme2n1 nvme S1", "/dev/nvme10n1 nvme-of ", "/dev/sda sata WD1", "/dev/vda virtio V1"],
            drives.Select(drive => $"{drive.Path} {drive.Bus} {drive.Serial}"));
    }

    [Fact]
    public void A_root_on_LVM_on_a_partition_marks_the_disk_and_its_sectors_are_not_read()
    {
        var sys = Server().Partition("nvme0n1", "nvme0n1p1").Disk("dm-0", null).Stack("dm-0", "nvme0n1p1");
        sys.Mount(sys.NumberOf("dm-0"), "/", "ext4", "/dev/root");

        Assert.Equal(["system: /", "partitioned: nvme0n1p1", "held: dm-0"], sys.Discover().Drives[0].InUse);
        Assert.DoesNotContain("signatures /dev/nvme0n1", sys.Asked);
        Assert.Equal("/dev/nvme0n1", new LinuxVolumes(new(sys)).Describe("/home").Device);
    }

    [Fact]
    public void Btrfs_swap_and_loop_users_are_found()
    {
        Assert.Equal([@"mounted: /my data"], Use(Server().Mount("0:44", @"/my\040data", "btrfs", "/dev/nvme0n1")));
        Assert.Equal(["pooled: btrfs abc"], Use(Server().Link("/sys/fs/btrfs/abc/devices/nvme0n1", "/elsewhere")));
        Assert.Equal(["paging: /dev/nvme0n1"], Use(Server().Files("/proc", ("swaps", "Filename Type\n/dev/nvme0n1\tpartition 1 0 -2"))));
        Assert.Equal(["held: loop0"], Use(Server().Disk("loop0", null).Files("/sys/block/loop0", ("loop/backing_file", "/dev/nvme0n1"))));
        Assert.Empty(Use(Server().Mount("8:1", "/data", "ext4", "/dev/nvme0n10")));
    }

    [Theory]
    [InlineData("read /proc/self/mountinfo")]
    [InlineData("read /proc/swaps")]
    [InlineData("read /sys/block/nvme0n1/size")]
    [InlineData("read /sys/class/block/nvme0n1/dev")]
    [InlineData("list /sys/block/nvme0n1")]
    [InlineData("list /sys/class/block/nvme0n1/holders")]
    [InlineData("list /sys/fs/btrfs")]
    [InlineData("signatures /dev/nvme0n1")]
    public void Any_check_that_fails_makes_the_disk_unreadable(string probe)
    {
        var sys = Server();
        sys.Answers[probe] = ProbeResult.Failed(13, "Permission denied");

        Assert.Equal(DriveUse.Unreadable, DriveUse.KindOf(Assert.Single(Use(sys))));
    }

    [Theory]
    [InlineData("/ram/a", true)]
    [InlineData("/zram/a", true)]
    [InlineData("/image/a", true)]
    [InlineData("/merged/a", true)]
    [InlineData("/ramble/a", false)]
    public void Memory_is_found_under_block_devices_images_and_overlays(string path, bool inMemory)
    {
        var sys = Server().Disk("zram0", null).Disk("loop0", null).Files("/sys/block/loop0", ("loop/backing_file", "/ram/a.img")).Files("/ram/upper", ("a", ""));
        sys.Mount(sys.NumberOf("nvme0n1"), "/", "xfs", "/dev/root").Mount("0:30", "/ram", "tmpfs", "none")
            .Mount(sys.NumberOf("zram0"), "/zram", "ext4", "/dev/zram0").Mount(sys.NumberOf("loop0"), "/image", "ext4", "/dev/loop0")
            .Mount("0:31", "/merged", "overlay", "overlay", "rw,lowerdir=/usr,upperdir=/ram/upper");

        Assert.Equal(inMemory, new LinuxVolumes(new(sys)).Describe(path).InMemory);
    }

    private static IReadOnlyList<string> Use(FakeSysFs sys) => sys.Discover().Drives.Single(drive => drive.IsNvme).InUse;

    private static FakeSysFs Server() => Host().Disk("nvme0n1", Controller);

    private static FakeSysFs Host() => new FakeSysFs().Files(FakeSysFs.Nodes, ("online", "0-1"), ("node0/cpulist", 0))
        .Files(Controller, ("serial", "S1      "), ("model", "Example  "), ("firmware_rev", "1.2"), ("transport", "pcie"))
        .Files(Function, ("numa_node", 1), ("msi_irqs/40", "msix"), ("msi_irqs/41", "msix"))
        .Files(Function, ("current_link_speed", "8.0 GT/s PCIe"), ("current_link_width", 2), ("max_link_speed", "16 GT/s"), ("max_link_width", 4))
        .Link($"{Function}/driver", "/sys/bus/pci/drivers/nvme");
}
