using static System.Buffers.Binary.BinaryPrimitives;

namespace NumaIo.Tracing.Etl;

/// <summary>The first event of a file, a TRACE_LOGFILE_HEADER.</summary>
internal sealed record EtlHeader
{
    public const int Length = Fields + 280;

    private const int Fields = EtlBuffers.HeaderLength + 32;
    private const uint CircularMode = 2;
    private const uint CompressedMode = 0x0400_0000;

    public required long StartTime { get; init; }

    public required double TicksPerSecond { get; init; }

    public required int Cpus { get; init; }

    public required long LostEvents { get; init; }

    public required long LostBuffers { get; init; }

    /// <summary>Null in a circular file, which keeps fewer than were written.</summary>
    public required long? Buffers { get; init; }

    /// <summary>Null in a compressed file, where each has its own.</summary>
    public required int? BufferLength { get; init; }

    /// <summary>A system event of either width, with the id 0, opens the first buffer.</summary>
    public static bool Opens(ReadOnlySpan<byte> file) =>
        file.Length >= EtlBuffers.HeaderLength
        && file[EtlBuffers.HeaderLength..] is [_, 0, 1 or 2, 0xC0, _, _, 0, 0, ..];

    public static EtlHeader Read(ReadOnlySpan<byte> file)
    {
        if (!Opens(file) || file.Length < Length)
        {
            throw TraceErrors.Unreadable("It has no whole ETL header. Copy the trace again.");
        }

        var fields = file[Fields..];
        var pointerSize = ReadUInt32LittleEndian(fields[44..]);
        if (pointerSize == 4)
        {
            throw TraceErrors.Unreadable("It is a 32-bit trace. Record on 64-bit Windows, or open this one in WPA.");
        }

        var ticksPerSecond = ReadUInt32LittleEndian(fields[272..]) switch
        {
            // The clock is the system time, the CPU's cycles, or the performance counter.
            2 => 1e7,
            3 => ReadUInt32LittleEndian(fields[52..]) * 1e6,
            _ => ReadInt64LittleEndian(fields[256..]),
        };
        var cpus = ReadInt32LittleEndian(fields[12..]);
        if (pointerSize != 8 || ticksPerSecond <= 0 || cpus is < 1 or > ushort.MaxValue)
        {
            throw TraceErrors.Unreadable("Its ETL header is damaged. Copy or record the trace again.");
        }

        var mode = ReadUInt32LittleEndian(fields[32..]);
        var bufferLength = ReadInt32LittleEndian(fields);
        return new()
        {
            StartTime = ReadInt64LittleEndian(file[(EtlBuffers.HeaderLength + 16)..]),
            TicksPerSecond = ticksPerSecond,
            Cpus = cpus,
            LostEvents = ReadUInt32LittleEndian(fields[48..]),
            LostBuffers = ReadUInt32LittleEndian(fields[276..]),
            Buffers = (mode & CircularMode) == 0 ? ReadUInt32LittleEndian(fields[36..]) : null,
            BufferLength = (mode & CompressedMode) == 0 && bufferLength >= 1024 ? bufferLength : null,
        };
    }

    public double SecondsAt(long time) => (time - StartTime) / TicksPerSecond;
}
