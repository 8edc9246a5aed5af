using NumaIo.Model.Machines;
using NumaIo.Platform.Disks;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Linux;

public sealed class LinuxHost : IHost
{
    public Machine Discover() => LinuxDiscovery.Discover(new LiveProbes());

    public string? ReadSerial(string path) => WithDisk(path, (drives, name) => drives.Serial(name));

    public bool IsAbsent(string path) => Libc.Status(path)?.BlockDevice is not { } number || !Directory.Exists($"/sys/dev/block/{number}");

    public Drive? InspectDrive(string path) => WithDisk(path, (drives, name) => drives.Describe(name));

    public ITrimHandle OpenToTrim(string path) => new LinuxTrimHandle(path, this);

    public IReadOnlyList<CpuTimes>? ReadCpuTimes() => OrNull(() => ProcStat.Parse(File.ReadAllText("/proc/stat")));

    public FileFacts DescribeFile(string path)
    {
        var status = Libc.Status(path);
        var nearest = NearestExisting(path);
        return new LinuxVolumes(new(new LiveProbes())).Describe(nearest) with
        {
            FreeBytes = OrNull<long?>(() => new DriveInfo(nearest).AvailableFreeSpace),
            Sparse = status is { IsRegularFile: true } && FileExtents.HasGaps(path),

            // Writing through a link to nothing would create a file somewhere else.
            NotARegularFile = status is { } found ? !found.IsRegularFile : OrNull(() => new FileInfo(path).LinkTarget) is not null,
        };
    }

    public IDisposable KeepOff(IReadOnlyCollection<CpuId> busy) => OwnAffinity.KeepOff(busy.Select(cpu => cpu.Index));

    // By device number, so that the answer is about the disk that opening this path would reach.
    private static T? WithDisk<T>(string path, Func<LinuxDrives, string, T?> ask)
        where T : class
    {
        var sys = new SysFs(new LiveProbes());
        var drives = new LinuxDrives(sys);
        return Libc.Status(path)?.BlockDevice is { } number && sys.Resolve($"/sys/dev/block/{number}") is { } folder && drives.IsDisk(SysFs.NameOf(folder))
            ? ask(drives, SysFs.NameOf(folder))
            : null;
    }

    private static string NearestExisting(string path) => path == "" ? "/" : Libc.RealPath(path) ?? NearestExisting(SysFs.ParentOf(path));

    private static T? OrNull<T>(Func<T?> read)
    {
        try
        {
            return read();
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return default;
        }
    }
}
