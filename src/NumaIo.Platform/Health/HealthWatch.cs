using NumaIo.Model.Health;
using NumaIo.Model.Machines;

namespace NumaIo.Platform.Health;

/// <summary>What was seen of one drive around a run.</summary>
/// <param name="Missing">Its serial was not at its path afterwards. A drive that is only slow to answer is not missing.</param>
public sealed record DriveWatch(HealthReading? Before, HealthReading? After, bool Missing);

/// <summary>Watches the drives and the system log over one run. It asks all at once, waits a short time at most, and never throws.</summary>
public sealed class HealthWatch : IDisposable
{
    internal static readonly TimeSpan DefaultLimit = TimeSpan.FromSeconds(5);

    private readonly IHealthSource _source;
    private readonly Func<string, string?> _readSerial;
    private readonly Func<string, bool> _isAbsent;
    private readonly IReadOnlyList<(Target Target, bool Nvme)> _drives;
    private readonly TimeSpan _limit;
    private readonly Task<ISystemLogReader> _log;
    private readonly List<(string Key, Task<IReadOnlyList<string>> Asked)> _names;
    private readonly List<HealthReading?> _before;

    /// <param name="drives">The raw drives of the run.</param>
    /// <param name="idle">The campaign's other raw drives, which the log may name too.</param>
    /// <param name="late">Shared by the runs of a campaign, so that a hung idle drive is waited for only once.</param>
    public HealthWatch(
        IHost host,
        IReadOnlyList<(Target Target, bool Nvme)> drives,
        IEnumerable<Target> idle,
        LateAnswers late
    )
        : this(OfThisSystem(), host.ReadSerial, host.IsAbsent, drives, idle, DefaultLimit, late) { }

    internal HealthWatch(
        IHealthSource source,
        Func<string, string?> readSerial,
        Func<string, bool> isAbsent,
        IReadOnlyList<(Target Target, bool Nvme)> drives,
        IEnumerable<Target> idle,
        TimeSpan limit,
        LateAnswers? late = null
    )
    {
        (_source, _readSerial, _isAbsent, _drives, _limit) = (source, readSerial, isAbsent, drives, limit);
        late ??= new();
        _log = Start(source.OpenLog);

        // Now, because a drive that disappears takes its names with it.
        _names =
        [
            .. drives
                .Select(drive => drive.Target)
                .Concat(idle)
                .Select(target =>
                    (
                        target.Key,
                        late.Ask(target.Key, () =>
                            Start(() => IsReplaced(target, readSerial(target.Path)) ? [] : source.LogNames(target.Path))
                        )
                    )
                ),
        ];
        var awaited = _names.Where((drive, position) => position < drives.Count || !late.Has(drive.Key));
        _before = [.. Look([_log, .. awaited.Select(drive => drive.Asked)]).Select(look => look.Health)];
        _names.ForEach(drive => late.Note(drive.Key, drive.Asked));
    }

    public (IReadOnlyDictionary<string, DriveWatch> Drives, SystemLog Log) Finish()
    {
        var after = Look([]);
        var names = _names
            .Where(drive => drive.Asked.IsCompletedSuccessfully)
            .SelectMany(drive => drive.Asked.Result, (drive, name) => (Name: name, drive.Key))
            .ToLookup(drive => drive.Name, drive => drive.Key, StringComparer.OrdinalIgnoreCase);
        var log = _log.IsCompletedSuccessfully ? Start(() => _log.Result.Read(names)) : null;
        Await(log is null ? [] : [log]);
        return (
            _drives
                .Select(
                    (drive, n) =>
                        (drive.Target.Key, Watch: new DriveWatch(_before[n], after[n].Health, after[n].Missing))
                )
                .ToDictionary(drive => drive.Key, drive => drive.Watch),
            log is { IsCompletedSuccessfully: true } ? log.Result : new([], Reason((Task?)log ?? _log))
        );
    }

    public void Dispose() =>
        _log.ContinueWith(
            opened => opened.Result.Dispose(),
            CancellationToken.None,
            TaskContinuationOptions.OnlyOnRanToCompletion,
            TaskScheduler.Default
        );

    internal static IHealthSource OfThisSystem() =>
        OperatingSystem.IsWindows() ? new WindowsHealth() : new LinuxHealth();

    // A thread of its own, because a call that hangs in a driver never gives its thread back.
    internal static Task<T> Start<T>(Func<T> ask) =>
        Task.Factory.StartNew(ask, CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default);

    internal static bool IsReplaced(Target target, string? serial) => serial is not null && serial != target.Serial;

    private List<(HealthReading? Health, bool Missing)> Look(IEnumerable<Task> others)
    {
        var asked = _drives.Select(drive => Start(() => Look(drive.Target, drive.Nvme))).ToList();
        Await([.. asked, .. others]);
        return
        [
            .. asked.Zip(_drives, (look, drive) =>
                look.IsCompletedSuccessfully
                    ? look.Result
                    : (drive.Nvme ? HealthReading.Failed(Reason(look)) : null, false)
            ),
        ];
    }

    private (HealthReading? Health, bool Missing) Look(Target target, bool nvme)
    {
        var serial = _readSerial(target.Path);
        var missing = serial is null ? _isAbsent(target.Path) : serial != target.Serial;
        return (
            !nvme ? null
            : IsReplaced(target, serial) ? HealthReading.Failed($"{target.Path} is now another drive")
            : _source.Read(target.Path),
            missing
        );
    }

    private void Await(IEnumerable<Task> tasks) => Task.WaitAny([Task.WhenAll(tasks)], _limit);

    private string Reason(Task task) =>
        task.Exception?.GetBaseException().Message.TrimEnd('.')
        ?? FormattableString.Invariant($"no answer within {_limit.TotalSeconds} s");
}
