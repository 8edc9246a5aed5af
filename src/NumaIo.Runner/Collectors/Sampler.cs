using System.Diagnostics;

namespace NumaIo.Runner.Collectors;

/// <summary>Takes a sample at a fixed period, beside the thread that times the run.</summary>
internal sealed class Sampler : IDisposable
{
    private readonly PeriodicTimer _timer;
    private readonly Task _loop;

    /// <param name="sample">Is given the time since the sampler was made.</param>
    public Sampler(TimeSpan period, Action<TimeSpan> sample)
    {
        _timer = new(period);
        _loop = Loop(Stopwatch.GetTimestamp(), sample);
    }

    /// <summary>Takes no more samples, and does not wait for one that has begun.</summary>
    public void Dispose() => _timer.Dispose();

    /// <summary>Waits for the last sample, and throws what any threw.</summary>
    public void Join()
    {
        Dispose();
        _loop.GetAwaiter().GetResult();
    }

    private async Task Loop(long began, Action<TimeSpan> sample)
    {
        while (await _timer.WaitForNextTickAsync().ConfigureAwait(false))
        {
            sample(Stopwatch.GetElapsedTime(began));
        }
    }
}
