using System.Runtime.InteropServices;
using NumaIo.Model.Machines;

namespace NumaIo.Platform.Counters;

/// <summary>Running totals of I/O that the OS keeps, for watching a load whose engine says nothing until it ends. A reading is null when it fails.</summary>
public static class IoCounters
{
    private const uint QueryLimitedInformation = 0x1000;
    private const int SectorBytes = 512;

    /// <summary>One per drive. Files that share a device cannot be told apart, so they get one counter for the whole process.</summary>
    public static IReadOnlyList<Func<long?>> OfLinuxTargets(IReadOnlyList<Target> targets, int processId)
    {
        var devices = targets
            .Select(target => target.Kind == TargetKind.Raw ? target.Path : target.Device)
            .OfType<string>()
            .Distinct()
            .Select(StatFiles)
            .ToList();
        return devices.Count == targets.Count && devices.TrueForAll(files => files.Length > 0)
            ? [.. devices.Select(files => (Func<long?>)(() => Sectors(files)))]
            : [() => ProcessIo.Sum(Text($"/proc/{processId}/io"), "read_bytes", "write_bytes")];
    }

    public static long? BytesOfLinuxDevice(string device) =>
        StatFiles(device) is [_, ..] files ? Sectors(files) * SectorBytes : null;

    public static long? OfWindowsProcess(int processId)
    {
        var process = OpenProcess(QueryLimitedInformation, 0, processId);
        if (process == 0)
        {
            return null;
        }

        // IO_COUNTERS: reads, writes and other operations, then the bytes of each.
        var counters = new long[6];
        var read = GetProcessIoCounters(process, counters) != 0;
        _ = CloseHandle(process);
        return read ? counters[0] + counters[1] : null;
    }

    private static long? Sectors(string[] files) =>
        files.Aggregate((long?)0, (sum, file) => sum + BlockStat.Sectors(Text(file)));

    // With native NVMe multipath, older kernels count I/O only on the hidden paths (nvme0c0n1), not on the disk.
    private static string[] StatFiles(string device)
    {
        var name = Path.GetFileName(device);
        var paths =
            name.StartsWith("nvme", StringComparison.Ordinal) && name.LastIndexOf('n') is > 0 and var split
                ? Directory.GetFileSystemEntries("/sys/block", $"{name[..split]}c*{name[split..]}")
                : [];
        return
        [
            .. (paths.Length > 0 ? paths : [$"/sys/block/{name}"])
                .Select(folder => folder + "/stat")
                .Where(File.Exists),
        ];
    }

    internal static string? Text(string path)
    {
        try
        {
            using var reader = new StreamReader(
                new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite, bufferSize: 0)
            );
            return reader.ReadToEnd();
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return null;
        }
    }

    [DllImport("kernel32")]
    private static extern nint OpenProcess(uint access, int inherit, int processId);

    [DllImport("kernel32")]
    private static extern int GetProcessIoCounters(nint process, [Out] long[] counters);

    [DllImport("kernel32")]
    private static extern int CloseHandle(nint handle);
}
