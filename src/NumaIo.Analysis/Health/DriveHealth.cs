using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Health;

public enum HealthStatus
{
    Healthy,
    Warning,
    Critical,
    Unknown,
}

/// <summary>One NVMe drive's health over a campaign. Counters are compared from the first reading to the last, so that the gaps between runs count.</summary>
/// <param name="Readings">In the order taken; never empty.</param>
public sealed record DriveHealth(Target Target, IReadOnlyList<HealthReading> Readings, IReadOnlyList<SystemEvent> Events)
{
    public HealthLog? Latest => Logs.LastOrDefault();

    /// <summary>Why the drive's present health, or how it changed, is not known.</summary>
    public string? Unknown => Readings[^1].Unknown ?? (Logs.Count() < 2 ? Readings[0].Unknown : null);

    /// <summary>Every warning seen at any time, since the one for temperature clears itself.</summary>
    public IReadOnlyList<string> Warnings => CriticalWarnings.Words(Logs.Aggregate(0, (bits, log) => bits | log.CriticalWarning));

    public int? HottestCelsius => Logs.Max(log => log.TemperatureCelsius);

    public long? NewMediaErrors => Rise(log => log.MediaErrors);

    public long? ThrottleEvents => Rise(log => log.ThrottleEvents);

    public long? ThrottleSeconds => Rise(log => log.ThrottleSeconds);

    public long? HotMinutes => Rise(log => log.HotMinutes);

    public long? BytesWritten => Rise(log => log.BytesWritten);

    public bool RanHot => ThrottleEvents > 0 || ThrottleSeconds > 0 || HotMinutes > 0 || Logs.Any(log => (log.CriticalWarning & CriticalWarnings.Temperature) != 0);

    public HealthStatus Status => this switch
    {
        { Warnings.Count: > 0 } or { NewMediaErrors: > 0 } => HealthStatus.Critical,
        _ when Events.Any(entry => entry.FailsItsDrive()) => HealthStatus.Critical,
        { Unknown: not null } => HealthStatus.Unknown,
        { RanHot: true } or { Events.Count: > 0 } or { Latest.MediaErrors: > 0 } => HealthStatus.Warning,
        _ => HealthStatus.Healthy,
    };

    private IEnumerable<HealthLog> Logs => Readings.Select(reading => reading.Log).OfType<HealthLog>();

    /// <summary>Every drive whose health was asked for.</summary>
    public static IReadOnlyList<DriveHealth> Of(CampaignRecord record)
    {
        var events = EventsOf(record);
        return
        [
            .. record.Steps.SelectMany(WatchedIn)
                .GroupBy(seen => seen.Target.Key)
                .Select(drive => new DriveHealth(
                    drive.Last().Target,
                    [.. drive.SelectMany(seen => seen.Readings).OfType<HealthReading>()],
                    [.. events.Where(entry => entry.Drives.Contains(drive.Key))]))
                .Where(drive => drive.Readings.Count > 0),
        ];
    }

    public static IReadOnlyList<SystemEvent> EventsOf(CampaignRecord record) => SystemEvent.Fold(LogsOf(record).SelectMany(log => log.Events));

    /// <summary>Why the system log is not known for every run, fill and round.</summary>
    public static string? LogUnknown(CampaignRecord record) => LogsOf(record).Select(log => log.Unknown).FirstOrDefault(reason => reason is not null);

    private static IEnumerable<(Target Target, IEnumerable<HealthReading?> Readings)> WatchedIn(Step step) => step switch
    {
        RunStep run => run.Point.Drives.Zip(run.Drives, (placed, result) => (placed.Target, ReadingsOf(result))),
        PreconditionStep precondition => precondition.Watched.Select(drive => (drive.Target, (IEnumerable<HealthReading?>)[drive.HealthBefore, drive.HealthAfter])),
        _ => [],
    };

    private static IEnumerable<HealthReading?> ReadingsOf(DriveResult result) =>
        [result.HealthBefore, .. (result.HealthDuring ?? []).Select(reading => new HealthReading(reading.Log)), result.HealthAfter];

    private static IEnumerable<SystemLog> LogsOf(CampaignRecord record) =>
        record.Steps.Select(step => (step as RunStep)?.SystemLog ?? (step as PreconditionStep)?.SystemLog).OfType<SystemLog>();

    // Step by step, so that a counter that the drive sets back hides nothing.
    private long? Rise(Func<HealthLog, long> counter) =>
        Logs.Count() < 2 ? null : long.CreateSaturating(Logs.Zip(Logs.Skip(1), (before, after) => Math.Max(0, (decimal)counter(after) - counter(before))).Sum());
}
