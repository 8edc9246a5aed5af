using NumaIo.Model;
using NumaIo.Model.Numa;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform.Redfish;
using NumaIo.Platform.Startup;
using NumaIo.Runner.Detaching;
using NumaIo.Runner.Requests;
using NumaIo.Runner.Steps;
using NumaIo.Store;

namespace NumaIo.Runner.Bios;

/// <summary>Carries out what <see cref="BiosHistory"/> decides. Each action is recorded first and can be repeated, so a kill anywhere loses nothing.</summary>
internal sealed class Unattended(RunContext context, string engine, CancellationToken cancel)
{
    public const string RestartAsked = " NumaIo has asked for that restart.";

    private RunRequest Request => context.Request;

    private BiosHistory History => new(context.Situation.History);

    /// <summary>Records whether the last restart did what it was for.</summary>
    public void Review(string? jobOutcome)
    {
        if (History.Review(context.Situation) is { Action: var action } step)
        {
            step = action == BiosAction.Missed ? step with { Note = $"{step.Note} {jobOutcome}".TrimEnd() } : step;
            Commit(step);
            if (action == BiosAction.Missed)
            {
                context.Warn($"{Name(step)} did not take effect. {step.Note}");
            }
        }

        if (Request is { Reboot: true, RetryFailed: true, AfterRestart: false })
        {
            Commit(new() { Action = BiosAction.Retry });
        }
    }

    /// <summary>For when this boot has no more work.</summary>
    public Ending MoveOn(IReadOnlyList<Boot> boots)
    {
        try
        {
            using var bmc = new RedfishBios(Request.Bmc!, cancel);
            while (History.Next(context.Situation, boots) is { } next)
            {
                cancel.ThrowIfCancellationRequested();
                switch (next.Action)
                {
                    case BiosAction.Stage:
                        return Change(bmc, next);
                    case BiosAction.Restore:
                        Restore(bmc, History, Commit);
                        break;
                    default:
                        Commit(next);
                        context.Warn(next.Failure!);
                        break;
                }
            }

            var owed = History.EverStaged ? bmc.Read().Pending.Where(History.Staged).ToList() : null;
            string?[] notes =
            [
                .. History.Failures.Select(step => step.Failure + " Fix the cause, then use --retry-failed."),
                owed is null ? null : RestoredNote(owed) + (owed.Count > 0 ? RestartAsked : ""),
            ];
            return new(
                CampaignState.Complete,
                string.Join('\n', notes.OfType<string>()) is [_, ..] note ? note : null,
                Restart: owed is [_, ..]
            );
        }
        catch (NumaIoException failure)
        {
            throw new NumaIoException(failure.Id, failure.Message, ExitCode.Failed, failure);
        }
    }

    /// <returns>The changes that wait for a restart.</returns>
    public static IReadOnlyList<BiosChange> Restore(RedfishBios bmc, BiosHistory history, Action<BiosStep> commit)
    {
        var bios = bmc.Read();
        BiosAdmission.ThrowIfOtherServer(bios, history);
        var changes = bios.ChangesTo(history.Originals);
        commit(new() { Action = BiosAction.Restore, Changes = changes });
        commit(new() { Action = BiosAction.Restored, Job = bmc.Stage(history.Originals, history.Staged) });
        return changes;
    }

    public static string RestoredNote(IReadOnlyList<BiosChange> owed) =>
        owed.Count == 0
            ? "The BIOS is as the campaign found it, and needs no restart."
            : $"The original BIOS settings are staged, and take effect at the next restart: {BiosChange.Describe(owed)}.";

    /// <summary>Nothing will start the campaign again. The credential stays only while there is a BIOS to restore.</summary>
    /// <returns>A warning when that failed.</returns>
    public static string? StandDown(ResultsFolder folder, BiosHistory history)
    {
        try
        {
            if (!history.NeedsRestoring)
            {
                new CredentialFile(folder).Delete();
            }

            if (history.EverStaged)
            {
                Restarter.Unregister(folder.Root);
            }

            return null;
        }
        catch (Exception failure) when (failure is NumaIoException or IOException or UnauthorizedAccessException)
        {
            return failure.Message;
        }
    }

    private Ending Change(RedfishBios bmc, BiosStep stage)
    {
        var bios = bmc.Read();
        var profile = Request.KnownProfiles.FirstOrDefault(known => known.Name == stage.Profile);
        var values = BiosTarget.For(bios, profile, Request.Campaign.Smt, History.Originals).ValuesOrThrow(Name(stage));
        RedfishBios.ThrowIfOthersPending(bios, History.Staged);
        var changes = bios.ChangesTo(values);
        Commit(stage with { Changes = changes, SystemId = bios.SystemId });
        context.Say(
            $"Setting the BIOS to {Name(stage)}: {(changes.Count > 0 ? BiosChange.Describe(changes) : "it already holds those values")}."
        );

        new CredentialFile(Request.Folder).Save(Request.Bmc!);
        Restarter.Register(Request.Folder.Root, Resumption.AfterRestart(Request, engine));

        // What the BMC adds is recorded as the campaign's own, so that it can be withdrawn with the rest.
        var job = bmc.Stage(values, History.Staged, dependents => Commit(stage with { Changes = dependents }));
        cancel.ThrowIfCancellationRequested();
        Commit(
            new()
            {
                Action = BiosAction.Restart,
                Profile = stage.Profile,
                Job = job,
                BootId = context.Situation.Machine.Host.BootId,
            }
        );
        return new(
            CampaignState.Paused,
            $"The machine is restarting into {Name(stage)}, and the campaign then goes on by itself. To give it up: {Resumption.Abandon(Request.Folder)}",
            Restart: true
        );
    }

    private string Name(BiosStep step) => BiosInstructions.Name(step.Profile, Request.Campaign.Smt);

    private void Commit(BiosStep step) => context.Commit(step with { StartedAt = DateTimeOffset.UtcNow }, []);
}
