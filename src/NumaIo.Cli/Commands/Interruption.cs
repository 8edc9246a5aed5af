using System.Runtime.InteropServices;

namespace NumaIo.Cli.Commands;

/// <summary>Turns Ctrl-C, Ctrl-Break, a closed console and a polite kill into a cancellation. A second one ends the process at once.</summary>
internal sealed class Interruption : IDisposable
{
    // Windows gives the handler of a closed console about 5 s.
    private static readonly TimeSpan TimeToStop = TimeSpan.FromSeconds(4);

    private readonly CancellationTokenSource _source = new();
    private readonly TaskCompletionSource _stopped = new();
    private readonly PosixSignalRegistration[] _registrations;
    private long _firstAt;

    public Interruption() =>
        _registrations = [
            .. new[] { PosixSignal.SIGINT, PosixSignal.SIGTERM, PosixSignal.SIGHUP, PosixSignal.SIGQUIT }.Select(
                signal => PosixSignalRegistration.Create(signal, Handle)
            ),
        ];

    public CancellationToken Token => _source.Token;

    public void Dispose()
    {
        // First, since Windows does not remove a handler while it runs.
        _stopped.TrySetResult();
        foreach (var registration in _registrations)
        {
            registration.Dispose();
        }

        _source.Dispose();
    }

    internal void Handle(PosixSignalContext signal)
    {
        // A wrapper that forwards signals delivers one Ctrl-C twice. A second hang-up is never a user's impatience.
        Interlocked.CompareExchange(ref _firstAt, Environment.TickCount64, 0);
        signal.Cancel = signal.Signal == PosixSignal.SIGHUP || Environment.TickCount64 - _firstAt < 1000;
        _source.Cancel();

        // For a closed console and a shutdown, Windows ends the process as soon as this returns.
        if (signal is { Cancel: true, Signal: PosixSignal.SIGHUP or PosixSignal.SIGTERM })
        {
            _stopped.Task.Wait(TimeToStop);
        }
    }
}
