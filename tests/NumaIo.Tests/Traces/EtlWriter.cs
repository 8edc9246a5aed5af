using System.Runtime.InteropServices;
using System.Text;

namespace NumaIo.Tests.Traces;

/// <summary>Lays out a synthetic ETL file as Windows does: each CPU fills a buffer, which is written when it is full.</summary>
internal sealed class EtlWriter(Stream file, int cpus = 4, bool compressed = false, int bufferLength = 1024)
{
    public const long Start = 5_000_000_000;
    public const long Millisecond = 10_000;
    public const int HeaderFields = 104;

    private readonly byte[][] buffers = [.. Enumerable.Range(0, cpus).Select(_ => new byte[bufferLength])];
    private readonly int[] used = new int[cpus];
    private int written;

    /// <summary>The length that the file would have without compression.</summary>
    public long PlainBytes => (written + 1L) * bufferLength;

    public void Interval(uint ticks = (uint)Millisecond) => Event(0, Start, 0x0F49, [(ulong)ticks << 32, ticks]);

    public void Image(string path, ulong start, ulong size, int id = 0x1403, long time = Start)
    {
        var payload = new ulong[7 + (path.Length / 4) + 1];
        (payload[0], payload[1]) = (start, size);
        Encoding.Unicode.GetBytes(path, MemoryMarshal.AsBytes(payload.AsSpan(7)));
        Event(0, time, id, [0, .. payload], system: true);
    }

    /// <param name="flags">1 in a DPC, 2 in an interrupt.</param>
    public void Sample(int cpu, long time, ulong address, uint thread = 7, int flags = 0) =>
        Event(cpu, time, 0x0F2E, [address, thread | (1UL << 32) | ((ulong)flags << 48)]);

    public void Stack(int cpu, long time, params ulong[] frames) =>
        Event(cpu, time + 1, 0x1820, [(ulong)time, 4, .. frames]);

    public void Key(int cpu, long time, ulong key, int id = 0x1825) => Event(cpu, time + 1, id, [(ulong)time, 4, key]);

    public void Define(int cpu, long time, ulong key, ulong[] frames, int id = 0x1823) =>
        Event(cpu, time, id, [key, .. frames]);

    /// <summary>A provider's event, which keeps its odd size first, and has a sample's id where the kernel's events do.</summary>
    public void Foreign(int cpu) => Append(cpu, [0x0F2E_0000_C013_0015, ulong.MaxValue, 0]);

    public void Flush(int cpu)
    {
        if (used[cpu] == 0)
        {
            return;
        }

        var buffer = buffers[cpu];
        var events = buffer.AsSpan(72, used[cpu]);
        var packed = compressed ? Lz77Packer.Pack(events) : null;
        buffer.AsSpan(72 + used[cpu]).Fill(0xFF);
        Put(buffer, 0, packed is null ? bufferLength : 72 + packed.Length);
        Put(buffer, 0x28, cpu);
        Put(buffer, 0x30, 72 + used[cpu]);
        Put(buffer, 0x34, compressed ? 0x60 : 0x20);
        file.Position = Math.Max(file.Position, bufferLength);
        file.Write(buffer, 0, 72);
        file.Write(packed ?? buffer.AsSpan(72));
        used[cpu] = 0;
        written++;
    }

    public void Finish(int lostEvents = 0, int lostBuffers = 0)
    {
        for (var cpu = 0; cpu < cpus; cpu++)
        {
            Flush(cpu);
        }

        var first = new byte[bufferLength];
        Put(first, 0, bufferLength);
        Put(first, 0x30, HeaderFields + 280);
        Put(first, 72, 0xC002_0002);
        Put(first, 76, 32 + 280);
        Put(first, 88, Start);
        Put(first, HeaderFields, bufferLength);
        Put(first, HeaderFields + 12, cpus);
        Put(first, HeaderFields + 32, compressed ? 0x0400_0001 : 1);
        Put(first, HeaderFields + 36, written + 1);
        Put(first, HeaderFields + 44, 8);
        Put(first, HeaderFields + 48, lostEvents);
        Put(first, HeaderFields + 256, 1000 * Millisecond);
        Put(first, HeaderFields + 272, 1);
        Put(first, HeaderFields + 276, lostBuffers);
        file.Position = 0;
        file.Write(first);
    }

    public static void Put<T>(byte[] bytes, int at, T value)
        where T : struct => MemoryMarshal.Write(bytes.AsSpan(at), in value);

    // A system header has the thread before the time, and a word after it, which the caller gives.
    private void Event(int cpu, long time, int id, ulong[] payload, bool system = false)
    {
        var marker = ((ulong)id << 48) | ((ulong)(8 * (payload.Length + (system ? 3 : 2))) << 32) | 0xC000_0002;
        Append(
            cpu,
            system ? [marker | 0x02_0000, 0, (ulong)time, .. payload] : [marker | 0x11_0000, (ulong)time, .. payload]
        );
    }

    private void Append(int cpu, ulong[] words)
    {
        if (72 + used[cpu] + (8 * words.Length) > bufferLength)
        {
            Flush(cpu);
        }

        MemoryMarshal.AsBytes(words.AsSpan()).CopyTo(buffers[cpu].AsSpan(72 + used[cpu]));
        used[cpu] += 8 * words.Length;
    }
}
