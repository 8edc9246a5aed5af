using System.Runtime.InteropServices;

namespace NumaIo.WineHook;

internal static class Kernel32
{
    private const uint ExecuteReadWrite = 0x40;

    /// <summary>Overwrites the start of an exported function, in this process, with: mov rax, replacement; jmp rax.</summary>
    public static unsafe void Replace(string name, void* replacement)
    {
        var original = NativeLibrary.GetExport(NativeLibrary.Load("kernel32.dll"), name);
        byte[] jump = [0x48, 0xB8, .. BitConverter.GetBytes((long)replacement), 0xFF, 0xE0];
        _ = VirtualProtect(original, jump.Length, ExecuteReadWrite, out _);
        Marshal.Copy(jump, 0, original, jump.Length);
    }

    [DllImport("kernel32")]
    private static extern int VirtualProtect(nint address, nint size, uint protection, out uint before);
}
