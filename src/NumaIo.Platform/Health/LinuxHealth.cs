using System.Buffers.Binary;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using Microsoft.Win32.SafeHandles;
using NumaIo.Model.Health;
using NumaIo.Platform.Disks;
using NumaIo.Platform.Linux;

namespace NumaIo.Platform.Health;

internal sealed partial class LinuxHealth : IHealthSource
{
    private const byte GetLogPage = 2;

    public unsafe HealthReading Read(string path)
    {
        using var disk = Libc.OpenForReading(path, Libc.OpenNonBlocking);
        if (disk is null)
        {
            return HealthReading.Failed($"{path}: {Libc.LastFailure().Error}");
        }

        var log = new byte[HealthLogDecoder.Bytes];
        fixed (byte* address = log)
        {
            // struct nvme_passthru_cmd. It sets no time-out of its own, because the kernel answers one by resetting the drive.
            Span<byte> command = stackalloc byte[Libc.NvmeCommandBytes];
            command[0] = GetLogPage;
            BinaryPrimitives.WriteUInt32LittleEndian(command[4..], uint.MaxValue);
            BinaryPrimitives.WriteUInt64LittleEndian(command[24..], (ulong)address);
            BinaryPrimitives.WriteInt32LittleEndian(command[36..], log.Length);
            BinaryPrimitives.WriteInt32LittleEndian(command[40..], HealthLogDecoder.Page | ((log.Length / 4 - 1) << 16));
            return Libc.Ioctl(disk, Libc.NvmeAdminCommand, command) switch
            {
                0 => new(HealthLogDecoder.Decode(new(log))),
                < 0 => HealthReading.Failed($"{path}: {Libc.LastFailure().Error}"),
                var status => HealthReading.Failed($"the drive answered with NVMe status 0x{status:X}"),
            };
        }
    }

    public IReadOnlyList<string> LogNames(string path)
    {
        // With native multipath the device is a subsystem, which lists its controllers. Their numbers need not be the disk's.
        var disk = SysFs.NameOf(Libc.RealPath(path) ?? path);
        var device = Libc.RealPath($"/sys/block/{disk}/device") ?? "";
        var controllers = (SysFs.NameOf(device).StartsWith("nvme-subsys", StringComparison.Ordinal) ? Directory.GetFileSystemEntries(device) : [device])
            .Select(SysFs.NameOf).Where(name => Controller().IsMatch(name)).ToList();
        return [disk, .. controllers, .. controllers.Select(name => Libc.RealPath($"/sys/class/nvme/{name}/device")).OfType<string>().Select(SysFs.NameOf)];
    }

    public ISystemLogReader OpenLog() => new KernelLog();

    [GeneratedRegex(@"\Anvme\d+\z")]
    private static partial Regex Controller();

    private sealed class KernelLog : ISystemLogReader
    {
        private const string Path = "/dev/kmsg";
        private const int FromEnd = 2;
        private const int NothingMore = 11;
        private const int Overwritten = 32;
        private const int MostRecords = 100_000;

        private readonly SafeFileHandle _log = Libc.OpenForReading(Path, Libc.OpenNonBlocking) ?? throw new IOException($"{Path}: {Libc.LastFailure().Error}");

        public KernelLog() => Libc.Seek(_log, 0, FromEnd);

        public SystemLog Read(ILookup<string, string> drives)
        {
            List<SystemEvent?> events = [];
            string? unknown = null;
            var record = new byte[8192];
            while (events.Count < MostRecords)
            {
                // Each read gives one record.
                var length = (int)Libc.Read(_log, record, (nuint)record.Length);
                var error = length < 0 ? Marshal.GetLastPInvokeError() : 0;
                if (length > 0 || error == Overwritten)
                {
                    events.Add(length > 0 ? KernelLogDecoder.Decode(Encoding.UTF8.GetString(record, 0, length), drives) : null);
                    unknown = length > 0 ? unknown : "the kernel overwrote part of it";
                    continue;
                }

                // The real log never ends, so one that does is a container's stand-in.
                return new(SystemEvent.Fold(events.OfType<SystemEvent>()), error == NothingMore ? unknown : $"{Path}: {(error == 0 ? "it is not the kernel's log" : Marshal.GetPInvokeErrorMessage(error))}");
            }

            return new(SystemEvent.Fold(events.OfType<SystemEvent>()), "it grew too fast to be read");
        }

        public void Dispose() => _log.Dispose();
    }
}
