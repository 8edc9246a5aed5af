using System.Runtime.InteropServices;
using NumaIo.Model.Machines;
using NumaIo.Platform.Linux;

namespace NumaIo.Platform.Binding;

/// <summary>The CPUs of the calling thread, which a process that it starts inherits.</summary>
public static partial class LinuxAffinity
{
    // The largest kernels are built for 8,192 CPUs.
    private const int MaskWords = 8192 / 64;

    public static void Set(IReadOnlyList<CpuId> cpus)
    {
        var mask = new ulong[Math.Max(MaskWords, (cpus.Max(cpu => cpu.Index) / 64) + 1)];
        foreach (var cpu in cpus)
        {
            mask[cpu.Index / 64] |= 1UL << (cpu.Index % 64);
        }

        if (!Apply(mask))
        {
            throw new BindingException($"Linux refused to run a thread on CPUs {CpuId.Describe(cpus)} ({Marshal.GetLastPInvokeErrorMessage()}).");
        }
    }

    public static T While<T>(IReadOnlyList<CpuId> cpus, Func<T> action)
    {
        var before = new ulong[MaskWords];
        if (GetAffinity(0, MaskWords * sizeof(ulong), before) != 0)
        {
            throw new BindingException($"Linux does not report which CPUs a thread may use ({Marshal.GetLastPInvokeErrorMessage()}).");
        }

        Set(cpus);
        try
        {
            return action();
        }
        finally
        {
            Apply(before);
        }
    }

    private static bool Apply(ulong[] mask) => Libc.SetAffinity(0, (nuint)mask.Length * sizeof(ulong), mask) == 0;

    [LibraryImport("libc", EntryPoint = "sched_getaffinity", SetLastError = true)]
    private static partial int GetAffinity(int thread, nuint maskBytes, Span<ulong> mask);
}
