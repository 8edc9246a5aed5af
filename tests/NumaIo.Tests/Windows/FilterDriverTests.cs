using NumaIo.Analysis;
using NumaIo.Analysis.Comparing;
using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;
using NumaIo.Platform.Windows.Native;
using NumaIo.Reports;

namespace NumaIo.Tests.Windows;

public class FilterDriverTests
{
    private const string VolumeClass =
        @"HKLM\SYSTEM\CurrentControlSet\Control\Class\{71a27cdd-812a-11d0-bec7-08002be2092f}";

    private readonly SyntheticServer _server = new();

    public FilterDriverTests()
    {
        _server.Text($"{VolumeClass}|UpperFilters", "volsnap");
        _server.Fail($"{VolumeClass}|LowerFilters", 2);
        Minifilters(SyntheticServer.WindowsVolume, "minifilter-wof");
    }

    [Fact]
    public void A_drive_has_the_upper_and_lower_filters_of_its_disk_and_controller()
    {
        Assert.Equal(CheckStatus.Pass, Check().Status);

        _server.Text(
            $@"DISK\1|{DeviceProperty.Stack}",
            @"\Driver\partmgr",
            @"\Driver\Backup",
            @"\Driver\disk",
            @"\Driver\Crypt",
            @"\Driver\stornvme"
        );
        _server.Text($@"PCI\NVME1|{DeviceProperty.Stack}", @"\Driver\stornvme", @"\Driver\ACPI", @"\Driver\pci");

        Assert.Equal(["partmgr", "Backup", "Crypt", "ACPI"], _server.Drive(1).Filters!);
        Assert.Equal(["partmgr"], _server.Drive(3).Filters!);
        Assert.Equal(CheckStatus.Warning, Check().Status);
    }

    [Fact]
    public void A_file_passes_the_filters_of_its_own_volume_and_then_of_its_disk()
    {
        _server.AddVolume(@"\\?\Volume{d}\", @"\Device\HarddiskVolume9", "extents-0", @"C:\Data\");
        Minifilters(@"\\?\Volume{d}\", "minifilter-defender", "minifilter-wof");
        var boot = new Boot { Machine = _server.Discover(), Facts = Facts() };
        IEnumerable<string> Of(string path, string device) =>
            FilterDrivers.Describe(
                boot,
                [
                    new()
                    {
                        Kind = TargetKind.Scratch,
                        Path = path,
                        Device = device,
                    },
                ]
            );

        Assert.Equal(["WdFilter + Wof + volsnap + partmgr"], Of(@"c:\data\a.dat", "#0"));
        Assert.Equal(["Wof + volsnap + partmgr"], Of(@"C:\a.dat", "#0"));
        Assert.Empty(Of(@"C:\link\a.dat", "#2"));
        Assert.Contains(@"WdFilter + Wof + volsnap on C:\Data\", Check().Message);
    }

    [Fact]
    public void Filters_that_Windows_does_not_tell_are_unknown_and_not_none()
    {
        _server.Fail($"{SyntheticServer.WindowsVolume}|minifilters", 5);
        _server.Fail($@"DISK\1|{DeviceProperty.Stack}", 5);
        _server.Fail($@"DISK\2|{DeviceProperty.Service}", 5);

        Assert.Null(_server.Drive(1).Filters);
        Assert.Null(_server.Drive(2).Filters);
        Assert.Empty(Facts().Volumes!);
        Assert.Equal(CheckStatus.Unknown, Check().Status);
    }

    [Fact]
    public void The_report_shows_the_targets_filters_and_compare_shows_a_change()
    {
        var scanned = Measured(["partmgr", "Scanner"]);

        Assert.Contains("Scanner", HtmlReport.Render(scanned, chartProblem: "Not drawn."));
        Assert.Equal(
            [new("filter drivers", "partmgr", "partmgr + Scanner")],
            SetupDifference.Between(Measured(["partmgr"]), scanned)
        );
        Assert.Empty(SetupDifference.Between(Measured(null), scanned));
    }

    private static CampaignAnalysis Measured(string[]? filters)
    {
        var machine = Synthetic.Machine(drives: 1);
        machine = machine with { Drives = [machine.Drives[0] with { Filters = filters }] };
        return CampaignAnalysis.Of(
            Synthetic.Record(machine, Synthetic.Run(machine, Synthetic.Point(machine, 1), _ => 1000))
        );
    }

    private HostFacts Facts() =>
        new() { Volumes = VolumeFilterReader.Read(new Inquiry(new ReplayedProbes(_server.Answers))) };

    private Check Check() => FilterDrivers.Check(_server.Discover(), Facts());

    private void Minifilters(string volume, params string[] fixtures) =>
        _server.Answers[$"{volume}|minifilters"] = new([
            .. fixtures.SelectMany(fixture =>
                Compiled.Bytes(fixture).Concat(new byte[FilterCalls.RecordBytes]).Take(FilterCalls.RecordBytes)
            ),
        ]);
}
