using System.Runtime.InteropServices;

namespace NumaIo.WineHook;

/// <summary>
/// Lets a thread catch more than one exception under Wine 8.
/// Wine lists its unwind frames at gs:[0] and prunes them in RtlRestoreContext. .NET 8 leaves a catch block without that call,
/// so the next exception follows a dead frame and the process hangs. This handler empties the list before each exception.
/// </summary>
internal static class WineExceptions
{
    private const uint CommitAndReserve = 0x3000;
    private const uint ExecuteReadWrite = 0x40;

    // Machine code, because managed code cannot run while the runtime is raising an exception.
    private static readonly byte[] Handler =
    [
        0x48,
        0x8B,
        0x01, // mov rax, [rcx]: the exception record
        0x80,
        0x78,
        0x03,
        0xE0, // cmp byte [rax+3], 0xE0: a .NET or C++ exception?
        0x74,
        0x08, // je empty
        0x81,
        0x38,
        0x78,
        0x56,
        0x34,
        0x02, // cmp dword [rax], 0x02345678: the JIT's own?
        0x75,
        0x0D, // jne done
        0x65,
        0x48,
        0xC7,
        0x04,
        0x25,
        0,
        0,
        0,
        0,
        0xFF,
        0xFF,
        0xFF,
        0xFF, // empty: mov gs:[0], -1
        0x31,
        0xC0,
        0xC3, // done: return EXCEPTION_CONTINUE_SEARCH
    ];

    public static void Install()
    {
        var code = VirtualAlloc(0, Handler.Length, CommitAndReserve, ExecuteReadWrite);
        Marshal.Copy(Handler, 0, code, Handler.Length);
        _ = AddVectoredExceptionHandler(first: 1, code);
    }

    [DllImport("kernel32")]
    private static extern nint VirtualAlloc(nint address, nint size, uint type, uint protection);

    [DllImport("kernel32")]
    private static extern nint AddVectoredExceptionHandler(uint first, nint handler);
}
