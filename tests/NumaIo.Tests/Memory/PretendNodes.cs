using System.Runtime.InteropServices;
using NumaIo.Model.Machines;
using NumaIo.Platform.Binding;

namespace NumaIo.Tests.Memory;

/// <summary>Real memory on made-up nodes. It pins nothing.</summary>
internal sealed class PretendNodes : IMemoryHost
{
    private readonly Dictionary<nint, nint> _held = [];

    public Dictionary<int, long> FreeByNode { get; } = [];

    public long FreeInAll { get; init; } = long.MaxValue;

    public bool Binds { get; init; } = true;

    public bool Tells { get; init; } = true;

    /// <summary>A node whose pages land elsewhere.</summary>
    public int? Full { get; init; }

    public int? ForbiddenCpu { get; init; }

    /// <summary>True when other work takes all of the CPU.</summary>
    public bool Starved { get; init; }

    public int Held => _held.Count;

    public void Pin(CpuId cpu)
    {
        if (cpu.Index == ForbiddenCpu)
        {
            throw new BindingException($"CPU {cpu} is forbidden.");
        }
    }

    public TimeSpan ThreadTime() => TimeSpan.FromMilliseconds(Starved ? 0 : Environment.TickCount64);

    public long FreeBytes() => FreeInAll;

    public long? FreeBytes(int node) => FreeByNode.TryGetValue(node, out var bytes) ? bytes : null;

    public Allocation Allocate(long bytes, int node)
    {
        var block = Marshal.AllocHGlobal((nint)(bytes + 4096));
        var aligned = (block + 4095) & ~4095;
        _held[aligned] = block;
        return new(aligned, bytes, Binds);
    }

    public void Free(Allocation allocation)
    {
        Marshal.FreeHGlobal(_held[allocation.Address]);
        _held.Remove(allocation.Address);
    }

    public bool[]? AreOnNode(nint[] addresses, int node) => Tells ? Array.ConvertAll(addresses, _ => node != Full) : null;
}
