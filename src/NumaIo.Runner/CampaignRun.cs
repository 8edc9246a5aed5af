using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform.Recording;
using NumaIo.Runner.Bios;
using NumaIo.Runner.Requests;
using NumaIo.Runner.Safety;
using NumaIo.Runner.Steps;
using NumaIo.Store;

namespace NumaIo.Runner;

/// <summary>Carries out a campaign's steps until none is left in the current NUMA profile.</summary>
public static class CampaignRun
{
    /// <returns>Whether the machine must now be restarted. That is left to the caller, who first writes the report and lets go of the folder.</returns>
    public static bool Execute(Admission admitted, IRunObserver console, CancellationToken cancel)
    {
        var (request, results) = (admitted.Request, admitted.Results);
        var observer = new LoggedObserver(console, results);
        using var stop = CancellationTokenSource.CreateLinkedTokenSource(cancel);
        using var stopWatcher = new StopRequestWatch(results, stop);
        results.Begin();
        var boot = admitted.RecordBoot();
        if (TraceRecording.RemoveLeftover() is { } leftover)
        {
            observer.Warn(leftover);
        }

        try
        {
            RunContext context;
            Unattended unattended;
            using (var scratch = new ScratchFiles(results))
            {
                context = new RunContext(
                    request,
                    admitted.Host,
                    admitted.Preparation.Engine,
                    results,
                    scratch,
                    boot,
                    admitted.Preparation.Situation,
                    observer
                );
                unattended = new Unattended(context, admitted.Preparation.Engine.Executable, stop.Token);
                unattended.Review(admitted.Bmc?.JobOutcome);
                Work(admitted, context, scratch, observer, stop.Token);
            }

            Boot[] boots = [.. admitted.EarlierBoots, boot];
            var ending = request.Reboot
                ? unattended.MoveOn(boots)
                : ProfileChange.ByHand(context.Situation, request, boots, admitted.Bmc?.Bios.Vendor);
            results.Log(
                ending.State == CampaignState.Complete
                    ? $"The campaign is complete. {ending.Note}".TrimEnd()
                    : ending.Note!
            );
            results.End(ending.State, context.Situation.History.Count(), ending.Note);
            if (ending is not { State: CampaignState.Paused, Restart: true })
            {
                StandDown(request, new(context.Situation.History), observer);
            }

            return ending.Restart;
        }
        catch (OperationCanceledException)
        {
            var history = new BiosHistory(results.Read().Steps);
            observer.Say(
                $"Stopped. Finished runs are kept, and the same command goes on from here. {RestoreNotice.For(request.Folder, history)}".TrimEnd()
            );
            StandDown(request, history, observer);
            return false;
        }
        catch (Exception failure) when (failure is NumaIoException or IOException or UnauthorizedAccessException)
        {
            EndInError(results, failure.Message);
            throw;
        }
    }

    internal static void EndInError(ResultsWriter results, string message)
    {
        results.Log("error: " + message);
        var record = results.Read();
        var history = new BiosHistory(record.Steps);
        string?[] lines =
        [
            message,
            Unattended.StandDown(results.Folder, history),
            RestoreNotice.For(results.Folder, history),
        ];

        // Nobody was at the console to read the error.
        if (history.EverStaged && record.State != CampaignState.Complete)
        {
            results.End(CampaignState.Interrupted, record.Steps.Count, string.Join('\n', lines.OfType<string>()));
        }
    }

    private static void StandDown(RunRequest request, BiosHistory history, LoggedObserver observer)
    {
        if (Unattended.StandDown(request.Folder, history) is { } warning)
        {
            observer.Warn(warning);
        }
    }

    private static void Work(
        Admission admitted,
        RunContext context,
        ScratchFiles scratch,
        LoggedObserver observer,
        CancellationToken cancel
    )
    {
        var preparation = admitted.Preparation;
        var remaining = context.Situation.WorkNow();
        if (remaining.Count == 0)
        {
            return;
        }

        foreach (var warning in preparation.Plan.Warnings)
        {
            observer.Warn(warning);
        }

        var done = Math.Max(0, Schedule.Remaining(context.Situation with { Earlier = [] }).Count - remaining.Count);
        observer.Say(
            $"{context.Situation.Campaign.Name}{(preparation.Plan.NumaProfile is { } profile ? $" under {profile}" : "")}: "
                + $"{Display.Count(remaining.Count, "step")} to go{(done > 0 ? $" after {done} already done" : "")}, about {Display.Time(preparation.SecondsFor(remaining))}."
        );
        foreach (
            var file in preparation.Plan.Targets.Where(target =>
                target.Kind == TargetKind.Scratch && !scratch.IsOurs(target.Path)
            )
        )
        {
            observer.Say($"Filling {file.Path} ({Display.Size(file.SizeBytes!.Value)})");
            scratch.Create(file, cancel);
        }

        for (; remaining.Count > 0; remaining = Schedule.Remaining(context.Situation), done++)
        {
            cancel.ThrowIfCancellationRequested();
            admitted.Results.ThrowIfGone();
            observer.Began(
                new Progress(
                    remaining[0].Describe(),
                    done,
                    done + remaining.Count,
                    Math.Round(preparation.SecondsFor(remaining)),
                    DateTimeOffset.UtcNow
                )
            );
            CarryOut(context, remaining[0], cancel);
        }
    }

    private static void CarryOut(RunContext context, Work work, CancellationToken cancel)
    {
        switch (work)
        {
            case MeasureWork measure:
                Measure.Run(context, measure, cancel);
                break;
            case DecisionWork { Decision: SearchStep decision }:
                context.Commit(decision with { StartedAt = DateTimeOffset.UtcNow }, []);
                context.Say($"      {decision.Reason}");
                break;
            case PurgeWork purge:
                Purge.Run(context, purge, cancel);
                break;
            case RandomFillWork randomFill:
                RandomFill.Run(context, randomFill, cancel);
                break;
            case FillWork fill:
                Fill.Run(context, fill, cancel);
                break;
            case RoundWork round:
                Round.Run(context, round, cancel);
                break;
            case MemoryWork memory:
                MeasureMemory.Run(context, memory, cancel);
                break;
            case ApplicationWork application:
                RunApplication.Run(context, application, cancel);
                break;
            default:
                throw new ArgumentOutOfRangeException(nameof(work));
        }
    }
}
