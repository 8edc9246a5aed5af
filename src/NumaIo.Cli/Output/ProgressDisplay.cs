using System.Collections.Concurrent;
using System.Diagnostics;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Runner.Requests;

namespace NumaIo.Cli.Output;

internal enum ProgressStyle
{
    /// <summary>A line per step, and in a terminal a countdown.</summary>
    Auto,

    /// <summary>One JSON object per line.</summary>
    Json,
    None,
}

/// <summary>Shows progress on stderr from a thread of its own, so that a paused console or a full pipe never stalls a run.</summary>
internal sealed class ProgressDisplay : IRunObserver, IDisposable
{
    private const int MostQueued = 10_000;

    // A file or a pipe keeps every line.
    private static readonly TimeSpan LiveLogPeriod = TimeSpan.FromMinutes(1);

    private readonly BlockingCollection<Action> _queue = new(MostQueued);
    private readonly ProgressStyle _style;
    private readonly bool _countsDown;
    private readonly Thread _thread;
    private readonly StatusLines _status = new();
    private (Progress Progress, long Began)? _step;
    private long? _liveLogged;

    public ProgressDisplay(ProgressStyle style)
    {
        _style = style;
        _countsDown = style == ProgressStyle.Auto && !Console.IsErrorRedirected;
        _thread = new Thread(Show) { IsBackground = true, Name = "progress" };
        _thread.Start();
    }

    public void Say(string message) => _queue.TryAdd(() => Message("message", message));

    public void Warn(string message) => _queue.TryAdd(() => Message("warning", message));

    public void Began(Progress progress)
    {
        var began = Stopwatch.GetTimestamp();
        _queue.TryAdd(() =>
        {
            _step = (progress, began);
            if (_style == ProgressStyle.Auto)
            {
                Message("message", $"[{progress.StepsDone + 1}/{progress.StepsTotal}] {progress.Activity} ({Display.Time(progress.SecondsLeft)} left)");
            }

            Tick();
        });
    }

    public void Live(IReadOnlyList<LiveIops> drives) =>
        _queue.TryAdd(() =>
        {
            if (_step is var (progress, began))
            {
                _step = (progress with { LiveIops = drives }, began);
            }

            var isDue = _liveLogged is not { } logged || Stopwatch.GetElapsedTime(logged) >= LiveLogPeriod;
            if (_countsDown)
            {
                Tick();
            }
            else if (_style == ProgressStyle.Auto && isDue)
            {
                _liveLogged = Stopwatch.GetTimestamp();
                Message("message", string.Join(Environment.NewLine, LiveIopsText.Lines(drives, LiveIopsText.UsualWidth)));
            }
        });

    /// <summary>Waits a little for what is queued. A console that is still blocked loses it; the log has it all.</summary>
    public void Dispose()
    {
        _queue.CompleteAdding();
        if (_thread.Join(TimeSpan.FromSeconds(5)))
        {
            _queue.Dispose();
        }
    }

    private void Show()
    {
        // Each wake costs CPU time beside the measurement, and people need a countdown less often than programs do.
        var tick = _countsDown ? TimeSpan.FromSeconds(3) : _style == ProgressStyle.Json ? TimeSpan.FromSeconds(1) : Timeout.InfiniteTimeSpan;
        try
        {
            while (!_queue.IsCompleted)
            {
                (_queue.TryTake(out var show, tick) ? show : Tick)();
            }

            _status.Show([]);
        }
        catch (IOException)
        {
            // The console has gone, and the campaign goes on without it.
        }
    }

    private void Tick()
    {
        if (_step is not var (progress, began) || _queue.IsAddingCompleted && _countsDown)
        {
            return;
        }

        var now = progress.After(Stopwatch.GetElapsedTime(began));
        if (_style == ProgressStyle.Json)
        {
            JsonLine(new { Event = "progress", now.Activity, now.StepsDone, now.StepsTotal, now.SecondsLeft, LiveIops = LiveIopsText.Json(now.LiveIops) });
        }
        else if (_countsDown)
        {
            var live = now.LiveIops is { } drives ? LiveIopsText.Lines(drives, StatusLines.Width) : [];
            _status.Show([$"      {Display.Time(now.SecondsLeft)} left", .. live]);
        }
    }

    private void Message(string kind, string message)
    {
        _status.Show([]);
        if (_style == ProgressStyle.Json)
        {
            JsonLine(new { Event = kind, Message = message.Trim() });
        }
        else if (kind == "warning")
        {
            Terminal.Warning(message);
        }
        else if (_style == ProgressStyle.Auto)
        {
            Console.Error.WriteLine(Terminal.Printable(message));
        }
    }

    private static void JsonLine<T>(T value) => Console.Error.WriteLine(JsonFormat.WriteLine(value));
}
