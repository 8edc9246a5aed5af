using System.CommandLine;
using NumaIo.Analysis;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Startup;
using NumaIo.Runner;
using NumaIo.Runner.Bios;
using NumaIo.Runner.Detaching;
using NumaIo.Runner.Requests;
using NumaIo.Store;

namespace NumaIo.Cli.Commands;

internal static class RunCommand
{
    private static readonly Argument<string?> Campaign = CampaignOptions.Campaign(
        "; leave it out to go on with the one in DIR"
    );
    internal static readonly Option<string> Out = CampaignOptions.Text(
        "--out",
        "DIR",
        "The results folder: new, or one to resume"
    );
    internal static readonly Option<bool> Detached = new("--detach")
    {
        Description = "Return at once and go on in the background, even after a logoff",
    };
    internal static readonly Option<bool> DryRun = new("--dry-run")
    {
        Description = "Make every check and show the plan and what it would write, but change nothing",
    };
    internal static readonly Option<bool> RetryFailed = new("--retry-failed")
    {
        Description = "Measure failed runs again; the failures stay on record",
    };
    internal static readonly Option<ProgressStyle> Progress = new("--progress")
    {
        HelpName = "auto|json|none",
        Description = "How stderr shows progress; json is one object per line",
    };
    private static readonly Option<bool> Investigate = new("--investigate")
    {
        Description = "After the campaign, test each suspected limit by experiment",
    };
    private static readonly Option<bool> Reboot = new("--reboot")
    {
        Description = "Change the BIOS through --bmc and restart this machine as often as the campaign needs",
    };
    private static readonly Option<bool> AfterRestart = new(Resumption.AfterRestartOption) { Hidden = true };
    private static readonly Option<string[]> Variables = new(Resumption.EnvironmentOption) { Hidden = true };

    public static Command Create()
    {
        Campaign.Arity = ArgumentArity.ZeroOrOne;
        Out.Required = true;
        var command = new Command("run", "Measure a campaign and write DIR/report.html; the same command resumes")
        {
            Campaign,
            Out,
            DryRun,
            Detached,
            RetryFailed,
            Investigate,
            BudgetOption.Option,
            Progress,
        };
        CampaignOptions.AddTo(command);
        BmcOptions.AddTo(command, Reboot, AfterRestart, Variables);
        return command.Does(line =>
        {
            foreach (
                var pair in (line.GetValue(Variables) ?? [])
                    .Select(text => text.Split('=', 2))
                    .Where(pair => pair.Length == 2 && Resumption.Variables.Contains(pair[0]))
            )
            {
                Environment.SetEnvironmentVariable(pair[0], pair[1]);
            }

            var folder = PathOptions.Folder(line.GetRequiredValue(Out));
            try
            {
                return Run(line, folder, () => Request(line, folder));
            }
            catch (Exception failure)
            {
                throw RestoreNotice.AddedTo(Invocation.ForUser(failure), folder);
            }
        });
    }

    internal static ExitCode Run(ParseResult line, ResultsFolder folder, Func<RunRequest> asked)
    {
        if (line.GetValue(DryRun))
        {
            return Rehearse(line, asked());
        }

        Lazy<CampaignAnalysis> measured;
        var restart = false;
        try
        {
            var request = asked();
            using var progress = new ProgressDisplay(line.GetValue(Progress));
            request = CampaignOptions.Grown(line, request, progress.Warn);
            measured =
                request.InvestigationSeconds is null && Admission.AlreadyComplete(request) is { } record
                    ? MeasureNothing(record, folder, progress)
                : line.GetValue(Detached) ? new(HandOver(WithBmc(request, line), progress))
                : Measure(WithBmc(request, line), progress, out restart);
        }
        catch (Exception failure) when (line.GetValue(AfterRestart) && failure is not OperationCanceledException)
        {
            Admission.RecordRefusal(folder, Invocation.ForUser(failure).Message);
            throw;
        }

        if (restart)
        {
            Restarter.Restart();
        }

        var analysis = measured.Value;
        ResultsOutput.Print(analysis, folder, line.WantsJson());
        return analysis.Record.State == CampaignState.Running ? ExitCode.Done : Outcome.Of(analysis);
    }

    private static ExitCode Rehearse(ParseResult line, RunRequest asked)
    {
        var request = CampaignOptions.Grown(line, asked, Terminal.Warning);
        var complete = request.InvestigationSeconds is null && Admission.CompleteRecord(request) is not null;
        var prepared = complete ? null : Admission.Rehearse(WithBmc(request, line), Hosts.Current);
        var runsAsSystem =
            (line.GetValue(Detached) && PathAccess.DetachesAsSystem) || (request.Reboot && !Restarter.HasHook);
        if (
            prepared is not null
            && runsAsSystem
            && TaskPaths.OpenToAll(request, prepared.Engine.Executable) is { } warning
        )
        {
            prepared = prepared.WithWarnings([warning]);
        }

        new DryRunOutput(request, prepared).Print(line.WantsJson());
        return ExitCode.Done;
    }

    private static RunRequest Request(ParseResult line, ResultsFolder folder)
    {
        if (line.GetValue(Reboot) && !BmcOptions.AreGiven(line))
        {
            throw new NumaIoException(
                "bad-arguments",
                "--reboot needs --bmc URL, the BMC that changes this server's BIOS. Without both, run pauses and says what to set."
            );
        }

        if (line.GetValue(BudgetOption.Option) is not null && !line.GetValue(Investigate))
        {
            throw new NumaIoException(
                "bad-arguments",
                "--budget is the time for experiments, so it needs --investigate."
            );
        }

        if (line.GetValue(Campaign) is null && !folder.HasCampaign)
        {
            throw new NumaIoException(
                "bad-arguments",
                $"Name a campaign, as {folder.Root} holds none to resume. For example: numaio run quick --out {OsConventions.Shell.Quote(folder.Root)}"
            );
        }

        return CampaignOptions.Request(line, line.GetValue(Campaign), folder) with
        {
            RetryFailed = line.GetValue(RetryFailed),
            InvestigationSeconds = line.GetValue(Investigate) ? BudgetOption.Seconds(line) : null,
            Reboot = line.GetValue(Reboot),
            AfterRestart = line.GetValue(AfterRestart),
        };
    }

    // A complete campaign needs no password.
    private static RunRequest WithBmc(RunRequest request, ParseResult line) =>
        BmcOptions.AreGiven(line)
            ? request with
            {
                Bmc = BmcOptions.Access(line, request.Folder, patient: request.AfterRestart),
            }
            : request;

    // Lazy, so that not even a fault in the analysis comes before the restart.
    internal static Lazy<CampaignAnalysis> Measure(RunRequest request, ProgressDisplay progress, out bool restart)
    {
        using var interruption = new Interruption();
        var complete = request.InvestigationSeconds is not null && Admission.AlreadyComplete(request) is not null;
        using var admitted = Admission.Obtain(request, Hosts.Current, interruption.Token);
        if (request is { Reboot: true, AfterRestart: false } && !Restarter.HasHook)
        {
            WarnOfOpenPaths(admitted, progress);
        }

        try
        {
            restart = !complete && CampaignRun.Execute(admitted, progress, interruption.Token);
            if (
                request.InvestigationSeconds is { } budget
                && !InvestigationRun.Execute(admitted, budget, progress, interruption.Token)
                && !restart
            )
            {
                throw new NumaIoException(
                    "interrupted",
                    "Stopped. Finished experiments are kept, and the same command goes on from here.",
                    ExitCode.Interrupted
                );
            }
        }
        catch (NumaIoException)
        {
            // What was measured before the error is still worth a report.
            ReportSoFar(admitted, progress);
            throw;
        }

        var analysis = ReportSoFar(admitted, progress);
        if (restart && (interruption.Token.IsCancellationRequested || request.Folder.StopRequested))
        {
            restart = false;
            if (CampaignStop.CallOffRestart(admitted) is { } warning)
            {
                progress.Warn(warning);
            }

            return ReportSoFar(admitted, progress);
        }

        return analysis;
    }

    private static void WarnOfOpenPaths(Admission admitted, ProgressDisplay progress)
    {
        if (TaskPaths.OpenToAll(admitted.Request, admitted.Preparation.Engine.Executable) is { } warning)
        {
            admitted.Log("warning: " + warning);
            progress.Warn(warning);
        }
    }

    private static Lazy<CampaignAnalysis> ReportSoFar(Admission admitted, ProgressDisplay progress)
    {
        var analysis = new Lazy<CampaignAnalysis>(() => FolderAnalysis.Of(admitted.Request.Folder, admitted.Read()));
        if (FolderReport.TryWrite(admitted.Request.Folder, analysis) is { } warning)
        {
            admitted.Log("warning: " + warning);
            progress.Warn(warning);
        }

        return analysis;
    }

    private static Lazy<CampaignAnalysis> MeasureNothing(
        CampaignRecord record,
        ResultsFolder folder,
        ProgressDisplay progress
    )
    {
        progress.Warn(
            $"Nothing was measured: {folder.Root} is already complete, and was finished at {record.FinishedAt:u}. To measure again, give --out a new folder."
        );
        var analysis = new Lazy<CampaignAnalysis>(() => FolderAnalysis.Of(folder, record));

        // A kill can fall between the last run and its report.
        if (!folder.HasCurrentReport && !folder.IsRunning && FolderReport.TryWrite(folder, analysis) is { } warning)
        {
            progress.Warn(warning);
        }

        return analysis;
    }

    // Every check is made here first, where the user can see a refusal.
    private static CampaignAnalysis HandOver(RunRequest request, ProgressDisplay progress)
    {
        string engine;
        using (var admitted = Admission.Obtain(request, Hosts.Current))
        {
            engine = admitted.Preparation.Engine.Executable;
            if (PathAccess.DetachesAsSystem || (request.Reboot && !Restarter.HasHook))
            {
                WarnOfOpenPaths(admitted, progress);
            }

            foreach (var warning in admitted.Preparation.Plan.Warnings)
            {
                progress.Warn(warning);
            }
        }

        // The other process has no terminal to ask, and must not find the password in its command line or environment.
        if (request.Bmc is { } bmc)
        {
            new CredentialFile(request.Folder).Save(bmc);
        }

        if (
            Detach.Start(
                Resumption.Detached(request, engine),
                request.Folder.LogPath,
                TaskPaths.OutOfReach(request, engine, Hosts.Current)
            ) is
            { } caveat
        )
        {
            progress.Warn(caveat);
        }

        var quoted = OsConventions.Shell.Quote(request.Folder.Root);
        progress.Say(
            $"The campaign is running in the background. Follow it with: numaio results {quoted}\nEnd it with: numaio stop {quoted}"
        );
        return FolderAnalysis.Of(request.Folder);
    }
}
