using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using NumaIo.Model.Memory;

namespace NumaIo.Memory;

/// <summary>The four operations in one instruction set.</summary>
/// <param name="Pass">Goes once over the arrays.</param>
internal sealed unsafe record Kernels(string Name, Action<MemoryOperation, Arrays> Pass)
{
    public const double Scalar = 3;

    /// <summary>Those that this processor can run, the widest first. AVX-512 measured no faster.</summary>
    public static IReadOnlyList<Kernels> Supported { get; } =
    [
        .. new Kernels?[]
        {
            Avx.IsSupported ? new("avx", Run<AvxLanes, Vector256<double>>) : null,
            Sse2.IsSupported ? new("sse2", Run<Sse2Lanes, Vector128<double>>) : null,
            new("portable", Run<PortableLanes, Vector<double>>),
        }.OfType<Kernels>(),
    ];

    /// <summary>As STREAM counts: each array that is read or written, once.</summary>
    public static int ArraysMoved(MemoryOperation operation) => operation is MemoryOperation.Copy or MemoryOperation.Scale ? 2 : 3;

    // Fully optimised from the first call, so that no pass runs the JIT's quick code.
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static void Run<TLanes, T>(MemoryOperation operation, Arrays arrays)
        where TLanes : struct, ILanes<T>
        where T : struct
    {
        double* a = arrays.A, b = arrays.B, c = arrays.C;
        nint length = arrays.Length, width = TLanes.Count;
        var scalar = TLanes.All(Scalar);
        switch (operation)
        {
            case MemoryOperation.Copy:
                for (nint i = 0; i < length; i += 2 * width)
                {
                    TLanes.Store(c + i, TLanes.Load(a + i));
                    TLanes.Store(c + i + width, TLanes.Load(a + i + width));
                }

                break;
            case MemoryOperation.Scale:
                for (nint i = 0; i < length; i += 2 * width)
                {
                    TLanes.Store(b + i, TLanes.Multiply(scalar, TLanes.Load(c + i)));
                    TLanes.Store(b + i + width, TLanes.Multiply(scalar, TLanes.Load(c + i + width)));
                }

                break;
            case MemoryOperation.Add:
                for (nint i = 0; i < length; i += 2 * width)
                {
                    TLanes.Store(c + i, TLanes.Add(TLanes.Load(a + i), TLanes.Load(b + i)));
                    TLanes.Store(c + i + width, TLanes.Add(TLanes.Load(a + i + width), TLanes.Load(b + i + width)));
                }

                break;
            default:
                for (nint i = 0; i < length; i += 2 * width)
                {
                    TLanes.Store(a + i, TLanes.Add(TLanes.Load(b + i), TLanes.Multiply(scalar, TLanes.Load(c + i))));
                    TLanes.Store(a + i + width, TLanes.Add(TLanes.Load(b + i + width), TLanes.Multiply(scalar, TLanes.Load(c + i + width))));
                }

                break;
        }

        // The time must include draining the non-temporal stores.
        if (Sse.IsSupported)
        {
            Sse.StoreFence();
        }
    }
}
