using System.Diagnostics;
using NumaIo.Engines;
using NumaIo.Model.Results;
using NumaIo.Platform.Processes;

namespace NumaIo.Runner.Collectors;

/// <summary>The CPU time of each drive's own process over the window, for an engine whose report does not give it.</summary>
internal sealed class EngineCpuCollector() : Collector("the engines' CPU time")
{
    private readonly Stopwatch _window = new();
    private List<(ChildProcess Engine, TimeSpan? Time)> _opened = [];
    private List<double?> _cpus = [];

    public override void WindowOpened(IReadOnlyList<ChildProcess> engines)
    {
        _opened = [.. engines.Select(engine => (engine, engine.CpuTime()))];
        _window.Restart();
    }

    public override void WindowClosed() =>
        _cpus = _opened.ConvertAll(start => (start.Engine.CpuTime() - start.Time) / _window.Elapsed);

    public override LoadOutcome Finish(LoadOutcome outcome)
    {
        // The processes come stream by stream.
        var drives = outcome.Drives.Count;
        DriveResult Timed(DriveResult drive, int position)
        {
            var own = _cpus.Where((_, process) => process % drives == position).ToList();
            return own.Count == (drive.Streams?.Count ?? 1) && !own.Contains(null) ? WithCpus(drive, own.Sum()) : drive;
        }

        return _cpus.Count % drives == 0 ? outcome with { Drives = [.. outcome.Drives.Select(Timed)] } : outcome;
    }

    // A process that did I/O in no time at all was not timed.
    private static DriveResult WithCpus(DriveResult drive, double? cpus) =>
        drive.Measurement is { EngineCpus: null } measured && cpus > 0
            ? drive with
            {
                Measurement = measured with { EngineCpus = Math.Round(cpus.Value, 4) },
            }
            : drive;
}
