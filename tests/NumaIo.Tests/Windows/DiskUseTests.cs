using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using static NumaIo.Tests.Windows.SyntheticServer;

namespace NumaIo.Tests.Windows;

public class DiskUseTests
{
    private const string Data = @"\\?\Volume{d}\";

    private readonly SyntheticServer _server = new();

    [Fact]
    public void The_boot_disk_has_every_role_and_the_blank_drives_have_none()
    {
        var drives = _server.Discover().Drives;

        Assert.Equal(
            [
                "boot: Windows runs from it", "system: Windows starts from it", @"paging: C:\pagefile.sys", @"mounted: \\?\Volume{efi}\", @"mounted: C:\",
                "partitioned: GPT, 3 partitions", "system: EFI system partition",
            ],
            drives[0].InUse);
        Assert.All(drives.Skip(1), drive => Assert.Empty(drive.InUse));
    }

    [Fact]
    public void A_page_file_in_a_mounted_folder_counts_against_each_disk_of_that_volume()
    {
        _server.AddVolume(Data, @"\Device\HarddiskVolume9", "extents-1-3", @"C:\Data\");
        _server.Text(PageFiles, @"\??\c:\data\pagefile.sys");

        Assert.Equal([@"paging: c:\data\pagefile.sys", @"mounted: C:\Data\"], _server.Drive(3).InUse);
        Assert.Equal(["#1", "#3"], With(DriveUse.Paging));
    }

    [Theory]
    [InlineData("layout", "layout-gpt-empty", DriveUse.Partitioned)]
    [InlineData("layout", "layout-gpt-spaces", DriveUse.Pooled)]
    [InlineData("descriptor", "descriptor-spaces", DriveUse.Pooled)]
    [InlineData("cluster", "cluster-yes", DriveUse.Clustered)]
    public void What_the_disk_says_of_itself_is_a_reason(string question, string fixture, string kind)
    {
        _server.Buffer($"{Disk(2)}|{question}", fixture);

        Assert.Contains(kind, _server.Drive(2).InUse.Select(DriveUse.KindOf));
    }

    [Fact]
    public void What_Windows_does_not_recognise_in_the_sectors_is_a_reason()
    {
        _server.Answers[$"{Disk(2)}|signatures"] = ProbeResult.Of("partitioned: backup GPT\nsignature: XFS");

        Assert.Equal(["partitioned: backup GPT", "signature: XFS"], _server.Drive(2).InUse);
    }

    [Fact]
    public void A_disk_that_Windows_hides_is_held()
    {
        _server.Text("disks|visible", Disk(0));
        _server.Text("disks|hidden", Disk(0), Disk(2));

        Assert.Equal(["#2"], With(DriveUse.Held));
    }

    [Theory]
    [InlineData("layout")]
    [InlineData("geometry")]
    [InlineData("signatures")]
    [InlineData("cluster")]
    public void A_failed_check_makes_only_that_disk_unreadable(string question)
    {
        _server.Number(ClusterService, 2);
        _server.Fail($"{Disk(2)}|{question}", 1117);

        Assert.Equal(["#2"], With(DriveUse.Unreadable));
    }

    [Fact]
    public void A_refusal_says_to_run_elevated()
    {
        _server.Fail($"{Disk(2)}|signatures", 5);

        Assert.Equal(["unreadable: first and last sectors: error 5; run elevated"], _server.Drive(2).InUse);
    }

    [Fact]
    public void Without_the_cluster_service_no_disk_is_clustered()
    {
        _server.Fail($"{Disk(2)}|cluster", 1);

        Assert.Empty(_server.Drive(2).InUse);
    }

    [Theory]
    [InlineData("volumes|all")]
    [InlineData("host|system-folder")]
    [InlineData(WindowsVolume + "|extents")]
    [InlineData(PageFiles)]
    public void A_failed_check_that_could_concern_any_disk_counts_against_all(string key)
    {
        _server.Fail(key, 1117);

        Assert.Equal(5, With(DriveUse.Unreadable).Count());
    }

    [Theory]
    [InlineData(1)]
    [InlineData(21)]
    public void A_RAM_disk_or_empty_virtual_medium_counts_against_no_disk(int error)
    {
        _server.AddVolume(Data, @"\Device\Ramdisk0", null, @"D:\");
        _server.Fail($"{Data}|extents", error);

        Assert.Empty(With(DriveUse.Unreadable));
    }

    private IEnumerable<string> With(string kind) =>
        _server.Discover().Drives.Where(drive => drive.InUse.Any(reason => DriveUse.KindOf(reason) == kind)).Select(drive => drive.Path);
}
