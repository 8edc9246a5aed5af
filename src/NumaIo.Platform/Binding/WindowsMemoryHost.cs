using System.Runtime.InteropServices;
using NumaIo.Model.Machines;

namespace NumaIo.Platform.Binding;

internal sealed partial class WindowsMemoryHost : IMemoryHost
{
    private const nint ThisProcess = -1;
    private const nint ThisThread = -2;
    private const uint CommitAndReserve = 0x3000;
    private const uint Release = 0x8000;
    private const uint ReadWrite = 4;

    public void Pin(CpuId cpu)
    {
        if (!SetThreadGroupAffinity(ThisThread, WindowsAffinity.Encode([cpu])[0], 0))
        {
            throw new BindingException(
                $"Windows refused to run a thread on CPU {cpu} (error {Marshal.GetLastPInvokeError()})."
            );
        }
    }

    public TimeSpan ThreadTime() =>
        GetThreadTimes(ThisThread, out _, out _, out var kernel, out var user) ? new(kernel + user) : TimeSpan.Zero;

    public long FreeBytes() => ProcessMemory.FreeBytes();

    // GetNumaAvailableMemoryNodeEx leaves out standby pages, which can be had. A node that is really short fails the check of its pages.
    public long? FreeBytes(int node) => null;

    // The node is only a preference to Windows, so where the pages landed must be checked.
    public Allocation Allocate(long bytes, int node) =>
        VirtualAllocExNuma(ThisProcess, 0, (nuint)bytes, CommitAndReserve, ReadWrite, (uint)node)
            is not 0
                and var address
            ? new(address, bytes, Bound: true)
            : throw new BindingException(
                $"Windows refused the memory on node {node} (error {Marshal.GetLastPInvokeError()})."
            );

    public void Free(Allocation allocation) => _ = VirtualFree(allocation.Address, 0, Release);

    public bool[]? AreOnNode(nint[] addresses, int node)
    {
        // PSAPI_WORKING_SET_EX_INFORMATION is an address, then its attributes.
        nint[] entries = [.. addresses.SelectMany(address => new[] { address, 0 })];

        return K32QueryWorkingSetEx(ThisProcess, entries, entries.Length * nint.Size)
            ? [.. entries.Chunk(2).Select(entry => IsOnNode(entry[1], node))]
            : null;
    }

    /// <summary>Reads a PSAPI_WORKING_SET_EX_BLOCK: bit 0 is Valid, and bits 16 to 21 are the node.</summary>
    internal static bool IsOnNode(long attributes, int node) =>
        (attributes & 1) == 1 && ((attributes >> 16) & 0x3F) == (node & 0x3F);

    [LibraryImport("kernel32.dll", SetLastError = true)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool SetThreadGroupAffinity(nint thread, [In] byte[] affinity, nint previous);

    [LibraryImport("kernel32.dll")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool GetThreadTimes(
        nint thread,
        out long created,
        out long ended,
        out long kernel,
        out long user
    );

    [LibraryImport("kernel32.dll", SetLastError = true)]
    private static partial nint VirtualAllocExNuma(
        nint process,
        nint address,
        nuint bytes,
        uint type,
        uint protection,
        uint node
    );

    [LibraryImport("kernel32.dll")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool VirtualFree(nint address, nuint bytes, uint type);

    [LibraryImport("kernel32.dll")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool K32QueryWorkingSetEx(nint process, [In, Out] nint[] entries, int bytes);
}
