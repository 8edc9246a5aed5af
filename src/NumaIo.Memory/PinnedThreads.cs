using System.Collections.Concurrent;
using System.Diagnostics;
using System.Runtime.ExceptionServices;
using NumaIo.Model.Memory;
using NumaIo.Platform.Binding;

namespace NumaIo.Memory;

/// <summary>Runs work on pinned threads, and notes whether they had their CPUs to themselves.</summary>
internal sealed class PinnedThreads(IMemoryHost host, CancellationToken cancel)
{
    // Windows counts CPU time in steps of 16 ms.
    private static readonly TimeSpan LongEnoughToTell = TimeSpan.FromSeconds(0.2);

    private readonly ConcurrentBag<double> _cpuShares = [];

    /// <summary>The least share of its time, from 0 to 1, that a timed thread spent running. Null when none ran long enough to tell.</summary>
    public double? LeastCpuShare => _cpuShares.IsEmpty ? null : _cpuShares.Min();

    /// <summary>Seconds from the first thread's start to the last one's end.</summary>
    public double Time(IReadOnlyList<Worker> workers, Action<int, CancellationToken> work)
    {
        var spans = new (long Start, long End)[workers.Count];
        Run(workers, (position, stop) =>
        {
            var before = host.ThreadTime();
            var start = Stopwatch.GetTimestamp();
            work(position, stop);
            spans[position] = (start, Stopwatch.GetTimestamp());
            if (Stopwatch.GetElapsedTime(start) is var elapsed && elapsed > LongEnoughToTell)
            {
                _cpuShares.Add((host.ThreadTime() - before) / elapsed);
            }
        });
        return (spans.Max(span => span.End) - spans.Min(span => span.Start)) / (double)Stopwatch.Frequency;
    }

    /// <summary>Runs the work for each worker on a new thread on its CPU. They start together, and the first failure stops the rest and is thrown.</summary>
    public void Run(IReadOnlyList<Worker> workers, Action<int, CancellationToken> work)
    {
        using var stop = CancellationTokenSource.CreateLinkedTokenSource(cancel);
        using var pinned = new Barrier(workers.Count);
        ExceptionDispatchInfo? failure = null;
        void Serve(int position)
        {
            try
            {
                host.Pin(workers[position].Cpu.Id);
                pinned.SignalAndWait(stop.Token);
                work(position, stop.Token);
            }
            catch (Exception error)
            {
                Interlocked.CompareExchange(ref failure, ExceptionDispatchInfo.Capture(error), null);
                stop.Cancel();
            }
        }

        var threads = workers.Select((_, position) => new Thread(() => Serve(position)) { IsBackground = true, Name = "memory" }).ToList();
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        failure?.Throw();
    }
}
