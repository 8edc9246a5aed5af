using NumaIo.Engines;
using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Runner.Steps;

/// <summary>What fills and rounds share. A failure either drops a drive from them or stops the campaign, so the schedule cannot loop on it.</summary>
internal static class PreconditionLaunch
{
    public static LoadOutcome Run(RunContext context, Load load, CancellationToken cancel)
    {
        // When all fail at once the engine is the likelier cause, and no drive should be given up for that.
        var outcome = context.Launch(load, cancel);
        var allFailed = outcome.Drives.Count > 1 && outcome.Drives.All(drive => drive.Failure is not null);
        return allFailed
            ? outcome with
            {
                Drives = [.. outcome.Drives.Select(drive => drive with { Failure = null })],
            }
            : outcome;
    }

    /// <summary>With a failure for each drive whose job ended well, but got nowhere.</summary>
    public static LoadOutcome Failing(LoadOutcome outcome, IReadOnlyList<string?> failures)
    {
        var drives = outcome.Drives.Zip(failures, (drive, failure) => drive with { Failure = failure }).ToList();
        var stuck = drives
            .Where((drive, position) => drive.Failure != outcome.Drives[position].Failure)
            .Select(drive => $"{drive.Key}: {drive.Failure}")
            .ToList();
        return outcome with
        {
            Failure =
                stuck.Count == 0 ? outcome.Failure : string.Join('\n', stuck.Prepend(outcome.Failure).OfType<string>()),
            Drives = drives,
        };
    }

    public static void SayRate(RunContext context, IReadOnlyList<double?> bytesPerSecond)
    {
        if (bytesPerSecond.Min() is { } slowest)
        {
            var whose = bytesPerSecond.Count > 1 ? " on the slowest" : "";
            context.Say($"      {Display.Number(slowest / (1 << 20))} MiB/s{whose}");
        }
    }

    public static void Commit(RunContext context, PreconditionStep step, Load load, LoadOutcome outcome)
    {
        var watched = load
            .Drives.Zip(outcome.Drives, (placed, result) =>
                new WatchedDrive(placed.Target, result.HealthBefore, result.HealthAfter, result.Gone)
            )
            .Where(drive => drive.Target.Kind == TargetKind.Raw);
        context.Commit(
            step with
            {
                Failure = outcome.Failure,
                Launches = outcome.Launches,
                SystemLog = outcome.SystemLog,
                Watched = [.. watched],
            },
            outcome.Outputs
        );
        if (outcome.Failure is null)
        {
            return;
        }

        var dropped = outcome.Drives.Where(drive => drive.Failure is not null).Select(drive => drive.Key).ToList();
        if (dropped.Count == 0)
        {
            throw new NumaIoException(
                "precondition-failed",
                FailureText.Of($"Preconditioning failed: {outcome.Failure}", outcome.Launches)
                    + "\nFix the cause, and the same command goes on from here.",
                ExitCode.Failed
            );
        }

        context.Warn(
            FailureText.Of(
                $"Preconditioning goes on without {string.Join(", ", dropped)}: {outcome.Failure}",
                outcome.Launches
            )
        );
    }
}
