namespace NumaIo.Platform.Counters;

/// <summary>The bytes that each worker thread of a Linux process has moved, which tells apart files on one device.</summary>
public static class ThreadIo
{
    private const double LeastShare = 0.95;

    /// <summary>Of the newest threads, in the order started. Null when other threads do the I/O, as io_uring's own may.</summary>
    public static long[]? OfWorkers(int processId, int workers)
    {
        var process = $"/proc/{processId}";
        var total = Bytes(process);
        try
        {
            // The kernel lists threads in the order started. Their ids may have wrapped round.
            var name = IoCounters.Text($"{process}/comm");
            var moved = Directory
                .GetDirectories($"{process}/task")
                .Where(thread => IoCounters.Text($"{thread}/comm") == name)
                .TakeLast(workers)
                .Select(Bytes)
                .OfType<long>()
                .ToArray();
            return moved.Length == workers && moved.Sum() >= total * LeastShare ? moved : null;
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return null;
        }
    }

    private static long? Bytes(string folder) =>
        ProcessIo.Sum(IoCounters.Text($"{folder}/io"), "read_bytes", "write_bytes");
}
