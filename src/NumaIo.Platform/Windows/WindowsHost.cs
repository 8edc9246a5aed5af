using NumaIo.Model.Machines;
using NumaIo.Platform.Disks;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>The Windows that NumaIo runs on. Nothing is remembered from one call to the next.</summary>
public sealed class WindowsHost : IHost
{
    public Machine Discover() => WindowsDiscovery.Discover(new LiveProbes());

    public string? ReadSerial(string path)
    {
        var inquiry = new Inquiry(new LiveProbes());
        var serial = WindowsPaths.DiskNumber(path) is { } number ? new Disk(inquiry, $@"\\.\PhysicalDrive{number}").Identity(path).Serial : null;
        return inquiry.AnythingHung ? null : serial;
    }

    public bool IsAbsent(string path) => WindowsPaths.DiskNumber(path) is not { } number
        || new Disk(new Inquiry(new LiveProbes()), $@"\\.\PhysicalDrive{number}").Number.ErrorCode
            is Win32Error.FileNotFound or Win32Error.PathNotFound or Win32Error.DeviceDoesNotExist or Win32Error.NoSuchDevice or Win32Error.DeviceNotConnected;

    public Drive? InspectDrive(string path) => WindowsPaths.DiskNumber(path) is { } number ? WindowsDiscovery.Inspect(new LiveProbes(), number) : null;

    public ITrimHandle OpenToTrim(string path) => new WindowsTrimHandle(path);

    public IReadOnlyList<CpuTimes>? ReadCpuTimes()
    {
        var inquiry = new Inquiry(new LiveProbes());
        var groups = Enumerable.Range(0, Kernel32.GetActiveProcessorGroupCount()).Select(group => WindowsDiscovery.CpuTimes(inquiry, group)).ToList();
        return groups.Count == 0 || groups.Exists(group => group.Failed) ? null : [.. groups.SelectMany(group => group.Value!)];
    }

    public FileFacts DescribeFile(string path) => FileInspector.Describe(path);

    // CPU sets, not an affinity mask: a mask covers one group only, and an engine would inherit it.
    public IDisposable KeepOff(IReadOnlyCollection<CpuId> busy)
    {
        var sets = new Inquiry(new LiveProbes()).Ask("processors", "cpu-sets", SystemCalls.CpuSets, ProcessorDecoder.CpuSets).Value ?? [];
        var avoided = busy.ToHashSet();
        uint[] free = [.. sets.Where(set => !avoided.Contains(set.Cpu)).Select(set => set.Id)];
        return new DefaultCpuSets(free.Length > 0 && free.Length < sets.Count && DefaultCpuSets.Set(free));
    }

    private sealed class DefaultCpuSets(bool applied) : IDisposable
    {
        public static bool Set(uint[]? ids)
        {
            try
            {
                return Kernel32.SetProcessDefaultCpuSets(Kernel32.CurrentProcess, ids, ids?.Length ?? 0);
            }
            catch (EntryPointNotFoundException)
            {
                return false;
            }
        }

        public void Dispose()
        {
            if (applied)
            {
                Set(null);
            }
        }
    }
}
