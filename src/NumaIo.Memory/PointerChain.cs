using System.Runtime.CompilerServices;
using NumaIo.Model.Memory;
using NumaIo.Platform.Binding;

namespace NumaIo.Memory;

/// <summary>One random cycle of pointers through a node's memory. Each load needs the one before, so its time is the latency.</summary>
internal sealed unsafe class PointerChain : IDisposable
{
    // Two cache lines, because processors fetch a line's neighbour with it.
    public const int Stride = 128;

    private const int LoadsPerUnit = 4096;

    private readonly PinnedThreads _threads;
    private readonly BoundMemory _memory;

    // Each chase goes on from the last, so that it never starts on links that a cache still holds.
    private nint _position;

    /// <param name="owner">One worker. The chain takes the room of all three of its arrays.</param>
    public PointerChain(IMemoryHost host, PinnedThreads threads, Team owner)
    {
        (_threads, _memory) = (threads, new(host, owner));
        _position = _memory[0];
        try
        {
            threads.Run(owner.Workers, (_, stop) => Link(_position, _memory.BlockBytes / Stride, stop));
        }
        catch
        {
            Dispose();
            throw;
        }
    }

    public (double Nanoseconds, PageCheck Pages) Chase(Worker worker, double seconds)
    {
        var rate = Timing.Rate(seconds, units => _threads.Time([worker], (_, stop) => Follow(units, stop)));
        return (1e9 / (rate * LoadsPerUnit), _memory.Check());
    }

    public void Dispose() => _memory.Dispose();

    /// <summary>Sattolo's shuffle, which always gives a single cycle.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    internal static void Link(nint start, long links, CancellationToken stop)
    {
        nint* At(long link) => (nint*)(start + (link * Stride));
        for (long link = 0; link < links; link++)
        {
            *At(link) = (nint)At(link);
        }

        var random = new Random();
        for (var link = links - 1; link > 0; link--)
        {
            stop.ThrowIfCancellationRequested();
            var other = At(random.NextInt64(link));
            var next = *other;
            *other = *At(link);
            *At(link) = next;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private void Follow(long units, CancellationToken stop)
    {
        var position = _position;
        for (long unit = 0; unit < units; unit++)
        {
            stop.ThrowIfCancellationRequested();
            for (var load = 0; load < LoadsPerUnit; load++)
            {
                position = *(nint*)position;
            }
        }

        _position = position;
    }
}
