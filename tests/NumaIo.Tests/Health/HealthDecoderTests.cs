using System.Runtime.Versioning;
using NumaIo.Model.Health;
using NumaIo.Platform.Health;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Tests.Windows;

namespace NumaIo.Tests.Health;

/// <summary>The log entries here are written by hand, in the forms that Windows and Linux use.</summary>
public class HealthDecoderTests
{
    private static readonly ILookup<string, string> Names = new[]
    {
        @"\Device\Harddisk1",
        @"\Device\RaidPort2",
        "nvme1n1",
        "nvme3",
        "0000:41:00.0",
    }.ToLookup(name => name, _ => "S1");

    [Fact]
    public void The_query_and_the_answer_have_the_layout_of_the_headers()
    {
        var expected = new HealthLog
        {
            CriticalWarning = 12,
            TemperatureCelsius = 71,
            AvailableSpare = 97,
            PercentUsed = 3,
            BytesWritten = 256 * 512_000,
            MediaErrors = 7,
            HotMinutes = 6,
            ThrottleEvents = 3,
            ThrottleSeconds = 60,
        };

        Assert.Equal(Compiled.Bytes("query-health"), StorageQuery.HealthLog(StorageProperty.DeviceProtocolSpecific));
        Assert.Equal(expected, StorageDecoder.Health(Compiled.Buffer("health")));
        Assert.Equal(["reliability degraded", "read-only"], CriticalWarnings.Words(expected.CriticalWarning));
        Assert.Equal(5, StorageDecoder.ScsiPort(Compiled.Buffer("scsi-address")));
    }

    [Fact]
    public void A_cut_or_untouched_answer_is_not_a_healthy_drive()
    {
        Assert.Throws<InvalidDataException>(() =>
            StorageDecoder.Health(new(Compiled.Bytes("health").AsMemory(0, 300)))
        );
        Assert.Throws<InvalidDataException>(() => StorageDecoder.Health(Compiled.Buffer("query-health")));
    }

    [Theory]
    [InlineData("stornvme", 129, @"\Device\RaidPort2", "Reset S1")]
    [InlineData("iaVROC", 129, @"\Device\RaidPort21", "Reset ")]
    [InlineData("stornvme", 11, @"\Device\RaidPort2", "IoError S1")]
    [InlineData("disk", 7, @"\Device\Harddisk1\DR1", "IoError S1")]
    [InlineData("Disk", 51, @"\Device\Harddisk10\DR1", "IoError ")]
    [InlineData("disk", 153, @"\Device\Harddisk1\DR4|0x2a|0", "Retry S1")]
    [InlineData("disk", 154, @"\Device\Harddisk1\DR1|0x2a|1|\Device\00000045", "IoError S1")]
    [InlineData("disk", 52, @"\Device\Harddisk1\DR1", "IoError S1")]
    [InlineData("nvmedisk", 15, @"\Device\Harddisk1\DR1", "Retry S1")]
    [InlineData("Microsoft-Windows-Kernel-General", 15, "0", null)]
    [InlineData("disk", 157, "\u0001|1", "Removal S1")]
    [InlineData("Microsoft-Windows-WHEA-Logger", 17, "4", "HardwareError ")]
    [InlineData("Microsoft-Windows-Time-Service", 129, "time.example", null)]
    [InlineData("Microsoft-Windows-Kernel-Boot", 153, "0", null)]
    [InlineData("cdrom", 11, @"\Device\CdRom0", null)]
    public void A_Windows_event_is_tied_to_the_drive_that_it_names(
        string provider,
        int id,
        string data,
        string? expected
    ) =>
        Assert.Equal(
            expected,
            Show(
                EventLogDecoder.Decode(
                    $"<Event xmlns='http://schemas.microsoft.com/win/2004/08/events/event'><System><Provider Name='{provider}'/><EventID Qualifiers='32772'>{id}</EventID></System>"
                        + $"<EventData><Data>{data.Replace("|", "</Data><Data>")}</Data><Binary>0F00</Binary></EventData></Event>",
                    Names
                )
            )
        );

    [Theory]
    [InlineData("4,1,2,-;nvme nvme3: I/O 12 QID 3 timeout, reset controller\n SUBSYSTEM=nvme\n", "Reset S1")]
    [InlineData("4,1,2,-;nvme nvme1: controller is down; will reset: CSTS=0xffffffff", "Reset ")]
    [InlineData("4,1,2,-;nvme nvme3: I/O 12 (Read) QID 3 timeout, aborting", "Retry S1")]
    [InlineData("4,1,2,-;nvme nvme3: Removing after probe failure status: -19", "Removal S1")]
    [InlineData("3,1,2,-;critical medium error, dev nvme1n1, sector 8192 op 0x0:(READ)", "IoError S1")]
    [InlineData("3,1,2,-;I/O error, dev nvme7c3n1, sector 0 op 0x1:(WRITE)", "IoError S1")]
    [InlineData("3,1,2,-;I/O error, dev nvme1n10, sector 0 op 0x1:(WRITE)", "IoError ")]
    [InlineData(
        "4,1,2,-;nvme 0000:41:00.0: PCIe Bus Error: severity=Corrected, type=Physical Layer",
        "HardwareError S1"
    )]
    [InlineData("6,1,2,-;mce: [Hardware Error]: Machine check events logged", "HardwareError ")]
    [InlineData("6,1,2,-;nvme nvme3: 8/0/0 default/read/poll queues", null)]
    [InlineData("3,1,2,-;operation not supported error, dev nvme1n1, sector 0 op 0x9:(WRITE_ZEROES)", null)]
    [InlineData("12,1,2,-;nvme nvme3: resetting controller", null)]
    public void A_kernel_record_is_tied_to_the_drive_that_it_names(string record, string? expected) =>
        Assert.Equal(expected, Show(KernelLogDecoder.Decode(record, Names)));

    [Fact]
    public void The_query_asks_for_every_event_that_is_understood_and_no_other()
    {
        static SystemEvent? Decode(int id) =>
            EventLogDecoder.Decode(
                $@"<Event xmlns='http://schemas.microsoft.com/win/2004/08/events/event'><System><Provider Name='disk'/><EventID>{id}</EventID></System><Data>\Device\Harddisk1</Data></Event>",
                Names
            );
        var ids = Enumerable.Range(0, 600).ToList();

        Assert.Equal(
            ids.Where(id => Decode(id) is not null),
            ids.Where(id => EventLogDecoder.Query(0).Contains($"EventID={id} ", StringComparison.Ordinal))
        );
    }

    [SkippableFact]
    [SupportedOSPlatform("windows")]
    public void Windows_accepts_the_query_of_its_System_log()
    {
        Skip.IfNot(OperatingSystem.IsWindows(), "Needs Windows.");
        using var log = new WindowsHealth().OpenLog();

        Assert.Null(log.Read(Names).Unknown);
    }

    private static string? Show(SystemEvent? entry) =>
        entry is null ? null : $"{entry.Kind} {string.Join(',', entry.Drives)}";
}
