using System.Runtime.CompilerServices;
using static System.Buffers.Binary.BinaryPrimitives;

namespace NumaIo.Tracing.Etl;

internal enum EventId
{
    ImageLoad = 0x030A,
    Sample = 0x0F2E,
    IntervalAtStart = 0x0F49,
    IntervalAtEnd = 0x0F4A,
    ImageAtStart = 0x1403,
    ImageAtEnd = 0x1404,
    Stack = 0x1820,
    KeyDropped = 0x1823,
    KeyAtEnd = 0x1824,
    KernelStackKey = 0x1825,
}

/// <summary>Walks the 64-bit kernel events of one buffer, and steps over all others.</summary>
internal ref struct EtlEvents(ReadOnlySpan<byte> buffer)
{
    private const int SystemHeader = 2;
    private const int PerfInfoHeader = 0x11;
    private const int ShortestEvent = 8;

    private ReadOnlySpan<byte> rest = buffer;

    public EventId Id { get; private set; }

    public long Time { get; private set; }

    /// <summary>Long enough for the fixed fields of <see cref="Id"/>.</summary>
    public ReadOnlySpan<byte> Payload { get; private set; }

    /// <summary>The walk ended on bytes that are no event.</summary>
    public bool Damaged { get; private set; }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool MoveNext()
    {
        // Unused space is filled with ones.
        while (rest.Length >= ShortestEvent && ReadInt32LittleEndian(rest) != -1)
        {
            var start = rest;
            var type = start[2];
            int size = ReadUInt16LittleEndian(type is (>= 1 and <= 4) or 0x10 or PerfInfoHeader ? start[4..] : start);
            if (start[3] < 0x80 || size < ShortestEvent || size > start.Length)
            {
                Damaged = true;
                return false;
            }

            rest = start[Math.Min((size + 7) & ~7, start.Length)..];
            if (type is not (SystemHeader or PerfInfoHeader))
            {
                continue;
            }

            var header = type == SystemHeader ? 32 : 16;
            Id = (EventId)ReadUInt16LittleEndian(start[6..]);
            if (size < header + ShortestPayload(Id))
            {
                Damaged = true;
                return false;
            }

            Time = ReadInt64LittleEndian(start[(header / 2)..]);
            Payload = start[header..size];
            return true;
        }

        return false;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int ShortestPayload(EventId id) =>
        id switch
        {
            EventId.Sample or EventId.Stack => 16,
            EventId.KernelStackKey => 24,
            EventId.KeyDropped or EventId.KeyAtEnd or EventId.IntervalAtStart or EventId.IntervalAtEnd => 8,
            EventId.ImageLoad or EventId.ImageAtStart or EventId.ImageAtEnd => 56,
            _ => 0,
        };
}
