using System.Runtime.InteropServices;

namespace NumaIo.Cli.Commands;

/// <summary>Turns Ctrl-C, Ctrl-Break, a closed console and a polite kill into a cancellation. A second one ends the process at once.</summary>
internal sealed class Interruption : IDisposable
{
    private readonly CancellationTokenSource _source = new();
    private readonly PosixSignalRegistration[] _registrations;
    private long _firstAt;

    public Interruption() => _registrations =
        [.. new[] { PosixSignal.SIGINT, PosixSignal.SIGTERM, PosixSignal.SIGHUP, PosixSignal.SIGQUIT }.Select(signal => PosixSignalRegistration.Create(signal, Handle))];

    public CancellationToken Token => _source.Token;

    public void Dispose()
    {
        foreach (var registration in _registrations)
        {
            registration.Dispose();
        }

        _source.Dispose();
    }

    private void Handle(PosixSignalContext signal)
    {
        // A wrapper that forwards signals delivers one Ctrl-C twice.
        Interlocked.CompareExchange(ref _firstAt, Environment.TickCount64, 0);
        signal.Cancel = Environment.TickCount64 - _firstAt < 1000;
        _source.Cancel();
    }
}
