using NumaIo.Engines;
using NumaIo.Model.Results;
using NumaIo.Platform.Processes;

namespace NumaIo.Runner.Collectors;

/// <summary>Tells each drive's IOPS while the window is open, from the OS's counters. They are in no figure.</summary>
internal sealed class LiveIopsCollector(Load load, Action<IReadOnlyList<LiveIops>> show) : Collector("live IOPS")
{
    private const int LongestPeriodSeconds = 5;

    private GatedLoad? _gated;
    private Sampler? _sampler;

    /// <summary>Null when the engines never got that far.</summary>
    public DateTimeOffset? OpenedAt { get; private set; }

    public override void AtGate(GatedLoad gated) => _gated = gated;

    public override void WindowOpened(IReadOnlyList<ChildProcess> engines)
    {
        OpenedAt = DateTimeOffset.UtcNow;
        var (before, then) = (_gated!.IosSoFar(), TimeSpan.Zero);
        var period = TimeSpan.FromSeconds(Math.Clamp(load.DurationSeconds / 4, 1, LongestPeriodSeconds));
        void Sample(TimeSpan now)
        {
            // A sample that follows a late one at once would be noise, and at the window's end the engines are stopping.
            if (now - then < period / 2 || now.TotalSeconds > load.DurationSeconds - 0.5)
            {
                return;
            }

            var after = _gated.IosSoFar();
            double? Rate(int drive) =>
                after[drive] - before[drive] is >= 0 and var ios ? Math.Round(ios / (now - then).TotalSeconds) : null;
            show([.. load.Drives.Select((drive, position) => new LiveIops(drive.Target.Key, Rate(position)))]);
            (before, then) = (after, now);
        }

        _sampler = new(period, Sample);
    }

    public override void WindowClosed() => _sampler?.Dispose();

    public override LoadOutcome Finish(LoadOutcome outcome)
    {
        _sampler?.Join();
        return outcome;
    }

    public override void Dispose()
    {
        _sampler?.Dispose();
        base.Dispose();
    }
}
