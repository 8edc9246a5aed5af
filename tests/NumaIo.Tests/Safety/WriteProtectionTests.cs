using NumaIo.Engines;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Runner.Safety;
using NumaIo.Tests.Linux;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Windows;

namespace NumaIo.Tests.Safety;

public class WriteProtectionTests
{
    [Theory]
    [InlineData("attributes-offline", "offline", "Set-Disk -Number 3 -IsOffline $false")]
    [InlineData("attributes-read-only", "read-only", "Set-Disk -Number 3 -IsReadOnly $false")]
    [InlineData(
        "attributes-both",
        "offline and read-only",
        "Set-Disk -Number 3 -IsOffline $false; Set-Disk -Number 3 -IsReadOnly $false"
    )]
    public void A_Windows_disk_that_is_offline_or_read_only_is_not_written(string fixture, string state, string command)
    {
        var server = new SyntheticServer();
        server.Text("disks|visible", SyntheticServer.Disk(3));
        var writable = server.Discover();
        server.Buffer($"{SyntheticServer.Disk(3)}|attributes", fixture);

        AssertRefused(writable, server.Discover(), state, command);
    }

    [Fact]
    public void A_read_only_Linux_device_is_not_written()
    {
        const string Controller = "/sys/devices/pci0000:40/0000:40:01.1/nvme/nvme0";
        var sys = new FakeSysFs().Files(Controller, ("serial", "S1")).Disk("nvme0n1", Controller);
        var writable = sys.Files("/sys/block/nvme0n1", ("ro", 0)).Discover();

        AssertRefused(
            writable,
            sys.Files("/sys/block/nvme0n1", ("ro", 1)).Discover(),
            "read-only",
            "blockdev --setrw /dev/nvme0n1"
        );
    }

    private static void AssertRefused(Machine writable, Machine blocked, string state, string command)
    {
        var reads = Plans.Campaign(threads: 1);
        Campaign writes = reads with { Workloads = [reads.Workloads[0] with { WritePercent = 100 }] };
        var request = GuardedHost.Request(writes, writable.Drives[0].Serial!);
        Assert.Empty(WriteGuard.Problems(request, writes.On(writable)));
        Assert.Empty(WriteGuard.Problems(GuardedHost.Request(reads), reads.On(blocked)));

        var problem = Assert.Single(WriteGuard.Problems(request, writes.On(blocked)));
        Assert.Contains($"because it is {state}.", problem);
        Assert.EndsWith($"\n      {command}", problem);

        var load = Load.For(writes, writes.On(writable).Points[0], seed: 0);
        var guard = new WriteGuard(request, new GuardedHost(blocked), _ => false);
        Assert.Contains($"it is now {state}", Assert.Throws<NumaIoException>(() => guard.BeforeLaunch(load)).Message);
    }
}
