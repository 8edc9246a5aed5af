using System.Runtime.Versioning;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Platform.Disks;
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
        // Microsoft's own sample asks the device. Some vendors' drivers answer only for the adapter.
        var answer = Ask(
            path,
            Ioctl.StorageQueryProperty,
            StorageQuery.HealthLog(StorageProperty.DeviceProtocolSpecific)
        );
        if (answer.Data is null && IsOwnAdapter(path))
        {
            answer = Ask(
                path,
                Ioctl.StorageQueryProperty,
                StorageQuery.HealthLog(StorageProperty.AdapterProtocolSpecific)
            );
        }

        return answer.Data is { } data
            ? new(StorageDecoder.Health(new(data)))
            : HealthReading.Failed($"{path}: {answer.Error}");
    }

    public IReadOnlyList<string> LogNames(string path)
    {
        // A reset names only the adapter, as \Device\RaidPortN. That N is not the SCSI port's number, but ScsiN: links to it.
        var adapter =
            IsOwnAdapter(path) && Ask(path, Ioctl.ScsiGetAddress).Data is { Length: >= 8 } address
                ? StorageCalls.KernelName($"Scsi{StorageDecoder.ScsiPort(new(address))}:").Data
                : null;
        return
        [
            $@"\Device\Harddisk{WindowsPaths.DiskNumber(path)}",
            .. adapter is null ? [] : new RawBuffer(adapter).TextList(),
        ];
    }

    public ISystemLogReader OpenLog() => new WindowsSystemLog(WindowsSystemLog.Query);

    // Behind VMD or a RAID card, what the adapter says is not about one drive.
    private static bool IsOwnAdapter(string path) =>
        Ask(path, Ioctl.StorageQueryProperty, StorageQuery.For(StorageProperty.Adapter)).Data
            is { Length: > 24 } adapter
        && StorageDecoder.AdapterBus(new(adapter)) == Drive.NvmeBus;

    private static ProbeResult Ask(string path, Ioctl code, byte[]? input = null) =>
        WindowsPaths.DiskNumber(path) is { } number
            ? StorageCalls.Control(
                $@"\\.\PhysicalDrive{number}",
                code,
                input,
                replyBytes: input?.Length > HealthLogDecoder.Bytes ? input.Length : 4096
            )
            : ProbeResult.Failed(Win32Error.FileNotFound, "it has no disk number");
}
