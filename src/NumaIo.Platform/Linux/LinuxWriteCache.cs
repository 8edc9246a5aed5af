using System.Buffers.Binary;
using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Linux;

/// <summary>The state of a disk's volatile write cache.</summary>
internal static class LinuxWriteCache
{
    private const byte GetFeatures = 0x0A;
    private const byte VolatileWriteCache = 6;
    private const int InvalidField = 2;
    private const int StatusCode = 0x7FF;

    /// <summary>For NVMe the kernel tells only whether there is a cache, so the drive is asked whether it is on.</summary>
    public static WriteCache? Of(SysFs sys, string name, bool isNvme)
    {
        if (!isNvme)
        {
            return sys.Text($"/sys/block/{name}/queue/write_cache") switch
            {
                "write back" => WriteCache.Enabled,
                "write through" => WriteCache.Disabled,
                _ => null,
            };
        }

        return sys.Ask($"write cache /dev/{name}", () => AskDrive($"/dev/{name}")).Text switch
        {
            "1" => WriteCache.Enabled,
            "0" => WriteCache.Disabled,
            "none" => WriteCache.Absent,
            _ => null,
        };
    }

    private static ProbeResult AskDrive(string path)
    {
        using var disk = Libc.OpenForReading(path, Libc.OpenNonBlocking);
        if (disk is null)
        {
            return Libc.LastFailure();
        }

        // struct nvme_passthru_cmd: the opcode, then command word 10, and the answer in the last word.
        Span<byte> command = stackalloc byte[Libc.NvmeCommandBytes];
        command[0] = GetFeatures;
        command[40] = VolatileWriteCache;
        return Libc.Ioctl(disk, Libc.NvmeAdminCommand, command) switch
        {
            0 => ProbeResult.Of($"{BinaryPrimitives.ReadInt32LittleEndian(command[68..]) & 1}"),
            < 0 => Libc.LastFailure(),
            var status when (status & StatusCode) == InvalidField => ProbeResult.Of("none"),
            var status => ProbeResult.Failed(status, $"the drive answered with NVMe status 0x{status:X}"),
        };
    }
}
