using System.Buffers.Binary;
using System.Text;

namespace NumaIo.Platform.Probing;

/// <summary>What a native call wrote. Reading outside it throws <see cref="InvalidDataException"/>.</summary>
internal readonly struct RawBuffer(ReadOnlyMemory<byte> bytes)
{
    public int Length => bytes.Length;

    public RawBuffer Slice(long offset, long length) => offset >= 0 && length >= 0 && offset + length <= bytes.Length
        ? new(bytes.Slice((int)offset, (int)length))
        : throw new InvalidDataException($"the answer has {bytes.Length} bytes, too few for {length} at offset {offset}");

    public IReadOnlyList<RawBuffer> Entries(long offset, long count, int entryBytes)
    {
        var all = Slice(offset, count * entryBytes);
        return [.. Enumerable.Range(0, (int)count).Select(position => all.Slice(position * entryBytes, entryBytes))];
    }

    /// <summary>The whole buffer as an array. A part of an entry at the end is an error.</summary>
    public IReadOnlyList<RawBuffer> Entries(int entryBytes) => Entries(0, (Length + entryBytes - 1) / entryBytes, entryBytes);

    /// <summary>Records that each give their own size.</summary>
    public IReadOnlyList<RawBuffer> Records(int sizeOffset)
    {
        List<RawBuffer> records = [];
        for (var offset = 0; offset < Length; offset += records[^1].Length)
        {
            var size = U32(offset + sizeOffset);
            records.Add(size >= 8 ? Slice(offset, size) : throw new InvalidDataException($"the record at offset {offset} has a size of {size}"));
        }

        return records;
    }

    public byte U8(int offset) => Span(offset, 1)[0];

    public ushort U16(int offset) => BinaryPrimitives.ReadUInt16LittleEndian(Span(offset, 2));

    public uint U32(int offset) => BinaryPrimitives.ReadUInt32LittleEndian(Span(offset, 4));

    public ulong U64(int offset) => BinaryPrimitives.ReadUInt64LittleEndian(Span(offset, 8));

    public int I32(int offset) => (int)U32(offset);

    public long I64(int offset) => (long)U64(offset);

    public Guid Guid(int offset) => new(Span(offset, 16));

    /// <summary>A padded or zero-ended ASCII field; null when it is blank.</summary>
    public string? Ascii(long offset, long length) => Printable(Encoding.Latin1.GetString(Span(offset, length)));

    /// <summary>The first UTF-16 string; null when it is blank.</summary>
    public string? Text() => Printable(Encoding.Unicode.GetString(bytes.Span));

    public string[] TextList() => Encoding.Unicode.GetString(bytes.Span).Split('\0', StringSplitOptions.RemoveEmptyEntries);

    public string[] Utf8Lines() => Encoding.UTF8.GetString(bytes.Span).Split('\n', StringSplitOptions.RemoveEmptyEntries);

    private static string? Printable(string text) =>
        string.Concat(text.TakeWhile(letter => letter != '\0').Where(letter => !char.IsControl(letter))).Trim() is { Length: > 0 } printable ? printable : null;

    private ReadOnlySpan<byte> Span(long offset, long length) => Slice(offset, length).Whole();

    private ReadOnlySpan<byte> Whole() => bytes.Span;
}
