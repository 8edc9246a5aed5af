using System.Runtime.InteropServices;
using NumaIo.Model.Traces;
using static System.Buffers.Binary.BinaryPrimitives;

namespace NumaIo.Tracing.Etl;

/// <summary>A driver and its addresses, up to but not including <paramref name="End"/>.</summary>
internal sealed record KernelImage(ulong Start, ulong End, string Name)
{
    private const int LongestName = 255;

    public static bool IsKernel(ulong address) => (long)address < 0;

    /// <summary>Null for a user-mode image, whose name must not be kept.</summary>
    public static KernelImage? Read(ReadOnlySpan<byte> payload)
    {
        var start = ReadUInt64LittleEndian(payload);
        var end = start + ReadUInt64LittleEndian(payload[8..]);
        if (!IsKernel(start) || end <= start)
        {
            return null;
        }

        var text = MemoryMarshal.Cast<byte, char>(payload[56..]);
        var path = text.Contains('\0') ? text[..text.IndexOf('\0')] : text;
        var name = path[(path.LastIndexOfAny('\\', '/') + 1)..];
        return new(
            start,
            end,
            name.Length is 0 or > LongestName ? ModuleNames.Unknown : name.ToString().ToLowerInvariant()
        );
    }
}
