using NumaIo.Store;

namespace NumaIo.Runner;

/// <summary>Looks each second for the file that <c>numaio stop</c> leaves, and at whether the folder is still there. The file may come from another logon, which no console signal reaches.</summary>
internal sealed class StopRequestWatch : IDisposable
{
    private readonly ManualResetEvent _ended = new(false);
    private readonly Thread _thread;

    public StopRequestWatch(ResultsWriter results, CancellationTokenSource stop)
    {
        // A timer would wake three threads for each look, beside the measurement.
        _thread = new Thread(() =>
        {
            while (!_ended.WaitOne(TimeSpan.FromSeconds(1)))
            {
                if (results.Folder.StopRequested || results.IsGone)
                {
                    stop.Cancel();
                }
            }
        })
        {
            IsBackground = true,
            Name = "stop",
        };
        _thread.Start();
    }

    public void Dispose()
    {
        _ended.Set();
        _thread.Join();
        _ended.Dispose();
    }
}
