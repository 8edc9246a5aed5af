using NumaIo.Engines;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Platform.Health;
using NumaIo.Runner.Measuring;
using NumaIo.Runner.Safety;

namespace NumaIo.Runner.Steps;

/// <summary>A launch, with the drives' health and the system log watched around it.</summary>
internal static class WatchedLaunch
{
    public static (LoadOutcome Outcome, SystemLog Log) Run(RunContext context, Load load, CancellationToken cancel)
    {
        var idle = context.Situation.Plan.Targets.Where(target => target.Kind == TargetKind.Raw && !load.Drives.Any(drive => drive.Target.Key == target.Key));
        using var watch = new HealthWatch(context.Host, RawDrives(context, load), idle);
        var outcome = Launch(context, load, cancel);
        var (drives, log) = watch.Finish();

        // A drive that has just finished its work was there, whatever a query says. So only a failed one can be gone.
        var serialsReadable = context.Request.MachineFile is null;
        var results = outcome.Drives.Select(drive => drives.TryGetValue(drive.Key, out var seen)
            ? drive with { HealthBefore = seen.Before, HealthAfter = seen.After, Gone = drive.Gone || (serialsReadable && seen.Missing && drive.Measurement is null) }
            : drive);
        return (outcome with { Drives = [.. results] }, log);
    }

    private static LoadOutcome Launch(RunContext context, Load load, CancellationToken cancel)
    {
        try
        {
            return context.Launch(load, cancel);
        }
        catch (DriveGoneException gone)
        {
            return new()
            {
                Failure = gone.Message,
                Drives = [.. load.Drives.Select(drive => drive.Target == gone.Target ? new(drive.Target.Key, null, gone.Message) { Gone = gone.IsCertain } : new DriveResult(drive.Target.Key, null))],
            };
        }
    }

    private static List<(Target, bool)> RawDrives(RunContext context, Load load) =>
    [
        .. load.Drives.Select(drive => drive.Target).Where(target => target.Kind == TargetKind.Raw)
            .Select(target => (target, context.Situation.Machine.Drives.Any(drive => drive.Serial == target.Serial && drive.IsNvme))),
    ];
}
