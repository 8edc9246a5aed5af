using System.Runtime.InteropServices;

namespace NumaIo.Platform.Processes;

/// <summary>Reads a pipe to its end on a thread of its own, so that the writer never blocks, and keeps only the start, or only the end.</summary>
internal sealed class PipeDrain
{
    // A descendant that left its family may hold the pipe open for ever.
    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(5);

    private readonly List<byte> kept = [];
    private readonly int limit;
    private readonly bool keepsEnd;
    private readonly Thread thread;

    public PipeDrain(Stream pipe, int limit, bool keepsEnd = false)
    {
        (this.limit, this.keepsEnd) = (limit, keepsEnd);
        thread = new(() => Drain(pipe)) { IsBackground = true, Name = "pipe" };
        thread.Start();
    }

    /// <summary>Call once the writer has ended.</summary>
    public byte[] Collect()
    {
        thread.Join(Patience);
        return SoFar();
    }

    public byte[] SoFar()
    {
        lock (kept)
        {
            return keepsEnd ? OutputEnd.Of(CollectionsMarshal.AsSpan(kept), limit) : [.. kept];
        }
    }

    private void Drain(Stream pipe)
    {
        using var owned = pipe;
        var buffer = new byte[64 << 10];
        try
        {
            for (int count; (count = pipe.Read(buffer)) > 0;)
            {
                lock (kept)
                {
                    kept.AddRange(buffer.AsSpan(0, keepsEnd ? count : Math.Min(count, limit - kept.Count)));
                    if (kept.Count > 3L * limit)
                    {
                        kept.RemoveRange(0, limit);
                    }
                }
            }
        }
        catch (IOException)
        {
            // A broken pipe is the end of the output.
        }
    }
}
