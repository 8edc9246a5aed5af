using NumaIo.Model.Machines;
using NumaIo.Platform;
using NumaIo.Platform.Disks;

namespace NumaIo.Tests.Measuring;

/// <summary>One synthetic CPU that spends 10% in user mode and 50% in the kernel between any two readings. It notes what it is asked.</summary>
internal sealed class SteadyHost : IHost, IDisposable
{
    public List<string> Calls { get; } = [];

    public IReadOnlyList<CpuTimes>? ReadCpuTimes()
    {
        Calls.Add("sample");
        return [new(new(0, 0), Calls.Count * 10, Calls.Count, Calls.Count * 5, Calls.Count * 2, null)];
    }

    public IDisposable KeepOff(IReadOnlyCollection<CpuId> busy)
    {
        Calls.Add("keep off");
        return this;
    }

    public void Dispose() => Calls.Add("release");

    public Machine Discover() => throw new NotSupportedException();

    public string? ReadSerial(string path) => throw new NotSupportedException();

    public Drive? InspectDrive(string path) => throw new NotSupportedException();

    public ITrimHandle OpenToTrim(string path) => throw new NotSupportedException();

    public FileFacts DescribeFile(string path) => throw new NotSupportedException();
}
