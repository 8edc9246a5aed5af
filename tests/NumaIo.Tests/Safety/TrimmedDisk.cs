using NumaIo.Model.Machines;
using NumaIo.Platform.Disks;

namespace NumaIo.Tests.Safety;

/// <summary>A synthetic disk that notes its trims. One whose model is "no trim" refuses them.</summary>
internal sealed class TrimmedDisk(Drive drive) : ITrimHandle
{
    public List<(long Offset, long Length)> Ranges { get; } = [];

    public bool IsClosed { get; private set; }

    public string? Serial => drive.Serial;

    public long? CapacityBytes => drive.CapacityBytes;

    public void Trim(long offset, long length) =>
        Ranges.Add(drive.Model == "no trim" ? throw new IOException(ITrimHandle.Unsupported) : (offset, length));

    public void Dispose() => IsClosed = true;
}
