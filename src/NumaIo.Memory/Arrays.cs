using System.Runtime.CompilerServices;
using NumaIo.Model.Memory;

namespace NumaIo.Memory;

/// <summary>One thread's share of the three arrays, in memory that someone else owns. They lie end to end: offsets between them slowed Copy.</summary>
/// <param name="start">Aligned to a page.</param>
/// <param name="shareBytes">Whole pages.</param>
internal readonly unsafe struct Arrays(nint start, long shareBytes)
{
    private static readonly (double A, double B, double C) Initial = (1, 2, 5);

    public double* A => (double*)start;

    public double* B => (double*)(start + shareBytes);

    public double* C => (double*)(start + (2 * shareBytes));

    public nint Length => (nint)(shareBytes / sizeof(double));

    public static long BytesFor(long shareBytes) => Team.Arrays * shareBytes;

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Fill()
    {
        double* a = A, b = B, c = C;
        for (nint i = 0, length = Length; i < length; i++)
        {
            (a[i], b[i], c[i]) = (Initial.A * Mark(i), Initial.B * Mark(i), Initial.C * Mark(i));
        }
    }

    /// <summary>Whether every element is exactly what these operations leave. Running one again changes nothing, so their number does not matter.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public bool HoldResultOf(IEnumerable<MemoryOperation> operations)
    {
        var (x, y, z) = operations.Aggregate(Initial, (now, operation) => operation switch
        {
            MemoryOperation.Copy => now with { C = now.A },
            MemoryOperation.Scale => now with { B = Kernels.Scalar * now.C },
            MemoryOperation.Add => now with { C = now.A + now.B },
            _ => now with { A = now.B + (Kernels.Scalar * now.C) },
        });
        double* a = A, b = B, c = C;
        for (nint i = 0, length = Length; i < length; i++)
        {
            if (a[i] != x * Mark(i) || b[i] != y * Mark(i) || c[i] != z * Mark(i))
            {
                return false;
            }
        }

        return true;
    }

    // Differs from element to element, so that a misplaced store shows. Whole numbers of this size stay exact.
    private static double Mark(nint index) => index + 1;
}
