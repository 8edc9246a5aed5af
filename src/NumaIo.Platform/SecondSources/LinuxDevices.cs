using System.Buffers.Binary;
using NumaIo.Model.Machines;
using NumaIo.Platform.Linux;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.SecondSources;

/// <summary>What Linux tells of a drive by ways that discovery and the health watch do not use.</summary>
public static class LinuxDevices
{
    private const uint AdminCommand = 0xC0484E41;
    private const int CommandBytes = 72;
    private const byte IdentifyOpcode = 6;
    private const int IdentifyController = 1;
    private const int IdentifyBytes = 4096;

    /// <summary>From the drive itself, by NVMe Identify Controller.</summary>
    public static Reading<string> Serial(IProbes probes, Drive drive) =>
        probes.Decode(
            $"self-test|identify {drive.Path}",
            () => Identify(drive.Path),
            data => new RawBuffer(data).Ascii(4, 20)
        );

    public static Reading<int[]> LocalCpus(IProbes probes, Drive drive) =>
        Text(new(probes), drive, "local_cpulist").Then<int[]>(list => new(SysFs.ParseRanges(list)));

    /// <summary>From the kernel's own sensor for the controller.</summary>
    public static Reading<double?> Celsius(IProbes probes, Drive drive)
    {
        var sys = new SysFs(probes);
        var controller = $"nvme/{sys.List($"{Folder(drive)}/nvme")?.FirstOrDefault()}";
        var sensor = sys.List($"{Folder(drive)}/{controller}")
            ?.FirstOrDefault(name => name.StartsWith("hwmon", StringComparison.Ordinal));
        return sensor is null
            ? new(null, "the kernel has no sensor for it")
            : Text(sys, drive, $"{controller}/{sensor}/temp1_input")
                .Then<double?>(text => new(SysFs.ParseNumber(text) / 1000.0));
    }

    private static string Folder(Drive drive) => $"/sys/bus/pci/devices/{drive.Pcie?.Address}";

    private static Reading<string> Text(SysFs sys, Drive drive, string file)
    {
        if (drive.Pcie?.Address is null)
        {
            return new(null, "its PCI address is unknown");
        }

        var answer = sys.Read($"{Folder(drive)}/{file}");
        return new(SysFs.Clean(answer.Text), answer.Error);
    }

    private static unsafe ProbeResult Identify(string path)
    {
        using var disk = Libc.OpenForReading(path, Libc.OpenNonBlocking);
        if (disk is null)
        {
            return Libc.LastFailure();
        }

        var data = new byte[IdentifyBytes];
        fixed (byte* address = data)
        {
            // struct nvme_passthru_cmd
            Span<byte> command = stackalloc byte[CommandBytes];
            command[0] = IdentifyOpcode;
            BinaryPrimitives.WriteUInt64LittleEndian(command[24..], (ulong)address);
            BinaryPrimitives.WriteInt32LittleEndian(command[36..], data.Length);
            BinaryPrimitives.WriteInt32LittleEndian(command[40..], IdentifyController);
            return Libc.Ioctl(disk, AdminCommand, command) switch
            {
                0 => new(data),
                < 0 => Libc.LastFailure(),
                var status => ProbeResult.Failed(status, $"the drive answered with NVMe status 0x{status:X}"),
            };
        }
    }
}
