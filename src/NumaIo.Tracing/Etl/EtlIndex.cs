using System.Runtime.CompilerServices;
using NumaIo.Model.Text;
using static System.Buffers.Binary.BinaryPrimitives;

namespace NumaIo.Tracing.Etl;

/// <summary>The first pass over a file: its drivers, its interval, its damage, and when each buffer starts.</summary>
internal sealed class EtlIndex
{
    private const int MostImages = 10_000;

    private readonly long damagedBuffers;
    private readonly long unreadBytes;
    private readonly bool cut;

    public EtlIndex(EtlBuffers file, EtlHeader header)
    {
        long offset = 0;
        long seen = 0;
        for (; offset < file.FileLength; seen++)
        {
            var buffer = file.At(offset);
            if (buffer is { } found && (found.Compressed || offset == 0 || HasUsualLength(found, file, header)))
            {
                damagedBuffers += file.TryRead(found, out var events) && Scan(found, events) ? 0 : 1;
                offset += found.Length;
            }
            else if (header.BufferLength is { } length)
            {
                damagedBuffers++;
                offset += length - (offset % length);
            }
            else
            {
                // Nothing says where the next compressed buffer starts.
                unreadBytes = file.FileLength - offset;
                break;
            }
        }

        cut = unreadBytes == 0 && (offset > file.FileLength || seen < header.Buffers);
        Buffers.Sort((a, b) => (a.Start, a.Buffer.Offset).CompareTo((b.Start, b.Buffer.Offset)));
    }

    /// <summary>Those with samples or stacks, by the time of their earliest.</summary>
    public List<(long Start, EtlBuffer Buffer)> Buffers { get; } = [];

    public HashSet<KernelImage> Images { get; } = [];

    /// <summary>More than one when it changed during the trace.</summary>
    public HashSet<double> IntervalsInSeconds { get; } = [];

    public IEnumerable<string> Warnings()
    {
        if (cut)
        {
            yield return "The trace is cut short, so only its start is counted. Check that the disk had room and that the copy is whole.";
        }

        if (unreadBytes > 0)
        {
            yield return $"The trace is cut or damaged, and its last {Display.Number(unreadBytes)} bytes are left out. Copy or record it again.";
        }

        if (damagedBuffers > (cut ? 1 : 0))
        {
            yield return $"Damaged buffers, which are left out wholly or in part: {Display.Number(damagedBuffers)}. Copy or record the trace again.";
        }
    }

    // A wrong length would swallow whole buffers. An odd one is believed only if it leads to another buffer.
    private static bool HasUsualLength(EtlBuffer buffer, EtlBuffers file, EtlHeader header)
    {
        var end = buffer.Offset + buffer.Length;
        return header.BufferLength is not { } usual
            || buffer.Length == usual
            || (buffer.Length < usual && (end == file.FileLength || file.At(end) is not null));
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private bool Scan(EtlBuffer buffer, ReadOnlySpan<byte> bytes)
    {
        var start = long.MaxValue;
        var events = new EtlEvents(bytes);
        while (events.MoveNext())
        {
            switch (events.Id)
            {
                case EventId.Sample
                or EventId.Stack
                or EventId.KernelStackKey
                or EventId.KeyDropped
                or EventId.KeyAtEnd:
                    start = Math.Min(start, events.Time);
                    break;
                case EventId.ImageLoad or EventId.ImageAtStart or EventId.ImageAtEnd:
                    AddImage(events.Payload);
                    break;
                case EventId.IntervalAtStart or EventId.IntervalAtEnd:
                    AddInterval(events.Payload);
                    break;
            }
        }

        if (start != long.MaxValue)
        {
            Buffers.Add((start, buffer));
        }

        return !events.Damaged;
    }

    private void AddImage(ReadOnlySpan<byte> payload)
    {
        if (KernelImage.Read(payload) is { } image && Images.Add(image))
        {
            TraceErrors.ThrowIfOver(Images.Count, MostImages, "drivers");
        }
    }

    private void AddInterval(ReadOnlySpan<byte> payload)
    {
        // Source 0 is the timer; the others are the CPU's counters.
        var (source, ticks) = (ReadUInt32LittleEndian(payload), ReadUInt32LittleEndian(payload[4..]));
        if (source == 0 && ticks > 0 && IntervalsInSeconds.Count < 2)
        {
            IntervalsInSeconds.Add(ticks / 1e7);
        }
    }
}
