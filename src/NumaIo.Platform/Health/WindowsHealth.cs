using System.Runtime.Versioning;
using NumaIo.Model.Health;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Health;

[SupportedOSPlatform("windows")]
internal sealed class WindowsHealth : IHealthSource
{
    public HealthReading Read(string path)
    {
        var answer = DiskAt(path)?.Health() ?? new(null, Error: "it has no disk number");
        return answer.Value is { } log ? new(log) : HealthReading.Failed($"{path}: {answer.Error}");
    }

    public IReadOnlyList<string> LogNames(string path)
    {
        // A reset names only the adapter, as \Device\RaidPortN. That N is not the SCSI port's number, but ScsiN: links to it.
        var adapter =
            DiskAt(path) is { HasOwnAdapter: true } disk
            && StorageCalls.Control(disk.DevicePath, Ioctl.ScsiGetAddress).Data is { Length: >= 8 } address
                ? StorageCalls.KernelName($"Scsi{StorageDecoder.ScsiPort(new(address))}:").Data
                : null;
        return
        [
            $@"\Device\Harddisk{WindowsPaths.DiskNumber(path)}",
            .. adapter is null ? [] : new RawBuffer(adapter).TextList(),
        ];
    }

    public ISystemLogReader OpenLog() => new WindowsSystemLog(WindowsSystemLog.Query);

    private static Disk? DiskAt(string path) =>
        WindowsPaths.DiskNumber(path) is { } number
            ? new(new Inquiry(new LiveProbes()), $@"\\.\PhysicalDrive{number}")
            : null;
}
