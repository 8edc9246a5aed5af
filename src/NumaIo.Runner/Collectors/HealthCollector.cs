using NumaIo.Engines;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform;
using NumaIo.Platform.Health;

namespace NumaIo.Runner.Collectors;

/// <summary>The raw drives' health and the system log, which are asked at once and share one time limit.</summary>
internal sealed class HealthCollector(
    IHost host,
    Situation situation,
    Load load,
    bool serialsReadable,
    LateAnswers late
) : Collector("drive health and the system log")
{
    private HealthWatch? _watch;

    public override void Start()
    {
        var busy = load.Drives.Select(drive => drive.Target).Where(IsRaw).ToList();
        var idle = situation
            .Plan.Targets.Where(IsRaw)
            .ExceptBy(busy.Select(target => target.Key), target => target.Key);
        _watch = new(host, busy.ConvertAll(target => (target, IsNvme(target))), idle, late);
    }

    public override LoadOutcome Finish(LoadOutcome outcome)
    {
        var (drives, log) = _watch!.Finish();

        // A drive that has just finished its work was there, whatever a query says. So only a failed one can be gone.
        DriveResult WithHealth(DriveResult drive) =>
            drives.TryGetValue(drive.Key, out var seen)
                ? drive with
                {
                    HealthBefore = seen.Before,
                    HealthAfter = seen.After,
                    Gone = drive.Gone || (serialsReadable && seen.Missing && drive.Measurement is null),
                }
                : drive;
        return outcome with { Drives = [.. outcome.Drives.Select(WithHealth)], SystemLog = log };
    }

    public override LoadOutcome Unknown(LoadOutcome outcome, string reason)
    {
        // Without a reading a drive would have no health verdict, and so could pass.
        var nvme = load
            .Drives.Select(drive => drive.Target)
            .Where(IsRaw)
            .Where(IsNvme)
            .Select(target => target.Key)
            .ToHashSet();
        DriveResult WithUnknownHealth(DriveResult drive) =>
            nvme.Contains(drive.Key) ? drive with { HealthAfter = HealthReading.Failed(reason) } : drive;
        return outcome with { Drives = [.. outcome.Drives.Select(WithUnknownHealth)], SystemLog = new([], reason) };
    }

    public override void Dispose()
    {
        _watch?.Dispose();
        base.Dispose();
    }

    private static bool IsRaw(Target target) => target.Kind == TargetKind.Raw;

    private bool IsNvme(Target target) =>
        situation.Machine.Drives.Any(drive => drive.Serial == target.Serial && drive.IsNvme);
}
