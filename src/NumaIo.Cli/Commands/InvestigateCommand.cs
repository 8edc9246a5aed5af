using System.CommandLine;
using NumaIo.Analysis;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform.Hosting;
using NumaIo.Runner;
using NumaIo.Runner.Planning;
using NumaIo.Runner.Requests;

namespace NumaIo.Cli.Commands;

internal static class InvestigateCommand
{
    private const string FirstSweep = "short-sweep";

    public static Command Create()
    {
        var directory = PathOptions.ResultsFolder(
            description: "A results folder, or a new one for a short sweep first"
        );
        var dryRun = new Option<bool>("--dry-run")
        {
            Description = "Make every check and list the experiments and their time, but run none",
        };
        var command = new Command("investigate", "Test each suspected limit by experiment; the same command resumes")
        {
            directory,
            BudgetOption.Option,
            dryRun,
            RunCommand.Progress,
        };
        CampaignOptions.AddTo(command);
        return command.Does(line =>
        {
            var budget = BudgetOption.Seconds(line);
            var folder = PathOptions.Folder(line.GetRequiredValue(directory));
            var record = folder.HasCampaign ? folder.Read() : null;
            var request = CampaignOptions.Request(line, record is null ? FirstSweep : null, folder) with
            {
                InvestigationSeconds = budget,
            };
            var elsewhere = record is null ? null : WhyNotHere(record, request);
            if (record is not null && (elsewhere is not null || line.GetValue(dryRun)))
            {
                var checks = elsewhere is null ? Rehearse(line, request) : null;
                new ForecastOutput(record, folder, budget, elsewhere).Print(line.WantsJson(), checks);
                return ExitCode.Done;
            }

            if (line.GetValue(dryRun))
            {
                var prepared = Preparation.ToShow(request, Hosts.Current);
                prepared.ThrowIfProblems();
                var seconds = prepared.SecondsFor(Schedule.Remaining(prepared.Situation));
                ForecastOutput.PrintFirstSweep(
                    prepared.Plan.Targets.Count,
                    seconds,
                    budget,
                    line.WantsJson(),
                    Rehearse(line, request)
                );
                return ExitCode.Done;
            }

            CampaignAnalysis analysis;
            using (var progress = new ProgressDisplay(line.GetValue(RunCommand.Progress)))
            {
                analysis = RunCommand.Measure(ToRun(line, request, progress.Warn), progress, out _).Value;
            }

            ResultsOutput.Print(analysis, folder, line.WantsJson());
            return Outcome.Of(analysis);
        });
    }

    private static RunRequest ToRun(ParseResult line, RunRequest asked, Action<string> warn)
    {
        var request = CampaignOptions.Grown(line, asked, warn);

        // Applications start again only when the campaign has work left, such as added repeats.
        return request with
        {
            AllowCommands = request.AllowCommands || Admission.CompleteRecord(request) is not null,
        };
    }

    // The experiments are worth listing even where they could not start, so a refusal is a part of the answer.
    private static object Rehearse(ParseResult line, RunRequest asked)
    {
        try
        {
            var request = ToRun(line, asked, Terminal.Warning);
            return new
            {
                Refusal = (object?)null,
                Plan = new DryRunOutput(request, Admission.Rehearse(request, Hosts.Current)).Json(),
            };
        }
        catch (NumaIoException refusal)
        {
            if (!line.WantsJson())
            {
                Terminal.Warning($"Without --dry-run, this would be refused. {refusal.Message}");
            }

            return new { Refusal = new { refusal.Id, refusal.Message }, Plan = (object?)null };
        }
    }

    private static string? WhyNotHere(CampaignRecord record, RunRequest request)
    {
        if (record.Manifest.Imported)
        {
            return "These runs were imported";
        }

        if (record.LastBoot is not { Machine.Host: var there } boot)
        {
            return null;
        }

        // A corrected machine file may give the host any name. Without the file, the refusal to resume says what differs.
        var here = (request.MachineFile?.Machine ?? Hosts.Current.Discover()).Host;
        var renamed =
            there.Name != here.Name
            && (boot.MachineFile is null || boot.Machine.Synthetic || request.MachineFile is not null);
        return renamed || there.Os != here.Os ? $"These runs were made on {there.Name ?? "another machine"}" : null;
    }
}
