using NumaIo.Engines;
using NumaIo.Model.Points;
using NumaIo.Planning.Scheduling;

namespace NumaIo.Runner.Steps;

/// <summary>Writes one chunk of the random fill on every drive that needs it, and commits the bytes of each.</summary>
internal static class RandomFill
{
    public static void Run(RunContext context, RandomFillWork work, CancellationToken cancel)
    {
        var startedAt = DateTimeOffset.UtcNow;
        var load = LoadOf(work);
        var outcome = PreconditionLaunch.Run(context, load, cancel);
        var step = work.StepOf(outcome.Drives) with { StartedAt = startedAt, Seed = load.Seed };
        outcome = PreconditionLaunch.Failing(outcome, [.. step.Drives.Select(part => part.Failure)]);
        PreconditionLaunch.Commit(context, step, load, outcome);
        PreconditionLaunch.SayRate(context, [.. step.Drives.Select(part => part.BytesPerSecond)]);
    }

    // The campaign's extra arguments are left out, since they can pace the load or narrow its range.
    internal static Load LoadOf(RandomFillWork work) =>
        new()
        {
            Workload = work.Workload,
            Drives = [.. work.Drives.Select(drive => new PlacedTarget(drive.Target, [], Locality.Unknown))],
            WarmupSeconds = 0,
            DurationSeconds = (int)work.Seconds,
            Seed = Random.Shared.Next(Load.SeedLimit),
        };
}
