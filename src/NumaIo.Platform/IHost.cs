using NumaIo.Model.Machines;
using NumaIo.Platform.Disks;

namespace NumaIo.Platform;

/// <summary>What a run asks of the operating system that it is on.</summary>
public interface IHost
{
    /// <summary>Never throws for a failed probe: that leaves a null value and an entry in <see cref="Machine.Unknowns"/>.</summary>
    Machine Discover();

    /// <summary>The serial of the disk that is at this path now; null when there is none or it does not answer. Reads no sectors.</summary>
    string? ReadSerial(string path);

    /// <summary>Whether the system says that there is no disk at this path. One that is only slow to answer is not absent.</summary>
    bool IsAbsent(string path) => InspectDrive(path) is null;

    /// <summary>A fresh look at one disk, with every in-use check; null when the path is no disk.</summary>
    Drive? InspectDrive(string path);

    /// <summary>Only the write guard calls this.</summary>
    /// <exception cref="IOException">The disk cannot be opened for writing.</exception>
    ITrimHandle OpenToTrim(string path);

    /// <summary>The counters of every CPU of the machine, or null when they cannot be read.</summary>
    IReadOnlyList<CpuTimes>? ReadCpuTimes();

    /// <summary>Where a full path lies. The file and its folders need not exist yet.</summary>
    FileFacts DescribeFile(string path);

    /// <summary>Moves NumaIo's own threads off these CPUs if it may use others, until disposed. Processes started earlier stay as they are.</summary>
    IDisposable KeepOff(IReadOnlyCollection<CpuId> busy);
}

/// <summary>Seconds since boot. Kernel excludes idle, and includes DPC (softirq) and interrupt time. Total is all the time that has passed.</summary>
public readonly record struct CpuTimes(CpuId Cpu, double Total, double User, double Kernel, double? Dpc, double? Interrupt);

/// <summary>A null value is unknown.</summary>
public sealed record FileFacts
{
    /// <summary>Equal for files on one device: the <see cref="Drive.Path"/> when it is one known disk, otherwise an id of the volume.</summary>
    public string? Device { get; init; }

    public string? FileSystem { get; init; }

    public long? FreeBytes { get; init; }

    /// <summary>A RAM disk, tmpfs or the like.</summary>
    public bool InMemory { get; init; }

    /// <summary>A network share, or a drive letter that only this logon has.</summary>
    public bool NeedsLogon { get; init; }

    /// <summary>NTFS compresses or encrypts the file, or would a new one, and then caches it even for unbuffered I/O.</summary>
    public bool CompressedOrEncrypted { get; init; }

    /// <summary>The file exists and has holes or never-written extents, which are read without touching the drive.</summary>
    public bool Sparse { get; init; }

    /// <summary>The path exists, but is a device, pipe or folder, or a link to one.</summary>
    public bool NotARegularFile { get; init; }
}
