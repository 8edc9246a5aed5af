using NumaIo.Model.Machines;

namespace NumaIo.Platform.Binding;

/// <summary>Places threads and memory. A refusal is a <see cref="BindingException"/>.</summary>
public interface IMemoryHost
{
    static IMemoryHost Current { get; } = OperatingSystem.IsWindows() ? new WindowsMemoryHost() : new LinuxMemoryHost();

    /// <summary>Holds the calling thread on one CPU for the rest of its life.</summary>
    void Pin(CpuId cpu);

    /// <summary>The CPU time that the calling thread has had.</summary>
    TimeSpan ThreadTime();

    /// <summary>What this process can still take from the whole machine, within the limit of its container or job.</summary>
    long FreeBytes();

    /// <summary>Null when the system does not tell.</summary>
    long? FreeBytes(int node);

    /// <summary>Memory that is aligned to a page and not yet touched.</summary>
    Allocation Allocate(long bytes, int node);

    void Free(Allocation allocation);

    /// <summary>Whether the page at each address is resident on the node. Null when the system does not tell.</summary>
    bool[]? AreOnNode(nint[] addresses, int node);
}

/// <param name="Bound">False when the system binds no memory, so that a page lands on the node that first touches it.</param>
public readonly record struct Allocation(nint Address, long Bytes, bool Bound);

public sealed class BindingException(string message) : Exception(message);
