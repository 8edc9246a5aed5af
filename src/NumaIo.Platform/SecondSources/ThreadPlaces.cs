using System.Runtime.InteropServices;
using NumaIo.Model.Machines;
using NumaIo.Platform.Binding;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.SecondSources;

/// <summary>Where the system says that a thread is running.</summary>
public sealed record ThreadPlace(CpuId Cpu, int? Node);

/// <param name="Ran">Null when the system refused to pin it.</param>
public sealed record PinnedThread(CpuId Asked, ThreadPlace? Ran, string? Refusal = null);

/// <summary>Places threads as NumaIo does, and asks each where it really runs.</summary>
public static partial class ThreadPlaces
{
    private const int Wanderers = 8;
    private const int Looks = 10;

    public static Reading<PinnedThread[]> Pinned(IProbes probes, IEnumerable<CpuId> cpus) =>
        probes.Record("self-test|pinned threads", () => Readings.AtOnce(cpus, Pin));

    /// <summary>The CPUs on which unpinned threads were seen while NumaIo kept off the busy ones.</summary>
    public static Reading<CpuId[]> KeptOff(IProbes probes, IReadOnlyCollection<CpuId> busy) =>
        probes.Record<CpuId[]>("self-test|threads kept off", () =>
        {
            using var absence = Hosts.Current.KeepOff(busy);
            if (OperatingSystem.IsWindows() && !HasDefaultCpuSets())
            {
                throw new BindingException("Windows did not take the CPU sets");
            }

            return
            [
                .. Readings.AtOnce(Enumerable.Range(0, Wanderers), _ => Wander()).SelectMany(seen => seen).Distinct(),
            ];
        });

    private static PinnedThread Pin(CpuId cpu)
    {
        try
        {
            IMemoryHost.Current.Pin(cpu);
            return new(cpu, Here());
        }
        catch (BindingException refusal)
        {
            return new(cpu, null, refusal.Message);
        }
    }

    private static List<CpuId> Wander() => [.. Enumerable.Range(0, Looks).Select(_ => Here().Cpu)];

    private static ThreadPlace Here()
    {
        // The scheduler chooses a CPU anew when a thread wakes.
        Thread.Sleep(1);
        if (!OperatingSystem.IsWindows())
        {
            return GetCpu(out var cpu, out var node) == 0
                ? new(new(0, cpu), node)
                : throw new IOException(Marshal.GetLastPInvokeErrorMessage());
        }

        // PROCESSOR_NUMBER: the group in 16 bits, then the CPU in 8.
        GetCurrentProcessorNumberEx(out var number);
        var known = GetNumaProcessorNodeEx(in number, out var home) && home != ushort.MaxValue;
        return new(new((ushort)number, (byte)(number >> 16)), known ? home : null);
    }

    // With no room for the ids, the call only counts them.
    private static bool HasDefaultCpuSets()
    {
        var count = 0;
        _ = GetProcessDefaultCpuSets(Kernel32.CurrentProcess, 0, 0, ref count);
        return count > 0;
    }

    [LibraryImport("libc", EntryPoint = "getcpu", SetLastError = true)]
    private static partial int GetCpu(out int cpu, out int node);

    [LibraryImport("kernel32.dll")]
    private static partial void GetCurrentProcessorNumberEx(out uint number);

    [LibraryImport("kernel32.dll")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool GetNumaProcessorNodeEx(in uint number, out ushort node);

    [LibraryImport("kernel32.dll")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool GetProcessDefaultCpuSets(nint process, nint ids, int room, ref int count);
}
