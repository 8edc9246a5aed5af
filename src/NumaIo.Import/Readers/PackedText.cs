using System.IO.Compression;
using System.Text;

namespace NumaIo.Import.Readers;

/// <summary>Text that waits, compressed, to be stored as UTF-8.</summary>
internal sealed class PackedText
{
    private readonly byte[] _packed;
    private readonly int _length;

    public PackedText(ReadOnlySpan<char> text)
    {
        var bytes = new byte[_length = Encoding.UTF8.GetByteCount(text)];
        Encoding.UTF8.GetBytes(text, bytes);
        var packed = new byte[BrotliEncoder.GetMaxCompressedLength(_length)];
        BrotliEncoder.TryCompress(bytes, packed, out var written, quality: 2, window: 16);
        _packed = packed[..written];
    }

    public byte[] Bytes()
    {
        var bytes = new byte[_length];
        BrotliDecoder.TryDecompress(_packed, bytes, out _);
        return bytes;
    }
}
