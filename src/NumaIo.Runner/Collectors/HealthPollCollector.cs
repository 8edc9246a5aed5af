using NumaIo.Engines;
using NumaIo.Model.Health;
using NumaIo.Model.Results;
using NumaIo.Platform.Health;
using NumaIo.Platform.Processes;

namespace NumaIo.Runner.Collectors;

/// <summary>The drives' health logs within the window, each with its time.</summary>
internal sealed class HealthPollCollector(HealthPoll poll, TimeSpan period) : Collector("drive health during the run")
{
    private readonly List<(string Key, TimedHealth Reading)> _readings = [];
    private Sampler? _sampler;

    public override void WindowOpened(IReadOnlyList<ChildProcess> engines) =>
        _sampler = new(period, now =>
            _readings.AddRange(
                poll.Read().Select(drive => (drive.Key, new TimedHealth((int)Math.Round(now.TotalSeconds), drive.Log)))
            )
        );

    public override void WindowClosed() => _sampler?.Dispose();

    public override LoadOutcome Finish(LoadOutcome outcome)
    {
        _sampler?.Join();
        var readings = _readings.ToLookup(one => one.Key, one => one.Reading);
        DriveResult WithReadings(DriveResult drive) =>
            readings.Contains(drive.Key) ? drive with { HealthDuring = [.. readings[drive.Key]] } : drive;
        return outcome with { Drives = [.. outcome.Drives.Select(WithReadings)] };
    }

    public override void Dispose()
    {
        _sampler?.Dispose();
        base.Dispose();
    }
}
