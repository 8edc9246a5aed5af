using System.Runtime.InteropServices;
using NumaIo.Model.Machines;
using NumaIo.Platform.Linux;

namespace NumaIo.Platform.Binding;

internal sealed unsafe partial class LinuxMemoryHost : IMemoryHost
{
    private const int ReadWrite = 3;
    private const int PrivateAnonymous = 0x22;
    private const int AdviseHugePages = 14;
    private const int PolicyBind = 2;
    private const int ThreadClock = 3;
    private const int NotPermitted = 1;
    private const int NoSuchCall = 38;
    private const long HugePage = 2 << 20;

    private static readonly string[] Reclaimable = ["MemFree", "Active(file)", "Inactive(file)"];

    // The C library has no wrappers for these, and libnuma may not be installed.
    private static readonly (nint Mbind, nint MovePages) Calls = RuntimeInformation.ProcessArchitecture switch
    {
        Architecture.X64 => (237, 279),
        Architecture.Arm64 => (235, 239),
        _ => (-1, -1),
    };

    public void Pin(CpuId cpu) => LinuxAffinity.Set([cpu]);

    public TimeSpan ThreadTime()
    {
        Span<long> time = stackalloc long[2];
        _ = ClockTime(ThreadClock, time);
        return TimeSpan.FromSeconds(time[0] + (time[1] / 1e9));
    }

    public long FreeBytes() => ProcessMemory.FreeBytes();

    public long? FreeBytes(int node)
    {
        var path = $"/sys/devices/system/node/node{node}/meminfo";
        return File.Exists(path) ? ParseFreeBytes(File.ReadAllText(path)) : null;
    }

    /// <summary>The page cache counts as free, since the kernel drops it for bound memory.</summary>
    internal static long? ParseFreeBytes(string meminfo)
    {
        var sizes = meminfo.Split('\n').Select(SysFs.Words)
            .Where(words => words.Length > 3 && Reclaimable.Contains(words[2].TrimEnd(':')))
            .Select(words => SysFs.ParseNumber(words[3])).ToList();
        return sizes.Count == 0 ? null : sizes.Sum() * 1024;
    }

    public Allocation Allocate(long bytes, int node)
    {
        // Only whole, aligned stretches can become huge pages.
        bytes = (bytes + HugePage - 1) / HugePage * HugePage;
        var mapped = Map(0, (nuint)(bytes + HugePage), ReadWrite, PrivateAnonymous, -1, 0);
        if (mapped == -1)
        {
            throw new BindingException($"Linux refused the memory ({Marshal.GetLastPInvokeErrorMessage()}).");
        }

        var address = (nint)((mapped + HugePage - 1) / HugePage * HugePage);
        _ = Unmap(mapped, (nuint)(address - mapped));
        _ = Unmap((nint)(address + bytes), (nuint)(mapped + HugePage - address));
        _ = Advise(address, (nuint)bytes, AdviseHugePages);

        var mask = new ulong[(node / 64) + 2];
        mask[node / 64] = 1UL << (node % 64);
        fixed (ulong* nodes = mask)
        {
            if (SystemCall(Calls.Mbind, address, (nint)bytes, PolicyBind, (nint)nodes, mask.Length * 64, 0) == 0)
            {
                return new(address, bytes, Bound: true);
            }
        }

        // A kernel without NUMA, or a container's system call filter.
        var error = Marshal.GetLastPInvokeError();
        if (error is NoSuchCall or NotPermitted)
        {
            return new(address, bytes, Bound: false);
        }

        _ = Unmap(address, (nuint)bytes);
        throw new BindingException($"Linux refused to bind memory to node {node} ({Marshal.GetPInvokeErrorMessage(error)}). A cpuset may forbid that node.");
    }

    public void Free(Allocation allocation) => _ = Unmap(allocation.Address, (nuint)allocation.Bytes);

    public bool[]? AreOnNode(nint[] addresses, int node)
    {
        var found = new int[addresses.Length];
        fixed (nint* pages = addresses)
        fixed (int* status = found)
        {
            // With no nodes to move to, it only reports.
            return SystemCall(Calls.MovePages, 0, addresses.Length, (nint)pages, 0, (nint)status, 0) == 0 ? Array.ConvertAll(found, actual => actual == node) : null;
        }
    }

    [LibraryImport("libc", EntryPoint = "mmap", SetLastError = true)]
    private static partial nint Map(nint address, nuint bytes, int protection, int flags, int file, nint offset);

    [LibraryImport("libc", EntryPoint = "clock_gettime")]
    private static partial int ClockTime(int clock, Span<long> secondsAndNanoseconds);

    [LibraryImport("libc", EntryPoint = "munmap")]
    private static partial int Unmap(nint address, nuint bytes);

    [LibraryImport("libc", EntryPoint = "madvise")]
    private static partial int Advise(nint address, nuint bytes, int advice);

    [LibraryImport("libc", EntryPoint = "syscall", SetLastError = true)]
    private static partial nint SystemCall(nint number, nint first, nint second, nint third, nint fourth, nint fifth, nint sixth);
}
