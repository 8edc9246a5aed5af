using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Buffers.Binary.BinaryPrimitives;

namespace NumaIo.Tracing.Etl;

/// <summary>The plain LZ77 of [MS-XCA]: 32 flags, highest first, each for a literal byte (0) or a match (1).</summary>
internal static class Lz77
{
    private const int Block = 16;

    /// <summary>False when the input is damaged, or ends before the output is full.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static bool TryExpand(ReadOnlySpan<byte> input, Span<byte> output)
    {
        var (read, written, spareNibble) = (0, 0, -1);

        // The flags fill the top half. A 1 below them marks their end.
        const ulong Spent = 1UL << 63;
        var flags = Spent;
        while (written < output.Length)
        {
            if (flags == Spent)
            {
                if (input.Length - read < 4)
                {
                    return false;
                }

                flags = ((ulong)ReadUInt32LittleEndian(input[read..]) << 32) | (1UL << 31);
                read += 4;
            }

            var literals = Math.Min(BitOperations.LeadingZeroCount(flags), output.Length - written);
            if (input.Length - read < literals)
            {
                return false;
            }

            CopyLiterals(input[read..], output[written..], literals);
            read += literals;
            written += literals;
            flags <<= literals;
            if (flags == Spent || written == output.Length)
            {
                continue;
            }

            if (input.Length - read < 2)
            {
                return false;
            }

            int match = ReadUInt16LittleEndian(input[read..]);
            read += 2;
            flags <<= 1;
            var distance = (match >> 3) + 1;
            var length = (match & 7) < 7 ? (match & 7) + 3 : LongLength(input, ref read, ref spareNibble);
            if (length < 3 || length > output.Length - written || distance > written)
            {
                return false;
            }

            CopyMatch(output, written, distance, (int)length);
            written += (int)length;
        }

        return true;
    }

    /// <summary>A length of 10 or more: half a byte, then 1, 2 and 4 bytes as each overflows. 0 when the input ends.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static long LongLength(ReadOnlySpan<byte> input, ref int read, ref int spareNibble)
    {
        var nibble = spareNibble;
        spareNibble = -1;
        if (nibble < 0)
        {
            if (read == input.Length)
            {
                return 0;
            }

            nibble = input[read] & 15;
            spareNibble = input[read++] >> 4;
        }

        if (nibble < 15)
        {
            return nibble + 10;
        }

        switch (input[read..])
        {
            case [< 255 and var small, ..]:
                read += 1;
                return small + 25;
            case [255, 0, 0, _, _, _, _, ..]:
                read += 7;
                return ReadUInt32LittleEndian(input[(read - 4)..]) + 3L;
            case [255, var low, var high, ..] when (low | high) != 0:
                read += 3;
                return (low | (high << 8)) + 3;
            default:
                return 0;
        }
    }

    // Most runs are a few bytes. One whole block is quicker, and its excess is overwritten by what follows.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void CopyLiterals(ReadOnlySpan<byte> from, Span<byte> to, int count)
    {
        if (count <= Block && from.Length >= Block && to.Length >= Block)
        {
            Vector128.Create(from).CopyTo(to);
        }
        else
        {
            from[..count].CopyTo(to);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void CopyMatch(Span<byte> output, int at, int distance, int length)
    {
        var end = at + length;
        if (distance >= Math.Min(length, Block) && output.Length - end >= Block)
        {
            for (; at < end; at += Block)
            {
                Vector128.Create<byte>(output[(at - distance)..]).CopyTo(output[at..]);
            }

            return;
        }

        for (; at < end; at++)
        {
            output[at] = output[at - distance];
        }
    }
}
