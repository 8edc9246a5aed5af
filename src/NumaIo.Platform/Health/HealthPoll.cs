using NumaIo.Model.Health;
using NumaIo.Model.Machines;

namespace NumaIo.Platform.Health;

/// <summary>Reads NVMe drives' health logs again and again under load. A drive that does not answer in time just has no reading.</summary>
public sealed class HealthPoll
{
    private readonly IReadOnlyList<Target> _drives;
    private readonly Func<Target, HealthLog?> _read;
    private readonly TimeSpan _limit;
    private readonly Dictionary<string, Task<HealthLog?>> _asked = [];

    public HealthPoll(IHost host, IReadOnlyList<Target> drives)
        : this(HealthWatch.OfThisSystem(), host.ReadSerial, drives, HealthWatch.DefaultLimit) { }

    internal HealthPoll(
        IHealthSource source,
        Func<string, string?> readSerial,
        IReadOnlyList<Target> drives,
        TimeSpan limit
    )
    {
        (_drives, _limit) = (drives, limit);
        _read = drive => HealthWatch.IsReplaced(drive, readSerial(drive.Path)) ? null : source.Read(drive.Path).Log;
    }

    public IReadOnlyList<(string Key, HealthLog Log)> Read()
    {
        // A drive that still owes an answer is not asked again, or threads would pile up in its driver.
        var due = _drives.Where(drive => _asked.GetValueOrDefault(drive.Key)?.IsCompleted != false).ToList();
        due.ForEach(drive => _asked[drive.Key] = HealthWatch.Start(() => _read(drive)));
        Task.WaitAny([Task.WhenAll(due.Select(drive => _asked[drive.Key]))], _limit);
        return
        [
            .. from drive in due
            let answer = _asked[drive.Key]
            where answer is { IsCompletedSuccessfully: true, Result: not null }
            select (drive.Key, answer.Result!),
        ];
    }
}
