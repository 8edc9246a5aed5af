using System.CommandLine;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner;
using NumaIo.Runner.Bios;
using NumaIo.Runner.Traces;

namespace NumaIo.Cli.Commands;

internal static class StopCommand
{
    public static Command Create()
    {
        var directory = PathOptions.ResultsFolder();
        var abandon = new Option<bool>("--abandon")
        {
            Description =
                "Also put the BIOS back as it was found, and remove scratch files and the stored credential; it never restarts",
        };
        var command = new Command("stop", "Stop a running campaign; finished runs are kept, and run resumes it")
        {
            directory,
        };
        BmcOptions.AddTo(command, abandon);
        return command.Does(line =>
        {
            var folder = PathOptions.Folder(line.GetRequiredValue(directory));
            var wasRunning = CampaignStop.Stop(folder);
            if (RecordedTrace.RemoveLeftover() is { } leftover)
            {
                Terminal.Warning(leftover);
            }

            var warning = new BiosHistory(folder.Read().Steps).EverStaged ? CampaignStop.StandDown(folder) : null;
            if (warning is not null)
            {
                Terminal.Warning(warning);
            }

            var restartNeeded =
                line.GetValue(abandon) && CampaignStop.Abandon(folder, () => BmcOptions.Access(line, folder));
            var record = folder.Read();
            var note = RestoreNotice.NoteOf(record, folder);
            if (line.WantsJson())
            {
                Terminal.Json(
                    new
                    {
                        record.State,
                        WasRunning = wasRunning,
                        Abandoned = line.GetValue(abandon),
                        RestartNeeded = restartNeeded,
                        Note = note,
                    }
                );
            }
            else
            {
                Terminal.Line(
                    $"{(wasRunning ? "Stopped" : "Nothing was running")}. The campaign is {record.State.Word()}.{(note is null ? "" : "\n" + note)}"
                );
            }

            return warning is null ? ExitCode.Done : ExitCode.Failed;
        });
    }
}
