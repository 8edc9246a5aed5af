using static System.Buffers.Binary.BinaryPrimitives;

namespace NumaIo.Tracing.Etl;

/// <param name="Length">In the file, which may end sooner.</param>
/// <param name="Used">Once expanded. Both include the header.</param>
internal readonly record struct EtlBuffer(long Offset, int Length, int Used, ushort Cpu, bool Compressed);

/// <summary>Reads the buffers of a file, one at a time.</summary>
internal sealed class EtlBuffers(Stream file)
{
    public const int HeaderLength = 72;

    // ETW's own limit.
    private const int LongestBuffer = 16 << 20;

    // Real buffers shrink about tenfold. The bound keeps time and memory in proportion to the file.
    private const long MostExpansion = 1024;

    private const int WideCpuFlag = 0x20;
    private const int CompressedFlag = 0x40;

    private byte[] stored = [];
    private byte[] expanded = [];

    public long FileLength { get; } = file.Length;

    public ReadOnlySpan<byte> Bytes(long offset, int count)
    {
        var bytes = Room(ref stored, (int)Math.Clamp(FileLength - offset, 0, count));
        file.Position = offset;
        file.ReadExactly(bytes);
        return bytes;
    }

    /// <summary>Null when no buffer's header is there.</summary>
    public EtlBuffer? At(long offset)
    {
        var header = Bytes(offset, HeaderLength);
        if (header.Length < HeaderLength)
        {
            return null;
        }

        var (length, used) = (ReadInt32LittleEndian(header), ReadInt32LittleEndian(header[0x30..]));
        var flags = ReadUInt16LittleEndian(header[0x34..]);
        var cpu = (flags & WideCpuFlag) == 0 ? header[0x28] : ReadUInt16LittleEndian(header[0x28..]);
        return length is >= HeaderLength and <= LongestBuffer
            ? new(offset, length, used, cpu, (flags & CompressedFlag) != 0)
            : null;
    }

    /// <param name="events">Valid until the next call. Of a plain buffer that is cut, as much as is there.</param>
    public bool TryRead(EtlBuffer buffer, out ReadOnlySpan<byte> events)
    {
        events = [];
        var present = Math.Min(buffer.Length, FileLength - buffer.Offset);
        var most = buffer.Compressed ? Math.Min(present * MostExpansion, LongestBuffer) : buffer.Length;
        if (buffer.Used < HeaderLength || buffer.Used > most)
        {
            return false;
        }

        if (!buffer.Compressed)
        {
            events = Bytes(buffer.Offset + HeaderLength, buffer.Used - HeaderLength);
            return true;
        }

        var output = Room(ref expanded, buffer.Used - HeaderLength);
        if (!Lz77.TryExpand(Bytes(buffer.Offset + HeaderLength, buffer.Length - HeaderLength), output))
        {
            return false;
        }

        events = output;
        return true;
    }

    private static Span<byte> Room(ref byte[] array, int count)
    {
        if (array.Length < count)
        {
            array = new byte[Math.Max(count, 2 * array.Length)];
        }

        return array.AsSpan(0, count);
    }
}
