using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Platform;
using NumaIo.Platform.Disks;
using NumaIo.Runner.Requests;
using NumaIo.Store;

namespace NumaIo.Tests.Safety;

/// <summary>A host whose disks a test can change between the plan and a launch.</summary>
internal sealed class GuardedHost(Machine machine) : IHost
{
    public Machine Machine { get; set; } = machine;

    /// <summary>Puts another disk behind a path between the last look and the opening.</summary>
    public Func<Drive, Drive> Opened { get; set; } = drive => drive;

    public List<TrimmedDisk> Handles { get; } = [];

    public static RunRequest Request(Campaign campaign, params string[] consent) =>
        new() { Campaign = campaign, Folder = new ResultsFolder(Repository.At("artifacts", "tmp", "never-made")), DestroyDataOn = consent };

    public Machine Discover() => Machine;

    public string? ReadSerial(string path) => InspectDrive(path)?.Serial;

    public Drive? InspectDrive(string path) => Machine.Drives.FirstOrDefault(drive => drive.Path == path);

    public ITrimHandle OpenToTrim(string path)
    {
        Handles.Add(new(Opened(InspectDrive(path)!)));
        return Handles[^1];
    }

    public IReadOnlyList<CpuTimes>? ReadCpuTimes() => null;

    public FileFacts DescribeFile(string path) => new();

    public IDisposable KeepOff(IReadOnlyCollection<CpuId> busy) => Stream.Null;
}
