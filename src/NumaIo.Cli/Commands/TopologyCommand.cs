using System.CommandLine;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Platform.Hosting;

namespace NumaIo.Cli.Commands;

internal static class TopologyCommand
{
    public static Command Create() =>
        new Command("topology", "Show processor groups, nodes, cores and drives; with --json, a machine file") { CampaignOptions.Machine }.Does(line =>
        {
            var machine = line.GetValue(CampaignOptions.Machine) is { } file ? InputFiles.Machine(file).Machine : Hosts.Current.Discover();
            if (line.WantsJson())
            {
                Terminal.Json(machine);
            }
            else
            {
                TopologyText.Print(machine);
            }

            return ExitCode.Done;
        });
}
