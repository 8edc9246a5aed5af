using NumaIo.Engines;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Platform.Probing;
using NumaIo.Runner.Safety;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Windows;

namespace NumaIo.Tests.Safety;

/// <summary>From the buffers that Windows would return, through the decoders, to the guard's answer. Consent is always given.</summary>
public class WindowsGuardTests
{
    private const string Data = @"\\?\Volume{d}\";

    private static readonly string Disk = SyntheticServer.Disk(3);

    private static readonly Dictionary<string, Action<SyntheticServer>> Uses = new()
    {
        ["boot: Windows runs"] = server => server.Buffer($"{SyntheticServer.WindowsVolume}|extents", "extents-1-3"),
        ["system: Windows starts"] = server => server.Buffer(@"\\?\Volume{efi}\|extents", "extents-1-3"),
        ["system: EFI"] = server => server.Buffer($"{Disk}|layout", "layout-gpt-windows"),
        ["paging"] = server =>
        {
            server.AddVolume(Data, @"\Device\HarddiskVolume9", "extents-1-3", @"D:\");
            server.Text(SyntheticServer.PageFiles, @"\??\D:\pagefile.sys");
        },
        ["partitioned"] = server => server.Buffer($"{Disk}|layout", "layout-gpt-empty"),
        ["mounted"] = server => server.AddVolume(Data, @"\Device\HarddiskVolume9", "extents-1-3"),
        ["pooled"] = server => server.Buffer($"{Disk}|layout", "layout-gpt-spaces"),
        ["clustered"] = server => server.Buffer($"{Disk}|cluster", "cluster-yes"),
        ["signature: NTFS"] = server => Sectors(server, 3, "NTFS    "u8),
        ["signature: swap"] = server => Sectors(server, 4086, "SWAPSPACE2"u8),
        ["signature: md RAID"] = server => Sectors(server, 4096, [0xFC, 0x4E, 0x2B, 0xA9, 1]),
        ["signature: LVM"] = server => Sectors(server, 512, "LABELONE"u8),
        ["unreadable: partition table"] = server => server.Fail($"{Disk}|layout", 1117),
        ["unreadable: first and last sectors"] = server => server.Fail($"{Disk}|signatures", 5),
        ["unreadable: list of volumes"] = server => server.Fail("volumes|all", 1117),
        ["unreadable: page files"] = server => server.Fail(SyntheticServer.PageFiles, 5),
        ["unreadable: cluster state"] = server =>
        {
            server.Number(SyntheticServer.ClusterService, 2);
            server.Fail($"{Disk}|cluster", 1117);
        },
    };

    public static TheoryData<string> Reasons => [.. Uses.Keys];

    [Theory]
    [MemberData(nameof(Reasons))]
    public void A_disk_in_use_is_refused_before_any_IO_and_again_at_the_launch(string reason)
    {
        var server = new SyntheticServer();
        server.Text("disks|visible", SyntheticServer.Disk(0), Disk);
        var serial = server.Drive(3).Serial!;
        var campaign = new Campaign { Name = "writes", Targets = new() { Serials = [serial] }, Workloads = [new() { Name = "writes", WritePercent = 100 }] };
        var request = GuardedHost.Request(campaign, serial);
        var host = new GuardedHost(server.Discover());
        var guard = new WriteGuard(request, host, _ => false);
        var blank = campaign.On(host.Machine);
        var load = Load.For(campaign, Assert.Single(blank.Points), seed: 0);
        Assert.Empty(WriteGuard.Problems(request, blank));
        guard.BeforeLaunch(load);

        Uses[reason](server);
        host.Machine = server.Discover();

        var problem = Assert.Single(WriteGuard.Problems(request, campaign.On(host.Machine)));
        Assert.Contains(reason, problem);
        Assert.Equal(reason is "partitioned" or "mounted" or "signature: NTFS", problem.Contains("Clear-Disk", StringComparison.Ordinal));
        Assert.Contains(reason, Assert.Throws<NumaIoException>(() => new WriteGuard(request, host, _ => false).BeforeLaunch(load)).Message);

        // Once the campaign is under way, a failed query costs only this drive's steps.
        var stop = reason.StartsWith("unreadable", StringComparison.Ordinal) ? typeof(DriveGoneException) : typeof(NumaIoException);
        Assert.Contains(reason, Assert.Throws(stop, () => guard.BeforeLaunch(load)).Message);
    }

    private static void Sectors(SyntheticServer server, int offset, ReadOnlySpan<byte> mark)
    {
        var head = new byte[1 << 16];
        mark.CopyTo(head.AsSpan(offset));
        server.Answers[$"{Disk}|signatures"] = ProbeResult.Of(string.Join('\n', Platform.Disks.DiskSignatures.Reasons(head, new byte[4096])));
    }
}
