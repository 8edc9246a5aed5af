using NumaIo.Analysis.Preconditioning;
using NumaIo.Engines;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;

namespace NumaIo.Runner.Steps;

/// <summary>Runs one round of a workload on all its drives, and commits each drive's IOPS.</summary>
internal static class Round
{
    public static void Run(RunContext context, RoundWork work, CancellationToken cancel)
    {
        var startedAt = DateTimeOffset.UtcNow;
        var load = LoadOf(work, context.Situation.Campaign);
        var outcome = PreconditionLaunch.Run(context, load, cancel);
        var keys = work.Drives.Select(drive => drive.Target.Key).ToList();
        var step = new RoundStep
        {
            StartedAt = startedAt,
            Workload = work.Workload,
            EarlierRounds = context
                .Situation.History.OfType<RoundStep>()
                .Count(earlier =>
                    earlier.Counts
                    && earlier.Workload == work.Workload
                    && earlier.Drives.Select(drive => drive.Key).SequenceEqual(keys)
                ),
            Seed = load.Seed,
            Drives =
            [
                .. outcome.Drives.Zip(work.Rounds, (drive, round) =>
                    new RoundResult(drive.Key, round, drive.Measurement?.Iops, drive.Failure)
                    {
                        WrittenBytes = DriveWrites.BytesOf(work.Workload, drive),
                    }
                ),
            ],
        };
        PreconditionLaunch.Commit(context, step, load, outcome);
        if (outcome.Failure is null)
        {
            context.Say($"      {Display.Number(step.Drives.Sum(drive => drive.Iops))} IOPS");
        }
    }

    internal static Load LoadOf(RoundWork work, Campaign campaign) =>
        new()
        {
            Workload = work.Workload,
            Drives = work.Drives,
            WarmupSeconds = 0,
            DurationSeconds = (int)work.Seconds,
            Seed = Random.Shared.Next(Load.SeedLimit),
            ExtraArguments = campaign.ExtraArguments,
        };
}
