using System.Runtime.InteropServices;

namespace NumaIo.Tests.Traces;

/// <summary>A greedy compressor for the plain LZ77 of [MS-XCA].</summary>
internal sealed class Lz77Packer
{
    private readonly List<byte> output = [];
    private int flagsAt;
    private int flagCount = 32;
    private int nibbleAt = -1;

    public static byte[] Pack(ReadOnlySpan<byte> input)
    {
        var packer = new Lz77Packer();
        var latest = new int[1 << 14];
        for (var at = 0; at < input.Length; )
        {
            var (from, length) = (0, 0);
            if (input.Length - at >= 4)
            {
                ref var slot = ref latest[(MemoryMarshal.Read<uint>(input[at..]) * 2654435761) >> 18];
                (from, slot) = (slot, at);
                length = at - from is > 0 and <= 8192 ? input[at..].CommonPrefixLength(input[from..]) : 0;
            }

            packer.Flag(length >= 3);
            if (length >= 3)
            {
                packer.Match(at - from, length - 3);
                at += length;
            }
            else
            {
                packer.output.Add(input[at++]);
            }
        }

        // The spare flags are ones, and there is at least one.
        do
        {
            packer.Flag(true);
        } while (packer.flagCount < 32);
        return [.. packer.output];
    }

    private void Flag(bool match)
    {
        if (flagCount == 32)
        {
            (flagsAt, flagCount) = (output.Count, 0);
            Add(0, 4);
        }

        var bit = 31 - flagCount++;
        output[flagsAt + (bit / 8)] |= (byte)((match ? 1 : 0) << (bit % 8));
    }

    private void Match(int distance, int extra)
    {
        Add(((distance - 1) << 3) | Math.Min(extra, 7), 2);
        if (extra < 7)
        {
            return;
        }

        var nibble = Math.Min(extra - 7, 15);
        if (nibbleAt < 0)
        {
            nibbleAt = output.Count;
            Add(nibble, 1);
        }
        else
        {
            output[nibbleAt] |= (byte)(nibble << 4);
            nibbleAt = -1;
        }

        if (extra >= 22)
        {
            Add(Math.Min(extra - 22, 255), 1);
        }

        if (extra > ushort.MaxValue)
        {
            Add(0, 2);
            Add(extra, 4);
        }
        else if (extra >= 22 + 255)
        {
            Add(extra, 2);
        }
    }

    private void Add(int value, int bytes)
    {
        for (var index = 0; index < bytes; index++)
        {
            output.Add((byte)(value >> (8 * index)));
        }
    }
}
