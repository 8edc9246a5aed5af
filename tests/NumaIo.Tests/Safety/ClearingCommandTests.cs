using NumaIo.Model.Machines;
using NumaIo.Runner.Safety;

namespace NumaIo.Tests.Safety;

/// <summary>The commands run in real shells, where functions stand in for the disk tools.</summary>
public class ClearingCommandTests
{
    private static readonly Drive Data = new() { Serial = "AB.1", Path = "#3", InUse = ["partitioned: GPT, 1 partition", @"mounted: D:\"] };

    [Theory]
    [InlineData("boot: Windows runs from it")]
    [InlineData("system: /")]
    [InlineData("paging: /dev/sdb2")]
    [InlineData("pooled: Storage Spaces")]
    [InlineData("clustered: a failover cluster owns it")]
    [InlineData("unreadable: error 5")]
    [InlineData("held: md0")]
    [InlineData("signature: LVM")]
    [InlineData("a reason from a later version")]
    public void Only_an_ordinary_data_disk_gets_one(string reason) => Assert.Null(ClearingCommand.For(Data with { InUse = [.. Data.InUse, reason] }));

    [Theory]
    [InlineData("")]
    [InlineData("A'B")]
    [InlineData("A\"B")]
    [InlineData("$(x)")]
    [InlineData("A B")]
    public void A_serial_that_a_shell_could_misread_gets_none(string serial) => Assert.Null(ClearingCommand.For(Data with { Serial = serial }));

    [SkippableFact]
    public void PowerShell_clears_the_one_disk_with_that_label_serial_and_otherwise_nothing()
    {
        var shell = Programs.Find("pwsh") ?? Programs.Find("powershell");
        Skip.If(shell is null, "PowerShell is not installed.");
        using var folder = new TempFolder();
        var script = folder.Write("clear.ps1", $$"""
            function Get-Disk { $disks | ForEach-Object { [pscustomobject]@{ SerialNumber = '0025_38B1.'; AdapterSerialNumber = $_; PartitionStyle = 'GPT' } } }
            function Initialize-Disk { process { 'initialised' } }
            function Clear-Disk { process { "cleared $($_.AdapterSerialNumber)" } }
            foreach ($disks in @('AB.12  _0001', 'ABx1', $null, 'AB.1  _0001'), @('AB.12', 'ab.1'), @('AB.1  _0001', 'AB.1  _0002')) {
                try { {{ClearingCommand.For(Data)}} } catch { 'refused' }
            }
            """);

        var output = Programs.Run(shell!, ["-NoProfile", "-ExecutionPolicy", "Bypass", "-File", script]).Expect(0).Stdout;

        Assert.Equal(["cleared AB.1  _0001", "refused", "refused"], output.Split('\n', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries));
    }

    [SkippableTheory]
    [InlineData(@"/dev/a AB.12\n/dev/b ABx1\n/dev/c\n/dev/d AB.1\n/dev/e AB.1 2", "/dev/d")]
    [InlineData("/dev/a AB.12", "")]
    [InlineData(@"/dev/a AB.1\n/dev/b AB.1", "/dev/a\n/dev/b")]
    public void The_shell_names_a_device_only_when_one_has_that_serial(string disks, string name)
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "It needs a POSIX shell.");
        var script = $$"""lsblk() { printf '{{disks}}\n'; }; wipefs() { printf '[%s]' "$@"; }; {{ClearingCommand.For(Data with { Path = "/dev/z" })}}""";

        Assert.Equal($"[--all][{name}]", Programs.Run("sh", ["-c", script]).Expect(0).Stdout);
    }
}
