using System.Diagnostics;
using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform.Redfish;
using NumaIo.Runner.Bios;
using NumaIo.Runner.Safety;
using NumaIo.Store;

namespace NumaIo.Runner;

/// <summary>Ends a campaign that another process is running.</summary>
public static class CampaignStop
{
    private static readonly TimeSpan Limit = TimeSpan.FromMinutes(3);

    /// <returns>Whether it was running. It no longer is.</returns>
    public static bool Stop(ResultsFolder folder)
    {
        var wasRunning = false;
        for (var clock = Stopwatch.StartNew(); folder.IsRunning; Thread.Sleep(200))
        {
            if (clock.Elapsed > Limit)
            {
                throw new NumaIoException(
                    "stop-failed",
                    $"The campaign in {folder.Root} did not stop within {Limit.TotalMinutes} minutes. End its numaio process; no finished run is lost.",
                    ExitCode.Failed
                );
            }

            folder.RequestStop();
            wasRunning = true;
        }

        return wasRunning;
    }

    /// <summary>Keeps the start-up task of a campaign that is not running from starting it again.</summary>
    /// <returns>A warning when that failed.</returns>
    public static string? StandDown(ResultsFolder folder)
    {
        using var results = folder.Lock();
        return StandDown(results);
    }

    /// <summary>Takes back a restart that the campaign has decided on, but not yet asked the system for.</summary>
    /// <returns>A warning when that failed.</returns>
    public static string? CallOffRestart(Admission admitted)
    {
        admitted.Results.Log("Stopped before the restart.");
        if (admitted.Read() is { State: CampaignState.Complete } record)
        {
            admitted.Results.End(
                record.State,
                record.Steps.Count,
                record.Note?.Replace(Unattended.RestartAsked, "", StringComparison.Ordinal)
            );
        }

        return StandDown(admitted.Results);
    }

    /// <summary>Gives up a campaign that is not running: stages the original BIOS values, and removes the scratch files and the credential come what may. It never restarts.</summary>
    /// <param name="access">Asked only if there is something to restore.</param>
    /// <returns>Whether a restart is still needed.</returns>
    public static bool Abandon(ResultsFolder folder, Func<BmcAccess> access)
    {
        using var results = folder.Lock();
        var record = results.Read();
        var history = new BiosHistory(record.Steps);
        var steps = record.Steps.Count;

        // A kill leaves them behind.
        new ScratchFiles(results).Dispose();
        void Commit(BiosStep step)
        {
            results.Commit(
                step with
                {
                    Boot = record.Boots is [.., var last] ? last.Number : 0,
                    StartedAt = DateTimeOffset.UtcNow,
                },
                []
            );
            steps++;
        }

        try
        {
            using var bmc = history.NeedsRestoring ? new RedfishBios(access(), CancellationToken.None) : null;
            var owed = bmc is null ? null : Unattended.Restore(bmc, history, Commit);
            var complete = record.State == CampaignState.Complete;
            if (owed is not null || !(complete || history.EverStaged))
            {
                var note =
                    (complete ? "" : "The campaign was abandoned. ")
                    + (owed is null ? "NumaIo changed no BIOS setting." : Unattended.RestoredNote(owed));
                results.Log(note);
                results.End(complete ? record.State : CampaignState.Interrupted, steps, note);
            }

            return owed is [_, ..];
        }
        catch (NumaIoException failure) when (history.NeedsRestoring)
        {
            var originals = RestoreNotice.Originals(history);
            throw new NumaIoException(
                failure.Id,
                $"{failure.Message}\nThe BIOS was not restored. Try again with --bmc, --bmc-user and NUMAIO_BMC_PASSWORD, or set by hand: {originals}.",
                ExitCode.Failed,
                failure
            );
        }
        finally
        {
            new CredentialFile(folder).Delete();
        }
    }

    private static string? StandDown(ResultsWriter results)
    {
        var record = results.Read();
        var history = new BiosHistory(record.Steps);
        if (record.State == CampaignState.Paused && history.OpenRestart is not null)
        {
            results.End(
                CampaignState.Interrupted,
                record.Steps.Count,
                $"The campaign was stopped, and will not go on by itself. {RestoreNotice.For(results.Folder, history)}"
            );
        }

        return Unattended.StandDown(results.Folder, history);
    }
}
