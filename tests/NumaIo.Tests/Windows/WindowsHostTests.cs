using NumaIo.Model.Machines;
using NumaIo.Platform.Windows;

namespace NumaIo.Tests.Windows;

public class WindowsHostTests
{
    private static WindowsHost Host
    {
        get
        {
            Skip.IfNot(OperatingSystem.IsWindows(), "Calls the Windows API.");
            return new();
        }
    }

    [Theory]
    [InlineData("#12", true, 12)]
    [InlineData(@"\\.\physicaldrive3", true, 3)]
    [InlineData("//./PhysicalDrive3", true, null)]
    [InlineData("D:", true, null)]
    [InlineData(@"\\.\D:", true, null)]
    [InlineData(@"\\.\NUL", true, null)]
    [InlineData(@"\\?\Volume{1}", true, null)]
    [InlineData(@"\\?\GLOBALROOT\Device\Harddisk0\DR0", true, null)]
    [InlineData(@"\\server\pipe\a", true, null)]
    [InlineData(@"D:\#1", false, null)]
    [InlineData(@"\\?\D:\a.dat", false, null)]
    [InlineData(@"\\?\Volume{1}\a.dat", false, null)]
    [InlineData(@"\\server\share\a.dat", false, null)]
    public void A_device_is_told_from_a_file_by_its_path(string path, bool device, int? disk) =>
        Assert.Equal((device, disk), (WindowsPaths.IsDevice(path), WindowsPaths.DiskNumber(path)));

    [SkippableFact]
    public void Every_CPU_has_times()
    {
        var cpus = Host.Discover().Cpus;

        Assert.NotEmpty(cpus);
        Assert.Equal(cpus.Select(cpu => cpu.Id), Host.ReadCpuTimes()!.Select(times => times.Cpu));
    }

    [SkippableFact]
    public void The_disk_that_Windows_runs_from_is_in_use_and_keeps_its_serial()
    {
        var path = Host.DescribeFile(Path.Combine(Environment.SystemDirectory, "none.dat")).Device!;

        var drive = Host.InspectDrive(path)!;

        Assert.Contains(DriveUse.Boot, drive.InUse.Select(DriveUse.KindOf));
        Assert.Equal(drive.Serial, Host.ReadSerial(path));
    }

    [SkippableFact]
    public void A_file_that_was_extended_but_not_written_is_sparse()
    {
        var host = Host;
        using var folder = new TempFolder();
        using (var written = File.Create(folder.At("written.dat")))
        using (var extended = File.Create(folder.At("extended.dat")))
        {
            written.Write(Enumerable.Repeat((byte)1, 1 << 20).ToArray());
            written.Flush(flushToDisk: true);
            extended.SetLength(1 << 20);
        }

        Assert.False(host.DescribeFile(folder.At("written.dat")).Sparse);
        Assert.True(host.DescribeFile(folder.At("extended.dat")).Sparse);
        Assert.True(host.DescribeFile(folder.Root).NotARegularFile);
    }
}
