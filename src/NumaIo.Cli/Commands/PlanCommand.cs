using System.CommandLine;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Platform.Hosting;
using NumaIo.Runner.Planning;
using NumaIo.Runner.Safety;

namespace NumaIo.Cli.Commands;

internal static class PlanCommand
{
    public static Command Create()
    {
        var campaign = CampaignOptions.Campaign();
        campaign.Arity = ArgumentArity.ExactlyOne;
        var output = CampaignOptions.Text(
            "--out",
            "DIR",
            "The results folder that run would be given, where scratch files go; nothing is written"
        );
        var commands = new Option<bool>("--commands")
        {
            Description = "In a terminal, show every point's pinning and commands, as redirected output does",
        };
        var command = new Command(
            "plan",
            "Show a campaign's points, pinning, commands and time, without any I/O to its targets"
        )
        {
            campaign,
            output,
            commands,
        };
        CampaignOptions.AddTo(command);
        return command.Does(line =>
        {
            var folder = PathOptions.Folder(line.GetValue(output) ?? ".");
            var request = CampaignOptions.Request(
                line,
                line.GetValue(campaign),
                folder,
                forOtherMachine: line.GetValue(CampaignOptions.Machine) is not null
            );
            var prepared = Preparation.ToShow(request, Hosts.Current);
            prepared.ThrowIfProblems();
            prepared = prepared.WithWarnings(Consent.Unused(request, prepared.Plan));
            if (line.WantsJson())
            {
                Terminal.Json(new PlanOutput(prepared).Json());
            }
            else
            {
                new PlanOutput(prepared).Print(inFull: line.GetValue(commands) || Console.IsOutputRedirected);
            }

            return ExitCode.Done;
        });
    }
}
